package rollbook.internal.classroom.key;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.spreadsheet.TypedText;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.Piece;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** Reads the numbers back out of a line that follows a {@code say}, in any spacing and case. */
public final class SayPattern {
  private static final String NUMBER =
      "(?<![\\d.])([-+]?(?:\\d++(?:[.,_]\\d++)*+|\\.\\d++)(?:e[-+]?\\d{1,3})?)";
  private static final int LONGEST_LINE = 2000;

  /**
   * A place for a number: a question's answer, or else an input or {@code trials}.
   *
   * @param format the pattern that the {@code say} gives it; empty for none
   */
  public record Slot(String name, @Nullable Query query, String format) {}

  /**
   * A number that was read. An input that is dice reads as 0.
   *
   * @param rounding half of its last decimal; 0 for a fraction
   */
  public record Printed(BigDecimal value, BigDecimal rounding) {}

  private final List<Slot> slots = new ArrayList<>();

  /** The text before each slot, and after the last. */
  private final List<String> texts = new ArrayList<>(List.of(""));

  private final Pattern anywhere;
  private final Pattern ending;

  private SayPattern(Declaration.Say say) {
    StringBuilder regex = new StringBuilder();
    Piece.Visitor<String> translator =
        new Piece.Visitor<>() {
          @Override
          public String visitText(Piece.Text piece) {
            texts.set(slots.size(), texts.get(slots.size()) + piece.text());
            return TypedText.folded(piece.text())
                .replace(" ", "")
                .codePoints()
                .mapToObj(
                    c ->
                        (c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "")
                            + Character.toString(c)
                            + " ?")
                .collect(Collectors.joining());
          }

          @Override
          public String visitValue(Piece.Value piece) {
            return slot(new Slot(piece.name().text(), null, Objects.toString(piece.pattern(), "")));
          }

          @Override
          public String visitFigure(Piece.Figure piece) {
            return slot(
                new Slot(
                    Queries.wording(piece.query()),
                    piece.query(),
                    Objects.toString(piece.pattern(), "")));
          }
        };
    say.pieces().forEach(piece -> regex.append(piece.accept(translator)));
    this.anywhere = Pattern.compile(regex.toString().replaceFirst("\\\\\\. \\?$", ""));
    this.ending = Pattern.compile(anywhere.pattern() + "\\.? ?$");
  }

  /** One for each {@code say} among the statements. */
  public static List<SayPattern> of(List<Statement> statements) {
    return Walk.only(statements, Declaration.Say.class).stream().map(SayPattern::new).toList();
  }

  private String slot(Slot slot) {
    slots.add(slot);
    boolean percent = slot.format().contains("%");
    boolean plainChance =
        slot.format().isEmpty() && slot.query() != null && slot.query().kind() == Query.Kind.CHANCE;
    texts.add(percent ? slot.format().replaceAll("^.*[0#]", "") : "");
    if (slot.query() == null && slot.format().isEmpty()) {
      // An input may also be a percentage, or dice.
      return "(?:" + NUMBER + "(%?)|\\d*d[\\w!%<>=]+(?: ?[-+] ?\\w+)*) ?";
    }
    // Only a slot that asks for a fraction takes one, since "{times win}/{trials}" is two numbers.
    return (slot.format().equals("fraction") ? "(-?\\d++(?: ?/ ?\\d++)?)" : NUMBER)
        + " ?"
        + (percent ? "(%) ?" : plainChance ? "(%?) ?" : "()");
  }

  public List<Slot> slots() {
    return slots;
  }

  /** The line, with the numbers that are known, and a name in braces for each other. */
  public String example(Function<Slot, @Nullable Long> known) {
    StringBuilder line = new StringBuilder(texts.get(0));
    for (int at = 0; at < slots.size(); at++) {
      line.append(Objects.toString(known.apply(slots.get(at)), "{" + slots.get(at).name() + "}"))
          .append(texts.get(at + 1));
    }
    return line.toString();
  }

  /** A number for each slot; nothing if the line is another. A prompt may stand before it. */
  public Optional<List<Printed>> read(String line) {
    return read(line, ending);
  }

  /** Likewise, from text that may hold other lines too. */
  public Optional<List<Printed>> within(String text) {
    return read(text, anywhere);
  }

  private Optional<List<Printed>> read(String line, Pattern pattern) {
    Matcher found =
        pattern.matcher(
            TypedText.folded(line.substring(Math.max(0, line.length() - LONGEST_LINE))));
    if (!found.find()) {
      return Optional.empty();
    }
    List<Printed> numbers = new ArrayList<>();
    for (Slot slot : slots) {
      int group = 2 * numbers.size() + 1;
      try {
        numbers.add(
            found.group(group) == null
                ? new Printed(BigDecimal.ZERO, BigDecimal.ZERO)
                : number(found.group(group), found.group(group + 1).isEmpty() ? 0 : 2, slot));
      } catch (NumberFormatException | ArithmeticException notANumber) {
        return Optional.empty();
      }
    }
    return Optional.of(numbers);
  }

  private static Printed number(String text, int shift, Slot slot) {
    String[] parts = text.replaceAll("[ _]", "").split("/", -1);
    boolean whole = slot.query() == null || slot.query().kind() == Query.Kind.TIMES;
    String digits = parts[0];
    if (whole && digits.matches("-?[1-9]\\d{0,2}([.,]\\d{3})+")) {
      digits = digits.replaceAll("[.,]", "");
    }
    // A program may follow its computer's language, and print 47,2.
    boolean thousands = digits.contains(".") || slot.format().contains(",");
    BigDecimal value =
        new BigDecimal(digits.replace(",", thousands ? "" : ".")).movePointLeft(shift);
    return parts.length == 1
        ? new Printed(value, AnswerKey.halfUnit(value.scale()))
        : new Printed(
            value.divide(new BigDecimal(parts[1]), MathContext.DECIMAL128), BigDecimal.ZERO);
  }
}
