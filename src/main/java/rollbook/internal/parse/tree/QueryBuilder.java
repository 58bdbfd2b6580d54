package rollbook.internal.parse.tree;

import static rollbook.internal.parse.tree.Nodes.span;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import rollbook.internal.parse.generated.RollbookParser.AskChanceContext;
import rollbook.internal.parse.generated.RollbookParser.AskDeviationContext;
import rollbook.internal.parse.generated.RollbookParser.AskDistributionContext;
import rollbook.internal.parse.generated.RollbookParser.AskFirstContext;
import rollbook.internal.parse.generated.RollbookParser.AskHandsContext;
import rollbook.internal.parse.generated.RollbookParser.AskMeanContext;
import rollbook.internal.parse.generated.RollbookParser.AskMedianContext;
import rollbook.internal.parse.generated.RollbookParser.AskModeContext;
import rollbook.internal.parse.generated.RollbookParser.AskPercentileContext;
import rollbook.internal.parse.generated.RollbookParser.AskTimesContext;
import rollbook.internal.parse.generated.RollbookParser.AskVarianceContext;
import rollbook.internal.parse.generated.RollbookParser.AskWaysContext;
import rollbook.internal.parse.generated.RollbookParser.PlainQueryContext;
import rollbook.internal.parse.generated.RollbookParser.QueryContext;
import rollbook.internal.parse.generated.RollbookParser.SearchContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Query;

/** Builds a query, and reads the words that say what it asks. */
final class QueryBuilder extends Builder<Query.Kind> {
  QueryBuilder(Builders all) {
    super(all);
  }

  Query query(QueryContext query) {
    if (query.calculation() != null) {
      return new Query(
          Query.Kind.NUMBER,
          null,
          List.of(value(query.calculation().expression())),
          null,
          span(query));
    }
    return query.search() != null ? search(query.search()) : plain(query.plainQuery());
  }

  private Query search(SearchContext search) {
    PlainQueryContext bare = search.plainQuery();
    if (bare != null && search.WHERE() != null) {
      throw Refusal.at(
          "search",
          span(bare),
          "It is unclear where the question ends and the test of its answer starts.",
          "Put the question in brackets: `where (chance of win) >= 50%`.");
    }
    Query.Kind kind =
        search.LEAST() != null
            ? Query.Kind.LEAST
            : search.GREATEST() != null
                ? Query.Kind.GREATEST
                : search.HIGHEST() != null ? Query.Kind.HIGHEST : Query.Kind.LOWEST;
    Expression measure =
        bare == null
            ? value(search.expression())
            : new Expression.Answered(plain(bare), span(bare));
    return new Query(kind, Nodes.name(search.name()), List.of(measure), null, span(search));
  }

  Query plain(PlainQueryContext query) {
    Query.Kind kind = visit(query.asked());
    List<Expression> values = values(query.expressions());
    if (query.asked() instanceof AskHandsContext hands) {
      values = new ArrayList<>(values);
      values.set(
          0,
          new Phrase.Read(
              Phrase.Read.What.FACES,
              values.get(0),
              Nodes.lexeme(hands.FACES()).span().to(values.get(0).span())));
    }
    if (values.size() > 1 && kind != Query.Kind.DISTRIBUTION && kind != Query.Kind.FIRST) {
      throw Refusal.at(
          "one-value",
          span(query.expressions()),
          "This question takes one value.",
          "Ask it once for each. In a list of faces, the last comma is an `or`: `sum is 2, 3 or"
              + " 12`.");
    }
    Expression number = optional(query.asked().getRuleContext(ParserRuleContext.class, 0));
    return new Query(kind, number, values, optional(query.expression()), span(query));
  }

  @Override
  public Query.Kind visitAskChance(AskChanceContext words) {
    return Query.Kind.CHANCE;
  }

  @Override
  public Query.Kind visitAskTimes(AskTimesContext words) {
    return Query.Kind.TIMES;
  }

  @Override
  public Query.Kind visitAskMean(AskMeanContext words) {
    return Query.Kind.MEAN;
  }

  @Override
  public Query.Kind visitAskVariance(AskVarianceContext words) {
    return Query.Kind.VARIANCE;
  }

  @Override
  public Query.Kind visitAskDeviation(AskDeviationContext words) {
    return Query.Kind.DEVIATION;
  }

  @Override
  public Query.Kind visitAskMedian(AskMedianContext words) {
    return Query.Kind.MEDIAN;
  }

  @Override
  public Query.Kind visitAskPercentile(AskPercentileContext words) {
    return Query.Kind.PERCENTILE;
  }

  @Override
  public Query.Kind visitAskMode(AskModeContext words) {
    return Query.Kind.MODE;
  }

  @Override
  public Query.Kind visitAskDistribution(AskDistributionContext words) {
    return Query.Kind.DISTRIBUTION;
  }

  @Override
  public Query.Kind visitAskHands(AskHandsContext words) {
    return Query.Kind.DISTRIBUTION;
  }

  @Override
  public Query.Kind visitAskFirst(AskFirstContext words) {
    return Query.Kind.FIRST;
  }

  @Override
  public Query.Kind visitAskWays(AskWaysContext words) {
    return Query.Kind.WAYS;
  }
}
