package rollbook.internal.classroom.key;

import org.jspecify.annotations.Nullable;

/**
 * How a question wants its answer written. The sheet, the quiz and the marking all follow it.
 *
 * @param decimals of the number as it is written; null to have them chosen
 */
public record AnswerForm(Notation notation, @Nullable Integer decimals) {
  public static final AnswerForm FREE = new AnswerForm(Notation.ANY, null);

  /** A way to write an answer, with the words that ask for it. */
  public enum Notation {
    /** A decimal is asked for, and any way to write the number passes. */
    ANY("a decimal"),
    DECIMAL("a decimal"),
    PERCENTAGE("a percentage"),
    FRACTION("a fraction"),
    LOWEST_TERMS("a fraction in its lowest terms"),
    /** Which of two events is likelier: 1 for the first, -1 for the second, 0 for neither. */
    CHOICE("a choice");

    private final String words;

    Notation(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }

    public boolean isFraction() {
      return this == FRACTION || this == LOWEST_TERMS;
    }

    /** Whether only one value is right, with no rounding. */
    public boolean isExact() {
      return isFraction() || this == CHOICE;
    }
  }

  /** The power of ten by which the written number exceeds the value. */
  public int shift() {
    return notation == Notation.PERCENTAGE ? 2 : 0;
  }
}
