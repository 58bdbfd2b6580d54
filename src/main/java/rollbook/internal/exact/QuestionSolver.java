package rollbook.internal.exact;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.RationalWeight;
import rollbook.internal.source.Limits;

/** Answers one question. It throws {@link OverBudget} rather than give a doubtful number. */
final class QuestionSolver implements Question.Ask.Visitor<Answer> {
  /** The relative error that an approximate chance may have from what was cut off. */
  private static final double ACCURACY = 1e-10;

  /** A chance that seems to be 0 is looked for down to this. */
  private static final double UNSEEN = 1e-40;

  private static final String NEEDS_TRIALS = "it needs simulated trials";

  private final OddsFinder trial;
  private final Question question;
  private final String label;

  /** The name that the kind of question has in reports. */
  private String kind = "";

  private OddsFinder.Tolerance tolerance = odds -> 1;

  QuestionSolver(OddsFinder trial, Question question) {
    this.trial = trial;
    this.question = question;
    this.label = question.label();
  }

  /** Its answer when there is none, once it has been asked. */
  Answer unanswered(String reason) {
    return new Answer.Unanswered(kind, label, reason);
  }

  @Override
  public Answer visitChance(Question.Chance chance) {
    kind = "chance";
    return chance(chance.condition());
  }

  @Override
  public Answer visitTimes(Question.Times times) {
    return new Answer.Unanswered("times", label, NEEDS_TRIALS);
  }

  @Override
  public Answer visitFirst(Question.First first) {
    return new Answer.Unanswered("first", label, NEEDS_TRIALS);
  }

  @Override
  public Answer visitMean(Question.Mean mean) {
    kind = "mean";
    return averages(mean.value(), 2, false).mean(label);
  }

  @Override
  public Answer visitSpread(Question.Spread spread) {
    kind = spread.root() ? "deviation" : "variance";
    MeanAndVariance averages = averages(spread.value(), 3, true);
    averages = averages.spreadIsBlurred() ? averages(spread.value(), 1, true) : averages;
    return spread.root() ? averages.deviation(label) : averages.variance(label);
  }

  private MeanAndVariance averages(Expr value, int orders, boolean squared) {
    tolerance = odds -> new MeanAndVariance(odds).tolerance(squared);
    return new MeanAndVariance(odds(List.of(value), orders));
  }

  @Override
  public Answer visitMode(Question.Mode mode) {
    kind = "mode";
    return new Answer.Figure(
        Answer.Kind.MODE, label, DistributionRows.mode(odds(List.of(mode.value()), 1)), null, null);
  }

  @Override
  public Answer visitWays(Question.Ways ways) {
    kind = "ways";
    return new WaysCounter(trial, question, ways).answer();
  }

  private static boolean isOfNumbers(List<Shown> columns) {
    return columns.size() == 1
        && columns.get(0).style() == Shown.Style.NUMBER
        && columns.get(0).value().type() != Type.POOL;
  }

  private Odds odds(List<Expr> values, int orders) {
    Expr given = question.given();
    Odds odds = trial.odds(values, given, orders, tolerance, question.span());
    if (odds.total().signum() > 0 && odds.unresolved() < OddsFinder.UNRESOLVED) {
      return odds;
    }
    if (given == null) {
      throw new OverBudget(OverBudget.Outlook.HOPELESS, "too much of its chance stays unresolved");
    }
    if (odds.total().signum() == 0) {
      Odds alone = trial.odds(List.of(), given, 1, null, question.span());
      if (alone.rows().isEmpty() && alone.unresolved() == 0) {
        throw Fault.impossibleGiven(question.span()).refusal("");
      }
    }
    throw new OverBudget(
        OverBudget.Outlook.HOPELESS,
        "the condition after `given` is too rare to resolve, or cannot happen");
  }

  private Answer.Figure chance(Expr condition) {
    tolerance =
        found ->
            found.whereTrue().signum() == 0
                ? UNSEEN
                : ACCURACY * RationalWeight.quotient(found.whereTrue(), found.total());
    Odds odds = odds(List.of(condition), 1);
    Exact exact = odds.figure(odds.whereTrue(), odds.total());
    String caveat =
        odds.whereTrue().signum() == 0
            ? "None of the trials that were followed meets this, but a rarer one may."
            : "This chance is so small that the part left unresolved may change it.";
    boolean doubtful = odds.unresolved() > 1e-6 * exact.value();
    return new Answer.Figure(Answer.Kind.CHANCE, label, exact, null, doubtful ? caveat : null);
  }

  @Override
  public Answer visitQuantile(Question.Quantile quantile) {
    kind = quantile.median() ? "median" : "percentile";
    Odds odds = odds(List.of(quantile.value()), 1);
    Answer.Kind place = quantile.median() ? Answer.Kind.MEDIAN : Answer.Kind.PERCENTILE;
    double share = quantile.share().doubleValue();
    if (Math.min(share, 1 - share) < 1000 * odds.unresolved()
        && !(share == 0 && isLeastKnown(quantile))) {
      return new Answer.Figure(
          place,
          label,
          null,
          null,
          "This lies among trials too rare to resolve, if it exists at all.");
    }
    return new Answer.Figure(
        place, label, DistributionRows.quantile(odds, quantile.share()), null, null);
  }

  /** Whether nothing that was cut off can be below the least value that was found. */
  private boolean isLeastKnown(Question.Quantile quantile) {
    Expr.Const least =
        new Expr.Const(
            (long)
                DistributionRows.quantile(odds(List.of(quantile.value()), 1), quantile.share())
                    .value());
    Expr below =
        new Expr.Binary(BinaryOp.LESS, quantile.value(), least, Type.WHOLE, question.span());
    Odds odds = odds(List.of(below), 1);
    return quantile.value().type() == Type.WHOLE
        && odds.unresolved() == 0
        && odds.whereTrue().signum() == 0;
  }

  @Override
  public Answer visitDistribution(Question.Distribution distribution) {
    kind = "distribution";
    List<Shown> columns = distribution.columns();
    if (isOfNumbers(columns)) {
      tolerance = odds -> new MeanAndVariance(odds).tolerance(true);
    }
    List<Expr> values = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Shown column : columns) {
      values.add(column.value());
      names.add(column.label());
    }
    Odds odds = odds(values, 1);
    if (odds.rows().size() > trial.limits.tableRows()) {
      throw new OverBudget(
          OverBudget.Outlook.HOPELESS,
          "its table has more than the limit of "
              + Limits.grouped(trial.limits.tableRows())
              + " outcomes");
    }
    // The answer stays in memory while the later questions are solved.
    trial.budget.foresee(0, (double) odds.bytes() / 2);
    trial.budget.hold(odds.bytes() / 2);
    List<Answer.Row> rows = DistributionRows.rows(odds, columns, trial.program.words());
    if (!isOfNumbers(columns)) {
      return new Answer.Table(label, names, rows, null, null);
    }
    MeanAndVariance averages = new MeanAndVariance(odds);
    return new Answer.Table(
        label, names, rows, averages.mean("mean"), averages.deviation("standard deviation"));
  }

  @Override
  public Answer visitCompare(Question.Compare compare) {
    kind = "compare";
    Exact first = Objects.requireNonNull(chance(compare.first().value()).exact());
    Exact second = Objects.requireNonNull(chance(compare.second().value()).exact());
    Fraction left = first.fraction();
    Fraction right = second.fraction();
    Answer.Verdict verdict;
    if (left != null && right != null) {
      int order = left.compareTo(right);
      verdict =
          order == 0 ? Answer.Verdict.EQUAL : order > 0 ? Answer.Verdict.MORE : Answer.Verdict.LESS;
    } else {
      double difference = first.value() - second.value();
      double doubt =
          first.unresolved()
              + second.unresolved()
              + ACCURACY * Math.max(first.value(), second.value());
      verdict =
          Math.abs(difference) <= doubt
              ? Answer.Verdict.UNDECIDED
              : difference > 0 ? Answer.Verdict.MORE : Answer.Verdict.LESS;
    }
    return new Answer.Comparison(
        label,
        compare.first().label(),
        compare.second().label(),
        new Answer.Proof(verdict, first, second),
        null);
  }
}
