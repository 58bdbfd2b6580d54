package rollbook.internal.check.types;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;

/**
 * Reads a side that has a number and words together: {@code 2 + "again"}, {@code 1 to 13 +
 * "heart"}.
 */
public final class NumberedSide {
  private static final int MOST_FACES = 1000;

  private NumberedSide() {}

  /** A face for each of its numbers; none if the side is of another form. */
  public static List<WordFace> faces(Declaration.Side side, ConstantEvaluator constants) {
    List<String> words = new ArrayList<>();
    Expression last = side.last() == null ? side.face() : side.last();
    while (last instanceof Expression.Binary both
        && both.operator() == Operator.PLUS
        && both.right() instanceof Expression.Word word) {
      words.add(0, word.text());
      last = both.left();
    }
    if (words.isEmpty() || last instanceof Expression.Word) {
      return List.of();
    }
    long high = whole(last, constants);
    long low = side.last() == null ? high : whole(side.face(), constants);
    if (low > high) {
      throw Refusal.at(
          "backward-range",
          side.span(),
          "This range is empty: it runs from " + low + " down to " + high + ".",
          "Put the lower end first.");
    } else if (high - low >= MOST_FACES) {
      throw Refusal.at(
          "limit",
          side.span(),
          "This range has more faces with words than the limit of "
              + Limits.grouped(MOST_FACES)
              + ".");
    }
    List<WordFace> faces = new ArrayList<>();
    for (long number = low; number <= high; number++) {
      faces.add(new WordFace(words, number));
    }
    return faces;
  }

  private static long whole(Expression number, ConstantEvaluator constants) {
    BigFraction value = constants.value(number);
    if (!value.getDenominator().equals(BigInteger.ONE)) {
      throw Refusal.at(
          "not-whole",
          number.span(),
          "A whole number is needed here.",
          "Faces and counts are whole; divide the result instead.");
    } else if (value.getNumerator().bitLength() >= Integer.SIZE) {
      throw Refusal.at(
          "limit",
          number.span(),
          "Beside a word, a number's limit is " + Limits.grouped(Integer.MAX_VALUE) + ".");
    }
    return value.longValue();
  }
}
