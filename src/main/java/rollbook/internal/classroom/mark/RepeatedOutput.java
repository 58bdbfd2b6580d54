package rollbook.internal.classroom.mark;

import java.util.List;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/**
 * Tells whether runs repeat each other, as they do from a fixed seed or one taken from the clock.
 * Such runs are not so many pieces of evidence, and pooling them would fail a right program.
 */
final class RepeatedOutput {
  /** The most often that independent runs are taken for repeats. */
  static final double RISK = 0.0001;

  private RepeatedOutput() {}

  static boolean isIn(List<Sample> samples) {
    int pairs = 0;
    int ties = 0;
    double chance = 0;
    for (Sample sample : samples) {
      double tie = sample.of().chanceOfATie();
      for (int run = 1; run < sample.runs().size() && tie < 1; run++) {
        pairs++;
        ties += sample.runs().get(run).equals(sample.runs().get(run - 1)) ? 1 : 0;
        chance = Math.max(chance, tie);
      }
    }
    return ties > 0 && BinomialDistribution.of(pairs, chance).survivalProbability(ties - 1) < RISK;
  }
}
