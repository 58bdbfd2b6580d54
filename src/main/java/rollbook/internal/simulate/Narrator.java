package rollbook.internal.simulate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Story;
import rollbook.internal.core.Program;
import rollbook.internal.core.Shown;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Tells one trial. Both methods throw a {@link Refusal} when it fails. */
public final class Narrator {
  private Narrator() {}

  public static Story roll(Program program, List<Shown> ending, long seed, Limits limits) {
    throw new UnsupportedOperationException();
  }

  /**
   * Feeds the faces in the order that dice are rolled; refuses too few, too many, or a face that
   * its die lacks.
   *
   * @param written where the faces were given, if in a text
   */
  public static Story force(
      Program program,
      List<Shown> ending,
      List<String> faces,
      @Nullable Span written,
      Limits limits) {
    throw new UnsupportedOperationException();
  }
}
