package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.key.AnswerForm.Notation;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.SayPattern;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.source.InputValue;
import rollbook.internal.spreadsheet.TypedText;
import rollbook.internal.syntax.Query;

/**
 * Reads answers in the forms in which students write them.
 *
 * @param decimalCommas whether the file shows that its decimals follow commas
 * @param says the lines that a program for the game prints, which a student may paste whole
 */
record ResponseParser(boolean decimalCommas, List<SayPattern> says) {
  private static final String GROUPED = "[1-9]\\d{0,2}(?:[,. '_]\\d{3})+";
  private static final String WHOLE = "(?:" + GROUPED + "|\\d{1,60})";
  private static final Pattern MIXED =
      Pattern.compile("(-?)(\\d{1,9}) (?:and )?([1-9]\\d{0,17}) ?/ ?(\\d{1,18})");
  private static final Pattern RATIO =
      Pattern.compile("(-?" + WHOLE + ") ?(/|out of|of|in|over) ?(" + WHOLE + ")");
  private static final Pattern NUMBER =
      Pattern.compile("([-+]?[\\d.,' _]*\\d\\.?)(e[-+]?\\d{1,3})? ?(%|percent|per cent)?");
  private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

  /** What parts one statement of the answer from the next: "P(red) = 5/14 ≈ 0.36". */
  private static final Pattern STEP = Pattern.compile("(?<![<>!])[=≈~]|\\bis\\b|(?<!\\d):");

  /** Up to two words after a number, such as "points". */
  private static final Pattern UNIT = Pattern.compile("(?<=[\\d%]) ?(\\p{L}+(?: \\p{L}+)?)$");

  /** Words after a number that are no mere unit. */
  private static final Pattern MEANINGFUL =
      Pattern.compile(
          ".*\\b(per"
              + " ?cent|or|not|less|more|hundred.*|thousand.*|[mb]illion.*|tenths?|thirds?|quarters?|half|halves|\\w+ths|[a-z]|squared"
              + "|jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec|pence|cents?|loss|lost)\\b.*");

  private static final int LONGEST = 150;

  /** Whether a comma in the cell can only be a decimal one. */
  static boolean hasDecimalComma(String cell) {
    return cell.matches("[-−]?(0,\\d+|\\d+,(\\d{1,2}|\\d{4,})) ?%?|\\d+,\\d+ ?%");
  }

  /**
   * @param shift the power of ten by which the question had a bare number multiplied
   */
  Response read(String cell, Exercise exercise, StudentSheet sheet, int shift) {
    AnswerKey key = Objects.requireNonNull(exercise.key(sheet));
    String text = plain(cell);
    if (text.isEmpty() || text.equals("-")) {
      return new Response.Blank();
    } else if (key.form().notation() == Notation.CHOICE) {
      return choice(cell, exercise.choices(sheet));
    }
    Response printed = printed(cell, exercise, sheet);
    if (printed != null) {
      return printed;
    }
    // The last step is the answer, unless an earlier one is in the form that was asked for.
    String[] steps = STEP.split(text, -1);
    Response last = value(steps[steps.length - 1], key, shift);
    for (int at = steps.length - 1; at >= 0 && last instanceof Response.Given end; at--) {
      if (value(steps[at], key, shift) instanceof Response.Given step
          && step.isIn(key.form().notation())
          && step.value().subtract(end.value()).abs().compareTo(step.rounding().max(end.rounding()))
              <= 0) {
        return step;
      }
    }
    return last;
  }

  /** In ASCII digits and signs. */
  private static String plain(String cell) {
    StringBuilder text = new StringBuilder();
    // Folding would make 11/2 of 1½, and 102 of 10².
    TypedText.folded(cell.replaceAll("(?<=\\d)[¼-¾⅐-⅞]", " $0").replaceAll("[²³¹⁰⁴-⁹]", "^$0"))
        .codePoints()
        .forEach(
            c -> text.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
    return text.toString()
        .replaceAll("[−–—]", "-")
        .replaceAll("[⁄÷]", "/")
        .replace('٫', '.')
        .replace('٪', '%');
  }

  private static Response choice(String cell, List<String> choices) {
    String text = TypedText.words(cell);
    List<String> usual =
        List.of(
            "a|(the )?first( one)?",
            "b|(the )?second( one)?",
            "c|neither|(they are )?(equal|equally likely|(the )?same)");
    List<Predicate<Integer>> ways =
        List.of(
            at ->
                TypedText.folded(choices.get(at))
                    .replace(" ", "")
                    .equals(TypedText.folded(cell).replace(" ", "")),
            at ->
                text.matches("(" + usual.get(at) + ")( is (likelier|more likely))?")
                    || text.equals(TypedText.words(AnswerKey.letter(at) + " " + choices.get(at))),
            at ->
                text.matches("\\d+")
                    && List.of(TypedText.words(choices.get(at)).split(" ")).contains(text));
    for (Predicate<Integer> way : ways) {
      List<Integer> found = Stream.of(0, 1, 2).filter(way).toList();
      if (found.size() == 1) {
        return Response.Given.exactly(
            BigDecimal.valueOf(List.of(1, -1, 0).get(found.get(0))), Notation.CHOICE);
      }
    }
    return new Response.Unclear("not A, B or C");
  }

  /** The answer in a line that a program printed; null if the cell is no such line. */
  private @Nullable Response printed(String cell, Exercise exercise, StudentSheet sheet) {
    AnswerKey key = Objects.requireNonNull(exercise.key(sheet));
    Response found = null;
    for (SayPattern say : says) {
      List<SayPattern.Printed> numbers = say.within(cell).orElse(List.of());
      for (int at = 0; at < numbers.size(); at++) {
        SayPattern.Slot slot = say.slots().get(at);
        BigDecimal value = numbers.get(at).value();
        InputValue own = sheet.inputs().get(slot.name());
        if (own != null && own.isWhole() && value.compareTo(BigDecimal.valueOf(own.whole())) != 0) {
          return new Response.Unclear(
              "run with " + slot.name() + " = " + AnswerKey.plain(value) + ", not " + own);
        } else if (slot.query() != null && exercise.asks(slot.query())) {
          found =
              new Response.Given(
                  value,
                  isCount(key) ? BigDecimal.ZERO : numbers.get(at).rounding(),
                  null,
                  null,
                  Notation.ANY);
        }
      }
    }
    return found;
  }

  private Response value(String step, AnswerKey key, int shift) {
    String text =
        step.strip()
            .replaceFirst("^(about|around|roughly|approx(\\.|imately)?|') ?", "")
            .replaceFirst("^% ?(.+)", "$1%")
            .replaceFirst("^(-?) ?[£$€¥₹] ?", "$1")
            .replaceFirst("(?: | ?\\()(?:to )?\\d ?(?:d\\.?p|s\\.?f)\\.?\\)?$", "")
            .replaceFirst(" ?[£$€¥₹]$|\\.$", "");
    Matcher unit = UNIT.matcher(text);
    if (unit.find() && !MEANINGFUL.matcher(unit.group(1)).matches()) {
      text = text.substring(0, unit.start());
    }
    Matcher mixed = MIXED.matcher(text);
    Matcher ratio = RATIO.matcher(text);
    Matcher number = NUMBER.matcher(text);
    if (text.length() > LONGEST) {
      return new Response.Unclear("not a number");
    } else if (mixed.matches() && Long.parseLong(mixed.group(3)) < Long.parseLong(mixed.group(4))) {
      BigInteger bottom = new BigInteger(mixed.group(4));
      BigInteger top =
          new BigInteger(mixed.group(2)).multiply(bottom).add(new BigInteger(mixed.group(3)));
      return ratio(mixed.group(1) + top, "/", mixed.group(4), key);
    } else if (ratio.matches()) {
      return ratio(ratio.group(1), ratio.group(2), ratio.group(3), key);
    } else if (number.matches()) {
      return number(number, key, Math.max(shift, key.form().shift()));
    }
    return new Response.Unclear(
        text.matches("\\d+[-/. ]+\\p{L}{3,}.*|\\p{L}{3}[- ]\\d+|\\d+([-/])\\d+\\1\\d+.*")
            ? "not a number; if it is a date, the spreadsheet may have changed a fraction"
            : "not a number");
  }

  private static Response ratio(String above, String stroke, String below, AnswerKey key) {
    BigInteger top = new BigInteger(above.replaceAll("[^-\\d]", ""));
    BigInteger bottom = new BigInteger(below.replaceAll("\\D", ""));
    if (bottom.signum() == 0) {
      return new Response.Unclear("divides by zero");
    } else if (stroke.endsWith("of") && !key.isChance() && !isCount(key)) {
      return new Response.Unclear("could mean " + top + ", or " + top + "/" + bottom);
    }
    BigDecimal value =
        new BigDecimal(top)
            .multiply(whole(key))
            .divide(new BigDecimal(bottom), MathContext.DECIMAL128);
    return new Response.Given(
        value,
        BigDecimal.ZERO,
        null,
        stroke.endsWith("of") ? new BigDecimal(bottom) : null,
        top.gcd(bottom).equals(BigInteger.ONE) ? Notation.LOWEST_TERMS : Notation.FRACTION);
  }

  /** What a share of 1 is, in the units of the key. */
  private static BigDecimal whole(AnswerKey key) {
    return isCount(key) ? BigDecimal.valueOf(Objects.requireNonNull(key.trials())) : BigDecimal.ONE;
  }

  private static boolean isCount(AnswerKey key) {
    return key.solution().kind() == Query.Kind.TIMES;
  }

  private Response number(Matcher number, AnswerKey key, int shift) {
    String digits = number.group(1).replaceFirst("\\.$", "");
    boolean percent = number.group(3) != null;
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
    if (percent || shift > 0) {
      BigDecimal unit = whole(key).movePointLeft(percent ? 2 : shift);
      return new Response.Given(
          value.multiply(unit),
          rounding.multiply(unit),
          percent ? null : value,
          null,
          percent ? Notation.PERCENTAGE : Notation.ANY);
    } else if (key.isChance() && value.compareTo(BigDecimal.ONE) > 0) {
      String share =
          value.compareTo(BigDecimal.valueOf(100)) <= 0 ? AnswerKey.plain(value) + "%, or " : "";
      return new Response.Unclear("a chance is at most 1: is this " + share + "a count?");
    } else if (isCount(key)
        && value.stripTrailingZeros().scale() > 0
        && value.compareTo(BigDecimal.ONE) < 0) {
      return new Response.Unclear("a count was asked for: is this a share?");
    }
    boolean exact =
        value.scale() == 0
            && (key.isChance() || isCount(key) || key.form().notation().isFraction());
    return exact
        ? Response.Given.exactly(value, Notation.ANY)
        : new Response.Given(value, rounding, otherwise, null, Notation.DECIMAL);
  }
}
