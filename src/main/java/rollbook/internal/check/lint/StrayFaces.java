package rollbook.internal.check.lint;

import java.util.HashSet;
import java.util.Set;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.TypedFile;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Walk;

/** Refuses {@code faces} anywhere but as a table's column, where it would be taken for the sum. */
final class StrayFaces {
  private StrayFaces() {}

  static void find(TypedFile file, Set<Diagnostic> found) {
    Set<Span> columns = new HashSet<>();
    for (Declaration.Show show : Walk.only(file.questions(), Declaration.Show.class)) {
      if (show.query().kind() == Query.Kind.DISTRIBUTION) {
        show.query().values().forEach(value -> columns.add(value.span()));
      }
    }
    for (TypedBody body : file.trial().withAllUsed()) {
      body.findings().stream()
          .flatMap(findings -> findings.roots.stream())
          .flatMap(root -> Walk.expressions(root).stream())
          .filter(node -> body.isHand(node) && !columns.contains(node.span()))
          .forEach(
              node ->
                  found.add(
                      Diagnostic.error(
                          "faces",
                          node.span(),
                          "`faces` stands only in `show distribution of faces`, which has a row for"
                              + " each hand.",
                          "The dice themselves are `the roll`, and their total is `sum`. For a name"
                              + " of your own, set it first.")));
    }
  }
}
