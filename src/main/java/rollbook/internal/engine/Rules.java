package rollbook.internal.engine;

import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Story;
import rollbook.internal.check.Rulebook;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Script;

/**
 * A game that is ready to run. Its methods throw a {@link Refusal} for whatever a user must mend.
 */
public final class Rules {
  /** What {@code use} may read. */
  public enum Reach {
    FILES,
    SHIPPED_GAMES
  }

  private Rules() {}

  public static Rules load(Source source, Reach reach, Limits limits) {
    throw new UnsupportedOperationException();
  }

  /** The file's title, or else its name without folder and ending. */
  public String title() {
    throw new UnsupportedOperationException();
  }

  public Script script() {
    throw new UnsupportedOperationException();
  }

  public Rulebook book() {
    throw new UnsupportedOperationException();
  }

  /**
   * Every input under its declared name, from some in any letter case; refuses unknown names and
   * values out of range.
   */
  public Map<String, Long> inputs(Map<String, Long> given) {
    throw new UnsupportedOperationException();
  }

  /** One run for each set of inputs, sharing work; a cancelled monitor gives the runs so far. */
  public Results run(List<Map<String, Long>> inputs, Settings settings, Monitor monitor) {
    throw new UnsupportedOperationException();
  }

  public Story roll(Map<String, Long> inputs, long seed) {
    throw new UnsupportedOperationException();
  }

  public Story roll(Map<String, Long> inputs, List<String> faces) {
    throw new UnsupportedOperationException();
  }
}
