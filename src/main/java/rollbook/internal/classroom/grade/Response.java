package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.key.AnswerForm.Notation;
import rollbook.internal.classroom.key.AnswerKey;

/** What a student's cell says, as far as that can be told. */
sealed interface Response {
  /**
   * A number, in the units of the key.
   *
   * @param rounding how far the student's own rounding may have moved it
   * @param otherwise what else it could stand for, as 1.234 can for 1,234; null if nothing
   * @param outOf the N of "470 out of N"
   * @param notation how it is written; {@code ANY} if that suits every form
   */
  record Given(
      BigDecimal value,
      BigDecimal rounding,
      @Nullable BigDecimal otherwise,
      @Nullable BigDecimal outOf,
      Notation notation)
      implements Response {
    static Given exactly(BigDecimal value, Notation notation) {
      return new Given(value, BigDecimal.ZERO, null, null, notation);
    }

    boolean isIn(Notation asked) {
      return asked == Notation.ANY
          || notation == Notation.ANY
          || notation == asked
          || (asked == Notation.FRACTION && notation.isFraction());
    }

    /** Whether the number is right, in whatever form. */
    boolean passes(AnswerKey key) {
      return key.miss(value).signum() <= 0
          || (mayBeRounded(key) && rounding.compareTo(key.tolerance()) <= 0);
    }

    /** Whether a right answer, rounded more than was asked for, could read so. */
    boolean mayBeRounded(AnswerKey key) {
      BigDecimal miss =
          key.trials() == null
              ? value.subtract(AnswerKey.decimal(key.exact())).abs()
              : key.miss(value);
      BigDecimal asked =
          key.form().notation().isExact() ? BigDecimal.ZERO : AnswerKey.halfUnit(key.places());
      return rounding.compareTo(asked) > 0 && miss.compareTo(rounding) <= 0;
    }

    /** How far it is from the key: in standard errors, or else in what rounding allows. */
    double errors(AnswerKey key) {
      return (value.doubleValue() - key.exact().value()) / spread(key);
    }

    double spread(AnswerKey key) {
      return key.error() > 0 ? key.error() : Math.max(key.tolerance().doubleValue(), 1e-9);
    }

    /** Sets aside a number that fails as it is written, yet may stand for a right one. */
    Response clarified(AnswerKey key) {
      Notation asked = key.form().notation();
      if (!isIn(asked) && (passes(key) || mayBeRounded(key))) {
        return new Unclear(
            (passes(key) ? "the right value, but " : "") + asked.words() + " was asked for");
      } else if (passes(key)) {
        return this;
      } else if (otherwise != null && key.miss(otherwise).signum() <= 0) {
        return new Unclear(
            "could be "
                + key.written(value.stripTrailingZeros())
                + " or "
                + key.written(otherwise.stripTrailingZeros()));
      }
      return mayBeRounded(key) ? new Unclear("too few digits to tell") : this;
    }
  }

  /** Something that the teacher must look at. */
  record Unclear(String why) implements Response {}

  /** An empty cell. */
  record Blank() implements Response {}
}
