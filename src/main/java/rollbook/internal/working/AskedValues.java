package rollbook.internal.working;

import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;

/** The expressions that a question asks about. */
final class AskedValues implements Question.Ask.Visitor<List<Expr>> {
  @Override
  public List<Expr> visitChance(Question.Chance chance) {
    return List.of(chance.condition());
  }

  @Override
  public List<Expr> visitTimes(Question.Times times) {
    return List.of(times.condition());
  }

  @Override
  public List<Expr> visitMean(Question.Mean mean) {
    return List.of(mean.value());
  }

  @Override
  public List<Expr> visitSpread(Question.Spread spread) {
    return List.of(spread.value());
  }

  @Override
  public List<Expr> visitQuantile(Question.Quantile quantile) {
    return List.of(quantile.value());
  }

  @Override
  public List<Expr> visitMode(Question.Mode mode) {
    return List.of(mode.value());
  }

  @Override
  public List<Expr> visitDistribution(Question.Distribution distribution) {
    return distribution.columns().stream().map(Shown::value).toList();
  }

  @Override
  public List<Expr> visitFirst(Question.First first) {
    return first.columns().stream().map(Shown::value).toList();
  }

  @Override
  public List<Expr> visitWays(Question.Ways ways) {
    return List.of(ways.condition());
  }

  @Override
  public List<Expr> visitCompare(Question.Compare compare) {
    return List.of(compare.first().value(), compare.second().value());
  }
}
