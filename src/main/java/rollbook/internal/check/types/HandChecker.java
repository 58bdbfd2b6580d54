package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.core.Interval;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/**
 * Checks plain counts in a sentence: "two heads", "a red and a blue". They could mean exactly or at
 * least so many, so they are taken only where those are the same.
 */
record HandChecker(Site site) {
  ValueType check(Idiom node) {
    List<Expression> tests = new ArrayList<>();
    Map<Variable, List<Phrase.Has>> byRoll = new LinkedHashMap<>();
    for (Phrase.Has has : Walk.only(node.operands(), Phrase.Has.class)) {
      Expression roll = site.roll(has.span(), site.reads(has.match().faces()));
      ValueType type = site.type(roll);
      if (type.isUnknown()) {
        return type;
      } else if (has.count() instanceof Expression.Article
          && !type.showsWords()
          && isOfTheTotal(has.match().faces().get(0), type)) {
        tests.add(new Expression.Is(roll, false, has.match().faces(), has.span()));
      } else {
        tests.add(new Phrase.Has(Quantifier.AT_LEAST, has.count(), has.match(), null, has.span()));
        byRoll.computeIfAbsent(site.typed.variable(roll), key -> new ArrayList<>()).add(has);
      }
    }
    int errors = site.findings.diagnostics.size();
    ValueType type =
        site.means(
            node,
            tests.stream()
                .reduce(
                    (left, right) -> new Expression.Binary(Operator.AND, left, right, node.span()))
                .orElseThrow());
    if (site.findings.diagnostics.size() == errors) {
      byRoll.values().forEach(this::requireWholeRoll);
    }
    return type;
  }

  /** Whether a number can only be meant of the total: there is one die, or none can show it. */
  private static boolean isOfTheTotal(Face face, ValueType roll) {
    Interval wanted = NumberSet.EVERY_FACE;
    if (face instanceof Face.Single single && single.value() instanceof Literal number) {
      wanted = Interval.of(number.value().longValue());
    } else if (face instanceof Face.Range range && range.low() instanceof Literal low) {
      wanted = new Interval(low.value().longValue(), Long.MAX_VALUE);
    } else if (face instanceof Face.Property above
        && above.kind() == Face.Property.Kind.ABOVE
        && above.of() instanceof Literal low) {
      wanted = new Interval(low.value().longValue() + 1, Long.MAX_VALUE);
    }
    return face.leaves().allMatch(part -> part.word() == null)
        && (!roll.isPool()
            || roll.contents().most() == 1
            || !roll.contents().numbers().meets(wanted));
  }

  private void requireWholeRoll(List<Phrase.Has> counts) {
    Phrase.Has first = counts.get(0);
    Contents contents = site.pool(site.roll(first.span(), site.reads(first.match().faces())));
    long said = counts.stream().mapToLong(has -> Contents.mostOf(has.count())).sum();
    if (contents.most() == 1
        || (contents.size() >= 0 && said >= contents.size() && areDisjoint(counts, contents))) {
      return;
    }
    String faces = first.match().span().text();
    if (first.count() instanceof Expression.Article
        && contents.words().isEmpty()
        && counts.size() == 1) {
      throw IdiomChecker.unclear(
          first.span(),
          "`" + first.span().text() + "` could be the total, or a face of one of the dice.",
          first.match().faces().get(0) instanceof Face.Single single
              ? "For the total, write `sum = " + Wording.of(single.value()) + "`."
              : "For the total, write `the total is " + first.span().text() + "`.",
          first.match().faces().get(0) instanceof Face.Single single
              ? "For a die that shows it, write `any " + Wording.of(single.value()) + "`."
              : "For any die, write `at least one is " + first.span().text() + "`.");
    }
    String many =
        first.count() instanceof Expression.Article ? "one " + faces : first.span().text();
    throw IdiomChecker.unclear(
        first.span(),
        "`" + first.span().text() + "` could mean exactly so many, or at least so many.",
        "For exactly, write `exactly " + many + "`.",
        "For at least, write `at least " + many + "`.");
  }

  private boolean areDisjoint(List<Phrase.Has> counts, Contents contents) {
    for (int one = 1; one < counts.size(); one++) {
      for (int other = 0; other < one; other++) {
        Face both =
            new Face.Combined(
                Face.Combined.Logic.ALL,
                List.of(
                    counts.get(one).match().faces().get(0),
                    counts.get(other).match().faces().get(0)),
                counts.get(one).span());
        if (!new FaceMatcher(site, contents).match(List.of(both)).isEmpty()) {
          return false;
        }
      }
    }
    return true;
  }
}
