package rollbook.internal.report;

import java.util.List;
import rollbook.internal.source.Source;

/**
 * Where some results came from, for a report to show.
 *
 * @param texts the rule file and then any experiment; none for bare expressions
 * @param readBack the rules said back, a sentence a line
 * @param command the whole command line that gives the same results, with its seed
 */
public record Provenance(List<Source> texts, List<Line> readBack, String command) {
  /** A sentence, and how many blocks it stands inside. */
  public record Line(int depth, String text) {}
}
