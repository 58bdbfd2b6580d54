package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What a student's cell says, as far as that can be told. */
sealed interface Response {
  /**
   * A number, in the units of the key.
   *
   * @param rounding how far the student's own rounding may have moved it
   * @param otherwise what it is if its one separator parts thousands; null if it cannot
   * @param outOf the N of "470 out of N"
   */
  record Given(
      BigDecimal value,
      BigDecimal rounding,
      @Nullable BigDecimal otherwise,
      @Nullable BigDecimal outOf)
      implements Response {}

  /** Something that the teacher must look at. */
  record Unclear(String why) implements Response {}

  /** An empty cell. */
  record Blank() implements Response {}
}
