package rollbook.internal.check;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Wording;

/**
 * Lowers what sets a scoring rule off, and refuses what could fire either once or for each match.
 */
final class Triggers {
  private Triggers() {}

  /** The trigger as a phrase, if it is one; a bare {@code heads} or {@code two heads} is. */
  static @Nullable Phrase phrase(Rule rule) {
    if (rule.trigger() instanceof Phrase.Several several) {
      return CoinSide.of(several.thing()) == null ? null : Readings.asHas(several);
    }
    return rule.trigger() instanceof Expression.Name name
        ? Names.phrase(name)
        : rule.trigger() instanceof Phrase phrase ? phrase : null;
  }

  /** A truth if the rule fires once, and else the number of times that it fires. */
  static Value lower(Rule rule, Frame frame) {
    Phrase phrase = phrase(rule);
    Span span = rule.trigger().span();
    String effect =
        new Span(span.source(), span.end(), rule.span().end()).text().replaceFirst("^[\\s)]*", "");
    boolean truth =
        phrase instanceof Phrase.Has
            || phrase instanceof Phrase.OfAKind
            || phrase instanceof Phrase.Straight
            || (phrase instanceof Phrase.Read read && read.what() == Phrase.Read.What.FULL_HOUSE);
    if (phrase == null || !(truth || phrase instanceof Phrase.Count)) {
      throw notATrigger(rule, effect, frame.lowering.outline);
    }
    if (phrase instanceof Phrase.Count each && rule.amount() == null) {
      String any =
          Wording.of(new Phrase.Has(Phrase.Quantifier.ANY, null, each.match(), each.pool(), span));
      throw Refusal.at(
          "cancel-what",
          rule.span(),
          "This could take away one point for each match, or all the points.",
          "To cancel everything, write `" + any + " cancels`.",
          "To take one point each, write `"
              + Wording.of(
                  new Rule(
                      false,
                      each,
                      Statement.Verb.DEAL,
                      Expression.Literal.of(-1, span),
                      null,
                      span))
              + "`, or likewise with `scores`.");
    }
    if (phrase instanceof Phrase.Has has
        && rule.amount() != null
        && has.quantifier() == Phrase.Quantifier.PLAIN) {
      checkOnce(has, effect, frame);
    }
    return frame.values.of(phrase);
  }

  private static Refusal notATrigger(Rule rule, String effect, Outline outline) {
    Expression trigger = rule.trigger();
    String text = trigger.span().text();
    if (trigger instanceof Expression.Literal || trigger instanceof Expression.Word) {
      return Refusal.at(
          "once-or-each",
          trigger.span(),
          "This could fire for each " + text + ", or once.",
          "For each, write `each " + text + " " + effect + "`.",
          "For once, write `any " + text + " " + effect + "`.");
    }
    String fix =
        rule.amount() == null
            ? "To take the points back, write `damage = 0 if "
                + text
                + "` below the rules, with the name of your tally."
            : "For any other condition, write `"
                + Wording.of(
                    new Statement.Add(
                        rule.verb() == Statement.Verb.COST,
                        Scoring.amount(rule, outline),
                        Scoring.tally(rule, outline),
                        rule.span()))
                + " if "
                + text
                + "`.";
    return Refusal.at(
        "trigger",
        trigger.span(),
        "A scoring rule starts with the faces that set it off, such as `each 6`, `pairs of 5` or"
            + " `three 1s`.",
        fix);
  }

  private static void checkOnce(Phrase.Has has, String effect, Frame frame) {
    Match match = has.match();
    Span span = has.span();
    Expression count = Objects.requireNonNull(has.count());
    if (match.groupSize() != null) {
      String once =
          match.faces().isEmpty()
              ? Wording.of(new Phrase.OfAKind(match.groupSize(), has.pool(), span))
              : Wording.of(
                  new Phrase.Has(
                      Phrase.Quantifier.AT_LEAST,
                      match.groupSize(),
                      new Match(null, match.faces(), span),
                      has.pool(),
                      span));
      if (count instanceof Expression.Article) {
        throw Refusal.at(
            "once-or-each",
            span,
            "This could fire for each such group, or only once.",
            "For each, write `each " + match.span().text() + " " + effect + "`.",
            "For once, write `" + once + " " + effect.replaceFirst("(?i)^(\\w+)s\\b", "$1") + "`.");
      }
      return;
    }
    long dice = Pools.most(count);
    if (dice == Contents.MANY
        || dice == 0
        || (has.pool() == null && frame.flow.rolls.size() != 1)) {
      return;
    }
    int places = frame.dicePlaces;
    long held =
        frame
            .values
            .of(has.pool() == null ? new Expression.TheRoll(span) : has.pool())
            .contents()
            .most();
    frame.dicePlaces = places;
    if (held >= 2 * dice) {
      String faces = Wording.of(match.faces(), dice > 3);
      String each =
          dice == 1
              ? "each " + faces
              : dice == 2
                  ? "pairs of " + faces
                  : dice == 3 ? "triples of " + faces : "sets of " + dice + " " + faces;
      frame.report(
          Diagnostic.warning(
              "fires-once",
              span,
              "This fires once, even when the dice show it twice over.",
              "To fire for each, write `" + each + " " + effect + "`.",
              "If once is right, write `at least "
                  + span.text().replaceFirst("(?i)^an? ", "one ")
                  + " "
                  + effect
                  + "`."));
    }
  }
}
