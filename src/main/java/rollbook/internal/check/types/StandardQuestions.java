package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Walk;

/**
 * What is shown for a file that asks nothing: its aim, else its outcomes, else its tallies, else
 * what it rolled or set last.
 */
public final class StandardQuestions {
  private StandardQuestions() {}

  static List<Declaration.Show> of(Site site) {
    List<Declaration.Aim> aims = Walk.only(site.file.questions(), Declaration.Aim.class);
    if (!aims.isEmpty()) {
      return List.of(new Declaration.Show(aims.get(0).query(), null, aims.get(0).span()));
    } else if (!site.file.outcomes().isEmpty()) {
      return List.of(table(new Expression.TheOutcome(site.file.start())));
    }
    Map<String, Declaration.Show> tallies = new LinkedHashMap<>();
    Expression last = null;
    for (Statement statement : Walk.statements(site.file.steps())) {
      Name set = site.scope.nameSetBy(statement);
      Name name = set == null ? null : new Name(set.text(), set.span());
      if (name != null && statement instanceof Rule) {
        tallies.putIfAbsent(name.key(), table(name));
      } else if (statement instanceof Statement.Setter) {
        last = name != null ? name : new Expression.TheRoll(statement.span());
      }
    }
    if (!tallies.isEmpty() || last == null) {
      return List.copyOf(tallies.values());
    }
    Contents contents = site.type(last).contents();
    if (!contents.hasWordsAlone() || (contents.most() <= 1 && contents.numbers().isEmpty())) {
      return List.of(table(last));
    }
    List<Declaration.Show> counts = new ArrayList<>();
    Span span = last.span();
    for (String word : contents.vocabulary()) {
      Match match =
          new Match(null, List.of(new Face.Single(new Expression.Word(word, span), span)), span);
      counts.add(table(new Phrase.Count(match, last instanceof Name ? last : null, span)));
    }
    return counts;
  }

  private static Declaration.Show table(Expression value) {
    return new Declaration.Show(
        new Query(Query.Kind.DISTRIBUTION, null, List.of(value), null, value.span()),
        null,
        value.span());
  }
}
