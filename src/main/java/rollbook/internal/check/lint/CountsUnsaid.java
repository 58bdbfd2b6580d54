package rollbook.internal.check.lint;

import java.util.List;
import java.util.Set;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/**
 * Warns of a bare count before faces, which means at least so many dice, where it reads as
 * something else.
 */
final class CountsUnsaid {
  private CountsUnsaid() {}

  static void find(TypedBody body, Set<Diagnostic> found) {
    for (Findings findings : body.findings()) {
      for (Expression root : findings.roots) {
        List<Expression> all = Meanings.within(body, root);
        for (Phrase.Has has : Walk.only(all, Phrase.Has.class)) {
          if (has.quantifier() != Phrase.Quantifier.PLAIN || has.match().groupSize() != null) {
            continue;
          }
          if (has.count() instanceof Name name
              && isMeasured(body, name)
              && has.span().start() == name.span().start()) {
            found.add(measured(has, name));
          } else if (has.count() instanceof Literal
              && findings.node.rules().isEmpty()
              && leavesDice(body, root, has)) {
            found.add(atLeast(has));
          }
        }
      }
    }
  }

  /**
   * Whether a name is dice, or is read from dice, and so is more likely tested than used as a
   * count.
   */
  private static boolean isMeasured(TypedBody body, Name name) {
    Variable variable = body.variable(name);
    if (variable == null) {
      return body.meaning(name) instanceof Phrase;
    }
    return body.findings().stream()
        .filter(
            findings ->
                findings.readsTheRoll()
                    || findings.dicePlaces() > 0
                    || !findings.facesRead.isEmpty()
                    || findings.node.statement() instanceof Statement.Add)
        .flatMap(findings -> findings.given.stream())
        .anyMatch(given -> given.variable().equals(variable));
  }

  private static Diagnostic measured(Phrase.Has has, Name name) {
    String faces = has.match().span().text();
    return Diagnostic.warning(
            "name-as-count",
            has.span(),
            "Here `"
                + name.text()
                + "` is a number of dice: this asks whether that many dice show "
                + faces
                + ".")
        .offering(
            List.of(
                Lints.choice(
                    "To test `" + name.text() + "` itself",
                    has.span(),
                    name.text() + " is " + faces),
                Lints.choice(
                    "If a number of dice is meant", has.span(), "at least " + has.span().text())));
  }

  /** Whether more dice could match; in {@code one "red" and one "blue"} of two cards, none can. */
  private static boolean leavesDice(TypedBody body, Expression root, Phrase.Has has) {
    List<Phrase.Has> together =
        Walk.only(
            Conditions.operands(body, root, Operator.AND).stream().map(body::meaning).toList(),
            Phrase.Has.class);
    long counted = 0;
    for (Phrase.Has other : together.contains(has) ? together : List.of(has)) {
      if (other.count() != null && pool(other).equals(pool(has))) {
        counted += Contents.mostOf(other.count());
      }
    }
    return counted < body.type(body.subject(has)).contents().most();
  }

  private static String pool(Phrase.Has has) {
    return has.pool() == null ? "" : Wording.of(has.pool());
  }

  private static Diagnostic atLeast(Phrase.Has has) {
    String text = has.span().text();
    return Diagnostic.warning(
            "at-least",
            has.span(),
            "`" + text + "` means that many or more, and these dice can show more.")
        .offering(
            List.of(
                Lints.choice("For just that many", has.span(), "exactly " + text),
                Lints.choice("If more will do", has.span(), "at least " + text)));
  }
}
