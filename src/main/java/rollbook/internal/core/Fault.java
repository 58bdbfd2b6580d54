package rollbook.internal.core;

import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** A trial that cannot go on. Both evaluators take their wording from here. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Diagnostic diagnostic;

  private Fault(String code, Span span, String message, String fix) {
    super(message, null, false, false);
    this.diagnostic = Diagnostic.error(code, span, message, fix);
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }

  /** The fault for the user, followed by a sentence on when it happens, unless that is empty. */
  public Refusal refusal(String when) {
    return Refusal.running(diagnostic.saying((diagnostic.message() + " " + when).strip()));
  }

  public static Fault overflow(Span span) {
    return new Fault(
        "overflow",
        span,
        "This number grows too large: the limit is 9,223,372,036,854,775,807.",
        "Keep it smaller, for example with `min(...)`.");
  }

  static Fault longFraction(Span span) {
    return new Fault(
        "overflow",
        span,
        "This fraction grows too large to hold exactly: the limit is "
            + Limits.grouped(Ratio.MOST_DIGITS)
            + " digits for each of its parts.",
        "Round it on the way, for example to hundredths: `(x * 100 rounded down) / 100`.");
  }

  static Fault divisionByZero(Span span) {
    return new Fault(
        "division-by-zero",
        span,
        "This divides by zero.",
        "Say what happens then: `if n = 0 then 0 otherwise x / n`.");
  }

  static Fault notWhole(Span span, Ratio value) {
    return new Fault(
        "not-whole",
        span,
        "A whole number is needed here, but this is " + value + ".",
        "Add `rounded down` or `rounded up`.");
  }

  static Fault noRow(Span span, String value) {
    return new Fault(
        "no-row",
        span,
        "This table has no row for " + value + ".",
        "Add that row, or end the table with one for all the rest: `otherwise 0`.");
  }

  static Fault secondPrize(Span span) {
    return new Fault(
        "two-readings",
        span,
        "This prize can be won together with one above it, and it is unclear whether both are"
            + " paid.",
        "To pay only the first that fits, start this line with `otherwise`. To pay both, add them"
            + " up yourself: `add 5 to prize if ...`.");
  }

  public static Fault negativeCount(Span span, long count) {
    return new Fault(
        "negative-count",
        span,
        "A number of dice or cards cannot be negative, but here it is " + count + ".",
        "Use `max(0, ...)` if that should mean none.");
  }

  public static Fault emptyGroup(Span span, long size) {
    return new Fault(
        "empty-group",
        span,
        "A set needs at least one die, but here it has " + size + ".",
        "Use `max(1, ...)` for its size.");
  }

  public static Fault tooManyDice(Span span, Limits limits) {
    return new Fault(
        "limit",
        span,
        "This pool has more than the limit of " + Limits.grouped(limits.dice()) + " dice.",
        "Roll fewer dice.");
  }

  /** Throws unless a pool may have this many dice. */
  public static void checkCount(long count, Span span, Limits limits) {
    if (count < 0) {
      throw negativeCount(span, count);
    }
    if (count > limits.dice()) {
      throw tooManyDice(span, limits);
    }
  }

  /** Throws unless a die may have this many sides. */
  public static void checkSides(long sides, Span span, Limits limits) {
    if (sides < 1) {
      throw new Fault(
          "no-sides",
          span,
          "A die needs at least one side, but this one has " + sides + ".",
          "Give it 1 side or more, as in `d6`.");
    }
    if (sides > limits.sides()) {
      throw new Fault(
          "limit",
          span,
          "This die has more than the limit of " + Limits.grouped(limits.sides()) + " sides.",
          "Use a smaller die.");
    }
  }

  public static Fault endlessDie(Span span) {
    return new Fault(
        "endless-die",
        span,
        "This can never end: every face of the die is rolled again.",
        "Leave at least one face on which it stops.");
  }

  public static Fault endlessLoop(Span span) {
    return new Fault(
        "endless-loop",
        span,
        "This loop may never end.",
        "Check that something inside it can always bring it to an end.");
  }

  public static Fault noOptions(Span span) {
    return new Fault(
        "no-options",
        span,
        "There is nothing to choose from here: the first number is above the last.",
        "Make the choice only when there is an option, with `if`.");
  }

  public static Fault gainsByStalling(Span span, boolean opponent) {
    return new Fault(
        "endless-play",
        span,
        (opponent ? "One side" : "The player")
            + " does best by never ending this loop, so there is no best way to finish the game.",
        "Give the game a last round, or take away the option that only waits.");
  }

  public static Fault unboundedAim(Span span, String aim) {
    return new Fault(
        "endless-play",
        span,
        "The " + aim + " has no bound: one side gains more and more by never ending this loop.",
        "Give the game a last round, or a risk that ends it.");
  }

  public static Fault tooManyPasses(Span span, Limits limits) {
    return new Fault(
        "endless-loop",
        span,
        "This did not end within the limit of "
            + Limits.grouped(limits.passes())
            + " passes in one trial.",
        "Check that something inside it can always bring it to an end.");
  }

  public static Fault emptyDeck(Span span, Deck deck, long wanted, long left) {
    return new Fault(
        "empty-deck",
        span,
        "This draws " + wanted + " from " + deck.name() + ", which has only " + left + " left.",
        "Draw fewer, or put the cards back first with `shuffle " + deck.name() + "`.");
  }

  public static Fault impossibleGiven(Span span) {
    return new Fault(
        "impossible-given",
        span,
        "The condition after `given` can never happen, so no trial is left to ask about.",
        "Change the condition, or leave `given` out.");
  }

  public static Fault tooManyRows(Span span, Limits limits) {
    return new Fault(
        "limit",
        span,
        "This has more than the limit of "
            + Limits.grouped(limits.tableRows())
            + " different outcomes.",
        "Ask for its mean or for a chance, or group the values: `x / 1000 rounded down`.");
  }
}
