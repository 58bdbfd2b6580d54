package rollbook.internal.classroom.mark;

import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.Population;
import rollbook.internal.classroom.key.SamplingDistribution;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.syntax.Query;

/**
 * A test of whether the values that several runs print for one figure come from a solution. Where
 * their average is itself an estimate from all their trials, it is tested; else each value is.
 *
 * @param trials of one run
 * @param places the decimals of the value that are printed
 */
record HypothesisTest(Solution solution, int trials, int places) {
  /** With so many trials meeting a condition, their number varies too little to matter. */
  private static final int PLENTY = 200;

  /** What is allowed for that variation: it adds about 1/PLENTY to the variance. */
  private static final double DISCOUNT = 0.98;

  /** For a figure that is printed in the pattern of its {@code say} line. */
  static HypothesisTest of(Solution solution, int trials, String format) {
    if (solution.kind() == Query.Kind.TIMES || format.isEmpty()) {
      return new HypothesisTest(solution, trials, AnswerKey.of(solution, trials).places());
    }
    int decimals = format.replaceAll("^[^.]*|[^0#]", "").length() + (format.contains("%") ? 2 : 0);
    return new HypothesisTest(
        solution,
        trials,
        format.equals("fraction") ? MathContext.DECIMAL64.getPrecision() : decimals);
  }

  /** For a figure that is printed to no more than so many decimals. */
  HypothesisTest coarsened(int printed) {
    return new HypothesisTest(solution, trials, Math.min(places, Math.max(0, printed)));
  }

  /** How far printing may move a value. */
  private double rounding() {
    return AnswerKey.losslessPlaces(solution, trials) <= places ? 0 : Math.pow(10, -places) / 2;
  }

  HypothesisTest under(Solution other) {
    return new HypothesisTest(other, trials, places);
  }

  double expected() {
    return solution.expected(trials).value();
  }

  /** The standard error of one run; 0 where there is none. */
  double error() {
    return solution.scatter(trials).error();
  }

  /** How many of so many runs are tested as one. */
  private int pooled(int runs) {
    boolean average =
        List.of(Query.Kind.CHANCE, Query.Kind.TIMES, Query.Kind.MEAN).contains(solution.kind());
    boolean steady = solution.kept() >= 1 || isCount() || solution.kept() * trials >= PLENTY;
    return average && steady && (long) runs * trials <= Integer.MAX_VALUE ? runs : 1;
  }

  private boolean isCount() {
    return solution.kind() == Query.Kind.TIMES;
  }

  /** The chance that the average of so many runs is not between the ends. */
  private double outside(int runs, double low, double high, boolean bound) {
    boolean all = runs == 1 || solution.kept() >= 1 || isCount();
    SamplingDistribution sampling = solution.scatter((int) ((all ? 1 : DISCOUNT) * runs * trials));
    int scale = isCount() ? runs : 1;
    return bound
        ? sampling.outside(low * scale, high * scale)
        : sampling.likelyOutside(low * scale, high * scale);
  }

  /**
   * Whether the values pass, which those of the solution fail to do with at most the given risk.
   */
  boolean accepts(double[] values, double risk) {
    int runs = pooled(values.length);
    double[] tested = runs == 1 ? values : new double[] {mean(values)};
    double furthest =
        Arrays.stream(tested).map(value -> Math.abs(value - expected())).max().orElse(0);
    // A little is taken off, so that the value itself counts among those as far out as it is.
    double distance = (furthest - rounding()) * (1 - 1e-9) - 1e-12 * Math.abs(expected());
    return distance <= 0
        || outside(runs, expected() - distance, expected() + distance, true) > risk / tested.length;
  }

  /**
   * The chance that so many runs of a program that computes another solution fail, at the least.
   */
  double power(Solution wrong, int runs, double risk) {
    int pooled = pooled(runs);
    int tests = runs / pooled;
    double reach = Math.max(1e-9, error() / Math.sqrt(pooled));
    while (reach < 1e60
        && outside(pooled, expected() - reach, expected() + reach, true) > risk / tests) {
      reach *= 1.05;
    }
    reach += 2 * rounding();
    return 1
        - Math.pow(
            1
                - Math.min(
                    1, under(wrong).outside(pooled, expected() - reach, expected() + reach, false)),
            tests);
  }

  /** About how many runs tell another solution from this one nearly always, by the normal curve. */
  double runsToTell(Solution wrong) {
    double gap = Math.abs(under(wrong).expected() - expected()) - 2 * rounding();
    if (gap <= 0 || solution.sameAs(wrong)) {
      return Double.POSITIVE_INFINITY;
    }
    double runs = Math.pow((4.2 * error() + 3.3 * under(wrong).error()) / gap, 2);
    return pooled(2) == 2 || runs <= 1 ? runs : Double.POSITIVE_INFINITY;
  }

  /** The square of the standard errors by which the values' average is off. */
  double chiSquare(double[] values) {
    double off = Math.max(0, Math.abs(mean(values) - expected()) - rounding());
    return Math.pow(off / Math.max(error() / Math.sqrt(values.length), 1e-9), 2);
  }

  /** More than the chance that two honest runs print the same; 1 where that is not known. */
  double chanceOfATie() {
    Population values = solution.population();
    double step =
        (isCount() ? 1 : (values == null ? 1 : values.gap()) / (trials * solution.kept()));
    double ratio = Math.max(step, 2 * rounding()) / error();
    return ratio < 1 / 3.0 ? ratio / 2 : 1;
  }

  static double mean(double[] values) {
    return Arrays.stream(values).average().orElse(Double.NaN);
  }
}
