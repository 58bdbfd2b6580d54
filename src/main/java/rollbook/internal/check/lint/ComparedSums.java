package rollbook.internal.check.lint;

import java.util.List;
import java.util.Set;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Fix;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/** Warns of dice that are compared with a list of faces, where only the sums count. */
final class ComparedSums {
  private ComparedSums() {}

  static void find(TypedBody body, Set<Diagnostic> found) {
    for (Findings findings : body.findings()) {
      for (Expression root : findings.roots) {
        for (Expression node : Meanings.within(body, root)) {
          if (node instanceof Expression.Binary test && test.level() == Operator.Level.COMPARISON) {
            check(body, test, test.left(), test.right(), found);
            check(body, test, test.right(), test.left(), found);
          } else if (node instanceof Expression.Is test) {
            Walk.only(test.faces(), Face.Single.class)
                .forEach(face -> check(body, test, test.value(), face.value(), found));
          }
        }
      }
    }
  }

  private static void check(
      TypedBody body, Expression test, Expression value, Expression other, Set<Diagnostic> found) {
    if (!(other instanceof Expression.Join list)
        || list.parts().size() < 2
        || list.parts().stream().anyMatch(part -> body.type(part).isPool())) {
      return;
    }
    String text = value.span().text();
    String faces = list.span().text();
    List<Face> each =
        list.parts().stream().<Face>map(part -> new Face.Single(part, part.span())).toList();
    boolean negated =
        test instanceof Expression.Is is
            ? is.negated()
            : ((Expression.Binary) test).operator() == Operator.NOT_EQUAL;
    Fix byFace =
        body.type(value).contents().most() > 1
            ? Lints.choice(
                "To ask whether the dice show all these faces",
                test.span(),
                "size of (" + faces + " without " + text + ") " + (negated ? ">" : "=") + " 0")
            : Lints.choice(
                "To ask whether it is one of them",
                test.span(),
                text + (negated ? " is not " : " is ") + Wording.of(each, false));
    boolean ordered =
        test instanceof Expression.Binary both && !negated && both.operator() != Operator.EQUAL;
    Fix bySum = Lints.choice("If the sum is meant", list.span(), "sum of " + faces);
    found.add(
        Diagnostic.warning(
                "compared-sums",
                test.span(),
                "This compares `" + text + "` with the sum of `" + faces + "`, not with its faces.")
            .offering(ordered ? List.of(bySum) : List.of(byFace, bySum)));
  }
}
