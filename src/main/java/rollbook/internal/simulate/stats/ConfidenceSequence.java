package rollbook.internal.simulate.stats;

import rollbook.internal.answer.Answer;

/**
 * Bounds on the mean of draws that are 1, 0 or -1, which hold at every number of draws at once.
 *
 * <p>This is the betting method of Waudby-Smith and Ramdas. To test a mean, a purse is split among
 * gamblers who each stake a fixed share of their money, draw after draw, on the draws lying above
 * it or below it. If the mean is right the bets are fair, and by Ville's inequality the purse ever
 * grows 1/risk-fold with a chance of at most the risk.
 *
 * @param ups the draws that were 1
 * @param downs those that were -1
 */
record ConfidenceSequence(long ups, long downs, long draws, double risk) {
  /** The gamblers on each side; each stakes half the share of the one before. */
  private static final int STAKES = 16;

  private static final int BISECTIONS = 52;

  /** Whether the mean is shown to be more than the given one, which is from -1 to 1. */
  boolean exceeds(double mean) {
    double purse = 0;
    double stake = 0.499;
    for (int i = 0; i < STAKES; i++, stake /= 2) {
      purse +=
          StrictMath.exp(
              (double) ups * StrictMath.log1p(stake * (1 - mean))
                  + (double) downs * StrictMath.log1p(stake * (-1 - mean))
                  + (double) (draws - ups - downs) * StrictMath.log1p(-stake * mean));
    }
    return purse / (2 * STAKES) >= 1 / risk;
  }

  /** The same for the draws with their signs changed. */
  ConfidenceSequence mirrored() {
    return new ConfidenceSequence(/* ups= */ downs, /* downs= */ ups, draws, risk);
  }

  double low() {
    double shown = -1;
    double open = 1;
    for (int i = 0; i < BISECTIONS; i++) {
      double middle = (shown + open) / 2;
      if (exceeds(middle)) {
        shown = middle;
      } else {
        open = middle;
      }
    }
    return shown;
  }

  double high() {
    return 0 - mirrored().low();
  }

  /** How the mean stands to 0, where one that is nearer to it than {@code within} is equal. */
  Answer.Verdict verdict(double within) {
    if (exceeds(0)) {
      return Answer.Verdict.MORE;
    } else if (mirrored().exceeds(0)) {
      return Answer.Verdict.LESS;
    }
    double edge = -Math.min(within, 1);
    return exceeds(edge) && mirrored().exceeds(edge)
        ? Answer.Verdict.EQUAL
        : Answer.Verdict.UNDECIDED;
  }
}
