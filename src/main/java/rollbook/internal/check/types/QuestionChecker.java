package rollbook.internal.check.types;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.Piece;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Walk;

/** Checks what is asked about the trials: shows, comparisons, sayings and expectations. */
record QuestionChecker(Site site) implements Declaration.Asking.Visitor<Site> {
  private static final int MOST_SAMPLES = 10_000;

  private BigFraction constant(Expression expression) {
    return site.checker.constants().value(expression);
  }

  @Override
  public Site visitShow(Declaration.Show node) {
    return query(node.query());
  }

  private Site query(Query query) {
    return query(query, true);
  }

  /** Without {@code simulated}, it must have an exact answer. */
  private Site query(Query query, boolean simulated) {
    site.truth(query.given());
    FormulaChecker formulas =
        new FormulaChecker(
            site, inner -> query(withOneNumber(inner, "calculated with")), simulated);
    Consumer<Expression> check =
        switch (query.kind()) {
          case CHANCE, TIMES, WAYS -> site::truth;
          case MEAN, VARIANCE, DEVIATION, MEDIAN, PERCENTILE, MODE -> site::number;
          case NUMBER -> value -> formulas.calculation(query);
          case LEAST, GREATEST, HIGHEST, LOWEST -> value -> formulas.search(query);
          case DISTRIBUTION -> this::column;
          case FIRST -> value -> site.type(value).requireOneValue(value.span());
        };
    query.values().forEach(check);
    Expression number = query.kind().isDerived() ? null : query.number();
    if (number != null && query.kind() == Query.Kind.PERCENTILE) {
      checkPercentile(number);
    } else if (number != null) {
      checkSamples(number);
    } else if (query.kind() == Query.Kind.WAYS && query.given() != null) {
      throw Refusal.at(
          "ways",
          query.span(),
          "`ways to` takes no `given`.",
          "Join the two conditions with `and`.");
    }
    return site;
  }

  private void column(Expression value) {
    ValueType type = site.type(value);
    if (!site.typed.isHand(value)) {
      type.requireOneValue(value.span());
    }
  }

  private void checkPercentile(Expression percentile) {
    BigFraction value = constant(percentile);
    if (value.signum() < 0
        || value.subtract(100).signum() > 0
        || (percentile instanceof Literal literal && literal.percent())) {
      throw Refusal.at(
          "percentile",
          percentile.span(),
          "A percentile is a plain number from 0 to 100.",
          "Write, for example, `percentile 90 of sum`.");
    }
  }

  private void checkSamples(Expression count) {
    BigFraction value = constant(count);
    if (!value.getDenominator().equals(BigInteger.ONE)
        || value.signum() <= 0
        || value.subtract(MOST_SAMPLES).signum() > 0) {
      throw Refusal.at(
          "limit",
          count.span(),
          "`first` lists a whole number of trials, from 1 to the limit of "
              + Limits.grouped(MOST_SAMPLES)
              + ".",
          "Write, for example, `first 10 of sum`.");
    }
  }

  @Override
  public Site visitAim(Declaration.Aim node) {
    ChoiceChecker.checkAim(node);
    return query(node.query());
  }

  @Override
  public Site visitSampleSpace(Declaration.SampleSpace node) {
    Expression value = node.value();
    if (value != null) {
      site.type(value).requireOneValue(value.span());
    }
    site.truth(node.condition());
    return site;
  }

  @Override
  public Site visitTree(Declaration.Tree node) {
    site.truth(node.condition());
    return site;
  }

  @Override
  public Site visitWorkingFor(Declaration.WorkingFor node) {
    Query query = node.query();
    if (!List.of(Query.Kind.CHANCE, Query.Kind.MEAN, Query.Kind.DISTRIBUTION).contains(query.kind())
        || query.values().size() > 1) {
      throw Refusal.at(
          "working",
          query.span(),
          "Working is shown for a chance, a mean, or the distribution of one value.",
          "For this question's answer alone, leave out `working for`.");
    }
    return query(query);
  }

  @Override
  public Site visitBestChoices(Declaration.BestChoices node) {
    return site;
  }

  @Override
  public Site visitCompare(Declaration.Compare node) {
    Expression within = node.within();
    if (within != null && constant(within).signum() <= 0) {
      throw Refusal.at(
          "within",
          within.span(),
          "A simulation can never show that two chances differ by nothing at all, so `within` must"
              + " be above 0.",
          "Write, for example, `within 0.01%`. The exact verdict does not depend on it.");
    }
    site.truth(node.first());
    site.truth(node.second());
    return site;
  }

  @Override
  public Site visitSay(Declaration.Say node) {
    for (Piece.Figure figure : Walk.only(node.pieces(), Piece.Figure.class)) {
      site.attempt(() -> query(withOneNumber(figure.query(), "said")));
    }
    for (Piece.Value value : Walk.only(node.pieces(), Piece.Value.class)) {
      Name name = value.name();
      if (site.file.input(name) == null
          && !name.key().equals("trials")
          && !site.type(name).isUnknown()) {
        site.report(
            Diagnostic.error(
                "varies",
                name.span(),
                "`" + name.text() + "` is different in each trial, and `say` speaks of them all.",
                "Ask a question in the braces: `{mean of "
                    + name.text()
                    + "}`, or `{chance of ...}`."));
      }
    }
    return site;
  }

  private static Query withOneNumber(Query query, String done) {
    boolean one =
        switch (query.kind()) {
          case CHANCE,
              TIMES,
              MEAN,
              VARIANCE,
              DEVIATION,
              MEDIAN,
              PERCENTILE,
              MODE,
              NUMBER,
              LEAST,
              GREATEST,
              HIGHEST,
              LOWEST ->
              true;
          case DISTRIBUTION, FIRST, WAYS -> false;
        };
    if (!one) {
      throw Refusal.at(
          "one-number",
          query.span(),
          "Only a question with one number can be " + done + ".",
          "Ask for `chance of` or `mean of`, or put this question after `show`.");
    }
    return query;
  }

  @Override
  public Site visitExpect(Declaration.Expect node) {
    Query query = withOneNumber(node.query(), "expected");
    Expression within = node.within();
    if (query.kind() == Query.Kind.TIMES) {
      throw Refusal.at(
          "one-number",
          query.span(),
          "`times` changes from one simulation to the next, so it cannot be expected.",
          "Write `expect chance of ...`.");
    } else if (within != null && constant(within).signum() < 0) {
      throw Refusal.at("within", within.span(), "`within` cannot be negative.");
    }
    query(query, false);
    constant(node.value());
    return site;
  }
}
