package rollbook.internal.check.types;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.check.resolve.ScoringRule;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Wording;

/**
 * Checks the scoring rules that stand together, and refuses one that could fire either once or for
 * each match.
 */
record ScoringChecker(Site site) {
  void check(List<ScoringRule> rules) {
    Map<Variable, Findings.Given> tallies = new LinkedHashMap<>();
    for (ScoringRule rule : rules) {
      ScoringRule.Points points = rule.points();
      if (points != null) {
        site.attempt(
            () ->
                tallies.computeIfAbsent(
                    site.scope.target(points.tally()),
                    tally -> new Findings.Given(tally, ValueType.WHOLE, null, rule.span())));
      }
    }
    rules.forEach(rule -> site.attempt(() -> rule(rule, tallies)));
    for (Findings.Given tally : tallies.values()) {
      site.typeOf(tally.variable()).asNumber(rules.get(0).span());
      site.findings.given.add(tally);
    }
  }

  private void rule(ScoringRule rule, Map<Variable, Findings.Given> tallies) {
    site.truth(rule.guard());
    site.type(trigger(rule));
    ScoringRule.Points points = rule.points();
    Name named = rule.rule().tally();
    if (points != null) {
      Variable tally = site.scope.target(points.tally());
      ValueType amount = site.number(points.amount());
      tallies.computeIfPresent(
          tally,
          (key, given) -> new Findings.Given(tally, given.type().or(amount), null, given.span()));
    } else if (named != null
        && !tallies.isEmpty()
        && !site.file.hasUnreadText()
        && !tallies.containsKey(site.scope.variable(named))) {
      List<String> names = tallies.keySet().stream().map(Variable::name).toList();
      throw Refusal.at(
          "unknown-name",
          named.span(),
          "None of these rules adds to `" + named.text() + "`.",
          Spelling.didYouMean(
              named.text(),
              names,
              "To cancel all that they add, write `cancel` alone; for one tally, `cancel "
                  + names.get(0)
                  + "`."));
    }
  }

  /** A truth if the rule fires once, and else the number of times that it fires. */
  private static Phrase trigger(ScoringRule rule) {
    Phrase phrase = rule.trigger();
    Span span = rule.rule().trigger().span();
    if (phrase == null || !(phrase.isTest() || phrase instanceof Phrase.Count)) {
      throw notATrigger(rule);
    } else if (phrase instanceof Phrase.Count each && rule.points() == null) {
      throw Refusal.at(
          "cancel-what",
          rule.span(),
          "This could take away one point for each match, or all the points.",
          "To cancel everything, write `"
              + Wording.of(new Phrase.Has(Quantifier.ANY, null, each.match(), each.pool(), span))
              + " cancels`.",
          "To take one point each, write `"
              + Wording.of(
                  new Rule(false, each, Statement.Verb.DEAL, Literal.of(-1, span), null, span))
              + "`, or likewise with `scores`.");
    } else if (phrase instanceof Phrase.Has has
        && rule.points() != null
        && has.quantifier() == Quantifier.PLAIN
        && has.count() instanceof Expression.Article
        && has.match().groupSize() != null) {
      Match match = has.match();
      Expression size = Objects.requireNonNull(match.groupSize());
      Phrase once =
          match.faces().isEmpty()
              ? new Phrase.OfAKind(size, has.pool(), span)
              : new Phrase.Has(
                  Quantifier.AT_LEAST,
                  size,
                  new Match(null, match.faces(), span),
                  has.pool(),
                  span);
      throw Refusal.at(
          "once-or-each",
          has.span(),
          "This could fire for each such group, or only once.",
          "For each, write `each " + match.span().text() + " " + rule.effect() + "`.",
          "For once, write `"
              + Wording.of(once)
              + " "
              + rule.effect().replaceFirst("(?i)^(\\w+)s\\b", "$1")
              + "`.");
    }
    return phrase;
  }

  private static Refusal notATrigger(ScoringRule rule) {
    Expression trigger = rule.rule().trigger();
    String text = trigger.span().text();
    ScoringRule.Points points = rule.points();
    if (trigger instanceof Literal || trigger instanceof Expression.Word) {
      return Refusal.at(
          "once-or-each",
          trigger.span(),
          "This could fire for each " + text + ", or once.",
          "For each, write `each " + text + " " + rule.effect() + "`.",
          "For once, write `any " + text + " " + rule.effect() + "`.");
    }
    return Refusal.at(
        "trigger",
        trigger.span(),
        "A scoring rule starts with the faces that set it off, such as `each 6`, `pairs of 5` or"
            + " `three 1s`.",
        points == null
            ? "To take the points back, write `damage = 0 if "
                + text
                + "` below the rules, with the name of your tally."
            : "For any other condition, write `"
                + Wording.of(
                    new Statement.Add(
                        rule.rule().verb() == Statement.Verb.COST,
                        points.amount(),
                        points.tally(),
                        rule.span()))
                + " if "
                + text
                + "`.");
  }
}
