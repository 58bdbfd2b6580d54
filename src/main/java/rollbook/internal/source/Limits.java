package rollbook.internal.source;

import java.util.Locale;

/**
 * The limits that several packages share, or that the playground lowers.
 *
 * @param nesting the depth of brackets, phrases and blocks
 * @param dice in one pool
 * @param passes in one trial: of loops, of calls, and of rerolls and explosions that repeat
 * @param tableRows the different outcomes that one table may hold
 * @param quickWork the exact engine's steps when it runs beside a simulation
 * @param fullWork its steps when it runs alone
 * @param exactBytes the memory that its states may take
 */
public record Limits(
    int fileBytes,
    int nesting,
    int dice,
    long sides,
    long passes,
    int sweepRuns,
    int tableRows,
    long quickWork,
    long fullWork,
    long exactBytes) {
  public static final Limits STANDARD =
      new Limits(
          1 << 20,
          200,
          1_000_000,
          1_000_000_000L,
          10_000_000L,
          100_000,
          1_000_000,
          50_000_000L,
          2_500_000_000L,
          256L << 20);

  /** The same limits, with other budgets of work for the exact engine. */
  public Limits withWork(long quick, long full) {
    return new Limits(
        fileBytes, nesting, dice, sides, passes, sweepRuns, tableRows, quick, full, exactBytes);
  }

  /** The same limits, with no more than so many dice in a pool and passes in a trial. */
  public Limits withTrial(int mostDice, long mostPasses) {
    return new Limits(
        fileBytes,
        nesting,
        Math.min(dice, mostDice),
        sides,
        Math.min(passes, mostPasses),
        sweepRuns,
        tableRows,
        quickWork,
        fullWork,
        exactBytes);
  }

  public Refusal fileTooLarge(String name) {
    String limit =
        fileBytes % (1 << 20) == 0 ? (fileBytes >> 20) + " MB" : (fileBytes >> 10) + " KB";
    return Refusal.of("limit", name + " is larger than the limit of " + limit + " for a file.");
  }

  /** A whole number as messages write it: 1,000,000. */
  public static String grouped(long number) {
    return String.format(Locale.US, "%,d", number);
  }
}
