package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.commons.statistics.inference.ChiSquareTest;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.compile.BytecodeCompiler;
import rollbook.internal.simulate.interpret.ColumnWalker;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.plan.TrialPlanner;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.stats.Confidence;
import rollbook.internal.simulate.stats.Tallies;
import rollbook.internal.simulate.stats.Tally;
import rollbook.internal.source.Limits;

/** Runs one evaluator directly, and compares what two runs counted. */
final class Samples {
  /** Thousands of seeded comparisons are made, so only this is too unlikely to be luck. */
  static final double TOO_UNLIKELY = 1e-7;

  private static final int LEAST_IN_A_CELL = 30;

  private Samples() {}

  /** The plain plan, walked: what the other ways must agree with. */
  static Tallies plain(Program program, int trials, Limits limits) {
    TrialPlan plan = TrialPlanner.plan(program, 0, limits);
    return run(plan, plan.root(), trials, 1);
  }

  /**
   * The fast plan, compiled. Walking its tree must give the very same counts, or the same fault.
   */
  static Tallies fast(Program program, int trials, Limits limits) {
    TrialPlan plan = TrialPlanner.plan(program, DrawTable.LARGEST, limits);
    Object walked = outcome(program, () -> run(plan, plan.root(), trials, 2));
    for (Node faster : List.of(BytecodeCompiler.compile(plan.root()), ColumnWalker.of(plan))) {
      if (!faster.equals(plan.root())) {
        assertThat(outcome(program, () -> run(plan, faster, trials, 2))).isEqualTo(walked);
      }
    }
    return run(plan, plan.root(), trials, 2);
  }

  /** The counts of a run, or the diagnostic of its fault. */
  static Object outcome(Program program, Supplier<Tallies> run) {
    try {
      return counts(run.get(), program.words());
    } catch (Fault fault) {
      return fault.diagnostic();
    }
  }

  private static Tallies run(TrialPlan plan, Node root, int trials, long seed) {
    Tallies tallies = new Tallies(plan.layout(), Limits.STANDARD);
    Machine machine = new Machine(plan, () -> {});
    machine.start(seed, 0, 0);
    while (tallies.trials() < trials) {
      int rows = (int) Math.min(plan.layout().rows(), trials - tallies.trials());
      machine.run(root, rows);
      Tallies.discard(plan.layout(), machine.columns, rows);
      tallies.add(machine.buffer, rows);
    }
    return tallies;
  }

  /** For each question, which must ask for a table: how often each outcome occurred. */
  static List<Map<Outcome, Long>> counts(Tallies tallies, Words words) {
    List<Map<Outcome, Long>> tables = new ArrayList<>();
    for (Tally tally : tallies.each()) {
      Map<Outcome, Long> counts = new TreeMap<>();
      for (Answer.Row row : ((Answer.Table) tally.answer(new Confidence(0.95), words)).rows()) {
        counts.put(row.outcome(), Objects.requireNonNull(row.simulated()).count());
      }
      tables.add(counts);
    }
    return tables;
  }

  /** The p-value that two samples of so many trials, some discarded, are of one distribution. */
  static double alike(Map<Outcome, Long> one, Map<Outcome, Long> other, int trials) {
    Set<Outcome> outcomes = new TreeSet<>(one.keySet());
    outcomes.addAll(other.keySet());
    List<long[]> cells = new ArrayList<>();
    long[] rest = {trials, trials};
    long[] cell = new long[2];
    for (Outcome outcome : outcomes) {
      cell[0] += one.getOrDefault(outcome, 0L);
      cell[1] += other.getOrDefault(outcome, 0L);
      if (cell[0] + cell[1] >= LEAST_IN_A_CELL) {
        cells.add(cell);
        rest[0] -= cell[0];
        rest[1] -= cell[1];
        cell = new long[2];
      }
    }
    if (rest[0] + rest[1] > 0) {
      cells.add(rest);
    }
    return cells.size() < 2
        ? 1
        : ChiSquareTest.withDefaults().test(cells.toArray(long[][]::new)).getPValue();
  }

  /**
   * The p-value that a sample is of an exact table; 0 if it has an outcome that the table lacks.
   */
  static double fit(Map<Outcome, Long> sample, Answer.Table exact) {
    long trials = sample.values().stream().mapToLong(Long::longValue).sum();
    List<double[]> cells = new ArrayList<>();
    double[] cell = new double[2];
    long listed = 0;
    for (Answer.Row row : exact.rows()) {
      listed += sample.getOrDefault(row.outcome(), 0L);
      cell[0] += Objects.requireNonNull(row.exact()).value() * (double) trials;
      cell[1] += (double) sample.getOrDefault(row.outcome(), 0L);
      if (cell[0] >= LEAST_IN_A_CELL) {
        cells.add(cell);
        cell = new double[2];
      }
    }
    if (listed < trials || cells.size() < 2) {
      return listed < trials ? 0 : 1;
    }
    cells.get(cells.size() - 1)[0] += cell[0];
    cells.get(cells.size() - 1)[1] += cell[1];
    return ChiSquareTest.withDefaults()
        .test(
            cells.stream().mapToDouble(pair -> pair[0]).toArray(),
            cells.stream().mapToLong(pair -> (long) pair[1]).toArray())
        .getPValue();
  }
}
