package rollbook.internal.exact;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import rollbook.internal.answer.Answer;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/**
 * Milliseconds from a lowered program to its whole table of fractions. Each call has a solver of
 * its own, so nothing is kept from one to the next.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Benchmark)
public class ExactBenchmark {
  private static final Map<String, String> RULES =
      Map.of(
          "koffing-300d6",
          "roll 300d6; each 6 deals 1; pairs of 5 deal 4; three 1s cancel; x = damage",
          "sum-300d6",
          "x = 300d6",
          "sum-40d100",
          "x = 40d100",
          "100d20kh10",
          "x = 100d20kh10",
          "100d10kh50",
          "x = 100d10kh50",
          "set-and-straight-30d10",
          "roll 30d10; x = 100 * largest set + longest straight",
          "risk-30-v-30",
          """
          a = 30; b = 30
          while a > 0 and b > 0
            roll (min(a, 3)) d6 as red; roll (min(b, 2)) d6 as blue
            fights = min(a, b, 2)
            won = (highest of red > highest of blue) +
              (fights = 2 and 2nd highest of red > 2nd highest of blue)
            subtract won from b; subtract fights - won from a
          end
          x = a - b
          """);

  @Param({
    "koffing-300d6",
    "sum-300d6",
    "sum-40d100",
    "100d20kh10",
    "100d10kh50",
    "set-and-straight-30d10",
    "risk-30-v-30"
  })
  public String workload;

  private Program program;

  @Setup
  public void lower() {
    Source source = Source.of(workload, RULES.get(workload) + "\nshow distribution of x");
    program =
        Rules.load(source, Rules.Reach.SHIPPED_GAMES, Limits.STANDARD)
            .book()
            .lower(Map.of())
            .program();
    if (!(table() instanceof Answer.Table table)
        || table.rows().get(0).exact().fraction() == null) {
      throw new IllegalStateException(workload + " has no table of fractions");
    }
  }

  @Benchmark
  public Answer table() {
    return new Solver(Limits.STANDARD)
        .solve(program, Limits.STANDARD.fullWork(), Monitor.NONE)
        .answers()
        .get(0);
  }
}
