package rollbook.internal.parse.advice;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;

/** Refuses the endings of dice on which other tools disagree, with each wording that works. */
public final class DiceAdvice {
  private final Span span;
  private final String base;

  /**
   * Takes dice with a faulty ending.
   *
   * @param base the dice without their ending
   */
  public DiceAdvice(Span span, String base) {
    this.span = span;
    this.base = base;
  }

  /** The refusal of an ending that the grammar does not read. */
  public Refusal refusal(String text) {
    Matcher m =
        Pattern.compile("(.*?)(!!?p?|cs|ro|rr|[kdrxs]|[kd][hl])([<>]=?|)(-?\\d{0,9})")
            .matcher(text);
    String mark = m.matches() ? m.group(2) : "";
    if (mark.isEmpty()) {
      return outOfOrder();
    }
    String dice = base + m.group(1);
    String test = m.group(3);
    String n = m.group(4);
    if (List.of("!", "!!", "!p", "!!p", "ro", "rr").contains(mark)) {
      return test.length() == 1 ? strict(dice + mark, test, Long.parseLong(n)) : outOfOrder();
    }
    return switch (mark) {
      case "k" ->
          unclear(
              "keep the highest or the lowest dice",
              "To keep the highest, write `"
                  + dice
                  + "kh"
                  + n
                  + "`; the lowest, `"
                  + dice
                  + "kl"
                  + n
                  + "`.");
      case "d" ->
          unclear(
              "drop the lowest or the highest dice",
              "To drop the lowest, write `"
                  + dice
                  + "dl"
                  + n
                  + "`; the highest, `"
                  + dice
                  + "dh"
                  + n
                  + "`.");
      case "r" ->
          unclear(
              "reroll once or again and again",
              "To reroll once, write `"
                  + dice
                  + "ro"
                  + (test.isEmpty() ? "" : test.charAt(0) + "=")
                  + n
                  + "`; until none is left, `"
                  + dice
                  + "rr"
                  + (test.isEmpty() ? "" : test.charAt(0) + "=")
                  + n
                  + "`.");
      case "x" ->
          unclear(
              "explode or multiply",
              "To explode, write `" + dice + "!`, or `" + dice + "!!` to add into the same die.",
              "To multiply, write `" + dice + " * " + (n.isEmpty() ? "2" : n) + "`.");

      case "cs" ->
          test.isEmpty()
              ? outOfOrder()
              : unclear("count successes or mark criticals", eachDie(dice, test, n));
      case "s" -> unclear("be a plural or sort the dice", "Write `" + dice + "`.");
      default -> test.isEmpty() ? outOfOrder() : totalOrEach(span, dice + mark, test, n);
    };
  }

  private Refusal strict(String dice, String test, long face) {
    long beyond = face + (test.equals(">") ? 1 : -1);
    return unclear(
        "include " + face + " or leave it out",
        "To include it, write `"
            + dice
            + test
            + "="
            + face
            + "`; to leave it out, `"
            + dice
            + test
            + "="
            + beyond
            + "`.",
        "To compare the total, put spaces around the `" + test + "`.");
  }

  private Refusal unclear(String meanings, String... fixes) {
    return Refusal.at(
        "ambiguous-dice",
        span,
        "`" + span.text() + "` could " + meanings + ": dice tools disagree.",
        fixes);
  }

  private Refusal outOfOrder() {
    return Refusal.at(
        "dice-suffix",
        span,
        "`" + span.text() + "` has an ending that dice cannot have.",
        "After `"
            + base
            + "` may come, in this order: `min2`, `max5`; `ro1` or `rr1`; `!` or `!!`; one of"
            + " `kh3`, `kl1`, `dh1`, `dl1`.");
  }

  /** Refuses a comparison that touches the dice before it, if it could be meant for each die. */
  public static void checkTouching(Expression.Dice dice, String test, Expression other, Span all) {
    String written = dice.span().text();
    String value = other.span().text();
    if (test.equals("!=") || (test.equals("=") && written.endsWith("!"))) {
      String plain = written.replaceAll("!$", "");
      throw Refusal.at(
          "ambiguous-dice",
          all,
          "`"
              + all.text()
              + "` could explode on "
              + value
              + " or compare the total: dice tools disagree.",
          "To compare the total, write `" + plain + " != " + value + "`.",
          "To explode, write `" + plain + "!" + value + "`.");
    }
    boolean several =
        dice.count() != null
            && !(dice.count() instanceof Expression.Article)
            && !(dice.count() instanceof Expression.Literal one && one.is(1));
    if (!test.startsWith("=") && (several || written.endsWith("!"))) {
      throw totalOrEach(all, written, test, value);
    }
  }

  private static Refusal totalOrEach(Span span, String dice, String test, String value) {
    return Refusal.at(
        "ambiguous-dice",
        span,
        "`" + span.text() + "` could compare the total or each die: dice tools disagree.",
        "For the total, write `" + dice + " " + test + " " + value + "`.",
        eachDie(dice, test, value));
  }

  private static String eachDie(String dice, String test, String value) {
    int step = test.equals(">") ? 1 : test.equals("<") ? -1 : 0;
    String face =
        value.matches("-?\\d{1,9}")
            ? Long.toString(Long.parseLong(value) + step)
            : "(" + value + (step == 0 ? "" : step > 0 ? " + 1" : " - 1") + ")";
    return "To count the dice that pass, write `count of "
        + face
        + (test.startsWith(">") ? " or more" : " or less")
        + " in "
        + dice
        + "`.";
  }
}
