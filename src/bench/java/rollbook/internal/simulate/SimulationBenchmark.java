package rollbook.internal.simulate;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import rollbook.internal.answer.Answer;
import rollbook.internal.core.Program;
import rollbook.internal.core.Words;
import rollbook.internal.engine.Rules;
import rollbook.internal.simulate.compile.BytecodeCompiler;
import rollbook.internal.simulate.interpret.ColumnWalker;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.plan.TrialPlanner;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.stats.Confidence;
import rollbook.internal.simulate.stats.Tallies;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/**
 * Millions of trials a second on one thread, once the rules are compiled: from rule text, and for
 * three whole games also from Java that was written for that game alone.
 */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(SimulationBenchmark.TRIALS)
@Fork(value = 2, jvmArgs = "-XX:+UseSerialGC")
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class SimulationBenchmark {
  static final int TRIALS = 1 << 17;

  private static final Map<String, String> RULES =
      Map.ofEntries(
          Map.entry(
              "craps",
              """
              roll 2d6
              win if sum is 7 or 11
              lose if sum is 2, 3 or 12
              point = sum
              repeat
                roll 2d6
                win if sum = point
                lose if sum = 7
              end
              show chance of win
              """),
          Map.entry(
              "pig",
              """
              define turn(banked)
                repeat until points >= 20 or banked + points >= 100
                  face = d6
                  give 0 if face = 1
                  add face to points
                end
                give points
              end
              mine = 0; yours = 0
              repeat
                add turn(mine) to mine
                win if mine >= 100
                add turn(yours) to yours
                lose if yours >= 100
              end
              show chance of win
              """),
          Map.entry(
              "yahtzee",
              """
              roll 5d6
              repeat 2 times
                reroll all but most common
              end
              win if five of a kind
              show chance of win
              """),
          Map.entry(
              "koffing",
              """
              roll 10d6
              each 6 deals 1; pairs of 5 deal 4; three 1s cancel
              show chance of damage >= 5
              """),
          Map.entry("sum", "show chance of 10d6 = 34"),
          Map.entry("advantage", "show chance of d20 with advantage >= 14 and d8 + 2 >= 7"),
          Map.entry("keep", "show distribution of 4d6kh3"),
          Map.entry("explode", "roll 6d10; explode 10s; show mean of count of 8 or more"),
          Map.entry("birthday", "roll 23 d365; show chance of pairs >= 1"),
          Map.entry("scores", "die Stat = 4d6kh3; show chance of 6 Stat >= 75"),
          Map.entry("half", "show chance of 8d6 / 2 >= 15"),
          Map.entry(
              "lottery",
              "deck B = 1 to 49; draw 6 from B as t; shuffle B; draw 6 from B as u; show mean of"
                  + " size of (t without u)"),
          Map.entry(
              "interest",
              "m = 100; repeat 5 times; m = m * (if d6 > 2 then 1.1 else 0.9); end; show mean of"
                  + " m"),
          Map.entry(
              "risk", "roll 3d6 as a; roll 2d6 as b; show chance of highest of a > highest of b"),
          Map.entry("wild", "show chance of highest of [d8!!, d6!!] >= 8"),
          Map.entry(
              "cards",
              "deck Cards = 1 to 13 weight 4; draw 5 from Cards; show chance of full house"));

  /** A game that also has a hand-written rival. */
  @State(Scope.Thread)
  public static class Rivalled {
    @Param({"craps", "pig", "yahtzee"})
    public String game = "";

    private final HandWritten rival = new HandWritten();
    private LongFunction<Tallies> simulate;
    private long seed;

    /** Fails unless both play the same game. */
    @Setup
    public void compile() {
      simulate = trials(Objects.requireNonNull(RULES.get(game)), true);
      Answer answer =
          simulate.apply(0).each().get(0).answer(new Confidence(0.95), new Words(List.of()));
      double ours = Objects.requireNonNull(((Answer.Figure) answer).simulated()).value();
      double theirs = (double) rival.wins(game, TRIALS, 0) / TRIALS;
      if (Math.abs(ours - theirs) > 4 * Math.sqrt(2 * ours * (1 - ours) / TRIALS)) {
        throw new IllegalStateException(game + ": " + ours + " against " + theirs);
      }
    }
  }

  /** A game that stands for one kind of roll. */
  @State(Scope.Thread)
  public static class Single {
    @Param({
      "koffing",
      "sum",
      "advantage",
      "keep",
      "explode",
      "birthday",
      "cards",
      "scores",
      "half",
      "lottery",
      "interest",
      "risk",
      "wild"
    })
    public String game = "";

    /** False for the portable evaluator, which a browser runs. */
    @Param({"true", "false"})
    public boolean compiled;

    private LongFunction<Tallies> simulate;
    private long seed;

    @Setup
    public void compile() {
      simulate = trials(Objects.requireNonNull(RULES.get(game)), compiled);
    }
  }

  /** Gives what runs the trials for a seed, with the same tallies as a command. */
  private static LongFunction<Tallies> trials(String text, boolean compile) {
    Limits limits = Limits.STANDARD;
    Rules rules = Rules.load(Source.of("game.dice", text), Rules.Reach.SHIPPED_GAMES, limits);
    Program program = rules.book().lower(rules.inputs(Map.of())).program();
    TrialPlan plan = TrialPlanner.plan(program, DrawTable.LARGEST, limits);
    Node root = compile ? BytecodeCompiler.compile(plan.root()) : ColumnWalker.of(plan);
    Machine machine = new Machine(plan, () -> {});
    return seed -> {
      Tallies tallies = new Tallies(plan.layout(), limits);
      machine.start(seed, 0, 0);
      while (tallies.trials() < TRIALS) {
        machine.run(root, plan.layout().rows());
        tallies.add(machine.buffer, plan.layout().rows());
      }
      return tallies;
    };
  }

  @Benchmark
  public Object gameFromRules(Rivalled state) {
    return state.simulate.apply(++state.seed);
  }

  @Benchmark
  public long gameByHand(Rivalled state) {
    return state.rival.wins(state.game, TRIALS, ++state.seed);
  }

  @Benchmark
  public Object rollFromRules(Single state) {
    return state.simulate.apply(++state.seed);
  }
}
