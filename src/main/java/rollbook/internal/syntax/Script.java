package rollbook.internal.syntax;

import java.util.List;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Source;

/**
 * A parsed rule file.
 *
 * @param statements those outside blocks, in the order written
 * @param mistakes why some of the text could not be read
 * @param hasProse whether any of it had to be read as a sentence
 */
public record Script(
    Source source, List<Statement> statements, List<Diagnostic> mistakes, boolean hasProse) {
  public Script(Source source, List<Statement> statements, List<Diagnostic> mistakes) {
    this(source, statements, mistakes, false);
  }
}
