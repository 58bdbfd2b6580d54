package rollbook.internal.answer;

/**
 * A simulated figure with its confidence interval, whose ends may be infinite after too few trials.
 *
 * @param count for a chance, a row or "times", the trials in which it happened; else 0
 * @param trials the trials that it rests on: those that {@code given} did not discard
 */
public record Estimate(double value, double low, double high, long count, long trials) {}
