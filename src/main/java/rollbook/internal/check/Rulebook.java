package rollbook.internal.check;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.syntax.Script;

/** A rule file that has been checked. Inputs are passed complete, under their declared names. */
public final class Rulebook {
  private Rulebook() {}

  /** Checks a script with its standard inputs, or throws a {@link Refusal} with all its errors. */
  public static Rulebook check(Script script, Imports imports, Limits limits) {
    throw new UnsupportedOperationException();
  }

  public @Nullable String title() {
    throw new UnsupportedOperationException();
  }

  public List<Input> inputs() {
    throw new UnsupportedOperationException();
  }

  /** The number on the file's trials line, or the default. */
  public long trials() {
    throw new UnsupportedOperationException();
  }

  public List<Diagnostic> warnings() {
    throw new UnsupportedOperationException();
  }

  /** What was assumed for the file, which a report must say. */
  public List<String> notes() {
    throw new UnsupportedOperationException();
  }

  public List<Example> examples() {
    throw new UnsupportedOperationException();
  }

  /** Throws a {@link Refusal} if these inputs make the rules faulty. */
  public Lowered lower(Map<String, Long> inputs) {
    throw new UnsupportedOperationException();
  }

  /** Lowers one trial to be told; with an example, also its claim. */
  public Narration narrate(Map<String, Long> inputs, @Nullable Example example) {
    throw new UnsupportedOperationException();
  }

  /** Says the rules back, with a value in place of each of the given inputs. */
  public List<Sentence> readBack(Map<String, Long> inputs) {
    throw new UnsupportedOperationException();
  }
}
