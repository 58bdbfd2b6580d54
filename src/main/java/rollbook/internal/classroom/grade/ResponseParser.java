package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.spreadsheet.TypedText;
import rollbook.internal.syntax.Query;

/** Reads answers in the forms in which students write them. */
final class ResponseParser {
  private static final String GROUPED = "[1-9]\\d{0,2}(?:[,. '_]\\d{3})+";
  private static final String WHOLE = "(?:" + GROUPED + "|\\d{1,60})";
  private static final Pattern RATIO =
      Pattern.compile("(-?" + WHOLE + ") ?(/|out of|of|in) ?(" + WHOLE + ")(?: times| trials)?");
  private static final Pattern NUMBER =
      Pattern.compile("([-+]?[\\d.,' _]*\\d\\.?)(e[-+]?\\d{1,3})? ?(%|percent|per cent|times)?");
  private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final int LONGEST = 150;

  private final boolean decimalCommas;

  /**
   * @param decimalCommas whether the file shows that its decimals follow commas
   */
  ResponseParser(boolean decimalCommas) {
    this.decimalCommas = decimalCommas;
  }

  /** Whether a comma in the cell can only be a decimal one. */
  static boolean hasDecimalComma(String cell) {
    return cell.matches("[-−]?(0,\\d+|\\d+,(\\d{1,2}|\\d{4,})) ?%?|\\d+,\\d+ ?%");
  }

  Response read(String cell, AnswerKey key) {
    String text = plain(cell);
    if (text.isEmpty() || text.equals("-")) {
      return new Response.Blank();
    }
    Matcher ratio = RATIO.matcher(text);
    Matcher number = NUMBER.matcher(text);
    if (text.length() <= LONGEST && ratio.matches()) {
      return ratio(ratio, key);
    }
    if (text.length() <= LONGEST && number.matches()) {
      return number(number, key);
    }
    return new Response.Unclear(
        text.matches("\\d+[-/. ]+\\p{L}{3,}.*|\\p{L}{3}[- ]\\d+|\\d+([-/])\\d+\\1\\d+.*")
            ? "not a number; if it is a date, the spreadsheet may have changed a fraction"
            : "not a number");
  }

  /** In ASCII digits and signs, without words such as "about". */
  private static String plain(String cell) {
    StringBuilder text = new StringBuilder();
    TypedText.folded(cell)
        .codePoints()
        .forEach(
            c -> text.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
    return text.toString()
        .replaceAll("[−–—]", "-")
        .replace('⁄', '/')
        .replace('٫', '.')
        .replace('٪', '%')
        .replaceFirst("^(about|approx\\.?|[≈~=']) ?", "")
        .replaceFirst("^% ?(.+)", "$1%");
  }

  private static Response ratio(Matcher ratio, AnswerKey key) {
    BigDecimal top = new BigDecimal(ratio.group(1).replaceAll("[^-\\d]", ""));
    BigDecimal bottom = new BigDecimal(ratio.group(3).replaceAll("\\D", ""));
    if (bottom.signum() == 0) {
      return new Response.Unclear("divides by zero");
    }
    BigDecimal value = top.multiply(whole(key)).divide(bottom, MathContext.DECIMAL128);
    return new Response.Given(
        value, BigDecimal.ZERO, null, ratio.group(2).endsWith("of") ? bottom : null);
  }

  /** What a share of 1 is, in the units of the key. */
  private static BigDecimal whole(AnswerKey key) {
    return isCount(key) ? BigDecimal.valueOf(Objects.requireNonNull(key.trials())) : BigDecimal.ONE;
  }

  private static boolean isCount(AnswerKey key) {
    return key.solution().kind() == Query.Kind.TIMES;
  }

  private Response number(Matcher number, AnswerKey key) {
    String digits = number.group(1).replaceFirst("\\.$", "");
    boolean percent = number.group(3) != null && !number.group(3).equals("times");
    BigDecimal otherwise = null;
    boolean either = EITHER.matcher(digits).matches();
    if (either && (percent || key.isChance() || number.group(2) != null)) {
      digits = digits.replace(',', '.');
    } else if (either && !isCount(key)) {
      otherwise = new BigDecimal(digits.replaceAll("[.,]", ""));
      if (digits.contains(",") && !decimalCommas) {
        return new Response.Unclear(
            "could be " + digits.replace(',', '.') + " or " + otherwise.toPlainString());
      }
      digits = digits.replace(',', '.');
    } else if (digits.matches("[-+]?[1-9]\\d{0,2}([,. '_])\\d{3}(\\1\\d{3})*")) {
      digits = digits.replaceAll("[^-\\d]", "");
    } else if (digits.matches("[-+]?(" + GROUPED + "|\\d*)[.,]\\d+|[-+]?\\d+")) {
      digits = digits.replaceAll("[,. '_](?=.*[.,])", "").replace(',', '.');
    } else {
      return new Response.Unclear("not a number");
    }
    BigDecimal value = new BigDecimal(digits + Objects.toString(number.group(2), ""));
    BigDecimal rounding = AnswerKey.halfUnit(value.scale());
    if (percent) {
      BigDecimal unit = whole(key).movePointLeft(2);
      return new Response.Given(value.multiply(unit), rounding.multiply(unit), null, null);
    }
    if (key.isChance() && value.compareTo(BigDecimal.ONE) > 0) {
      String bare = AnswerKey.plain(value);
      return new Response.Unclear(
          "a chance is at most 1: is this "
              + (value.compareTo(BigDecimal.valueOf(100)) <= 0 ? bare + "%, or " : "")
              + "a count?");
    }
    if (isCount(key)
        && value.stripTrailingZeros().scale() > 0
        && value.compareTo(BigDecimal.ONE) < 0) {
      return new Response.Unclear("a count was asked for: is this a share?");
    }
    boolean exact = (key.isChance() || isCount(key)) && value.scale() == 0;
    return new Response.Given(value, exact ? BigDecimal.ZERO : rounding, otherwise, null);
  }
}
