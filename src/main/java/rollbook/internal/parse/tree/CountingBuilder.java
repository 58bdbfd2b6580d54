package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.COUNT;
import static rollbook.internal.parse.generated.RollbookLexer.HIGHEST;
import static rollbook.internal.parse.generated.RollbookLexer.LOWEST;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.PAIRS;
import static rollbook.internal.parse.generated.RollbookLexer.SETS;
import static rollbook.internal.parse.generated.RollbookLexer.SIZE;
import static rollbook.internal.parse.generated.RollbookLexer.STRAIGHT;
import static rollbook.internal.parse.generated.RollbookLexer.SUM;
import static rollbook.internal.parse.generated.RollbookLexer.TOTAL;
import static rollbook.internal.parse.generated.RollbookLexer.TRIPLES;
import static rollbook.internal.parse.tree.Nodes.first;
import static rollbook.internal.parse.tree.Nodes.name;
import static rollbook.internal.parse.tree.Nodes.span;

import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.BoundedContext;
import rollbook.internal.parse.generated.RollbookParser.CountContext;
import rollbook.internal.parse.generated.RollbookParser.CountedContext;
import rollbook.internal.parse.generated.RollbookParser.InPoolContext;
import rollbook.internal.parse.generated.RollbookParser.NameContext;
import rollbook.internal.parse.generated.RollbookParser.NothingContext;
import rollbook.internal.parse.generated.RollbookParser.NumberedContext;
import rollbook.internal.parse.generated.RollbookParser.QuantifiedContext;
import rollbook.internal.parse.generated.RollbookParser.SomeDiceContext;
import rollbook.internal.parse.generated.RollbookParser.SomeFacesContext;
import rollbook.internal.parse.generated.RollbookParser.SomeKeywordContext;
import rollbook.internal.parse.generated.RollbookParser.SomeNamedContext;
import rollbook.internal.parse.generated.RollbookParser.SomeOrMoreContext;
import rollbook.internal.parse.generated.RollbookParser.SomePlaceContext;
import rollbook.internal.parse.generated.RollbookParser.ThingsContext;
import rollbook.internal.parse.grammar.Holds;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;

/** Builds the phrases of Counts.g4. */
final class CountingBuilder extends Builder<Expression> {
  CountingBuilder(Builders all) {
    super(all);
  }

  @Override
  public Expression visitQuantified(QuantifiedContext phrase) {
    Quantifier quantifier =
        phrase.NO() != null
            ? Quantifier.NO
            : phrase.ANY() != null ? Quantifier.ANY : Quantifier.ALL;
    return new Phrase.Has(
        quantifier,
        null,
        all.faces.match(phrase.match(), false),
        pool(phrase.inPool()),
        span(phrase));
  }

  @Override
  public Expression visitBounded(BoundedContext phrase) {
    Quantifier quantifier = new BoundBuilder(all).visit(phrase.bound()).quantifier();
    return has(quantifier, count(phrase.count()), phrase, span(phrase));
  }

  @Override
  public Expression visitNumbered(NumberedContext phrase) {
    return visit(phrase.things());
  }

  @Override
  public Expression visitNothing(NothingContext things) {
    return value(phrase(things).count());
  }

  @Override
  public Expression visitSomeDice(SomeDiceContext things) {
    return DiceNotation.read(
        count(things), optional(things.dice().expression()), things.dice(), span(phrase(things)));
  }

  @Override
  public Expression visitSomePlace(SomePlaceContext things) {
    return new Phrase.Placed(
        ReadingBuilder.isHighest(things.extreme()),
        value(phrase(things).count()),
        pool(things.ofPool()),
        span(phrase(things)));
  }

  @Override
  public Expression visitSomeNamed(SomeNamedContext things) {
    return several(things, things.inPool());
  }

  @Override
  public Expression visitSomeKeyword(SomeKeywordContext things) {
    return several(things, things.inPool());
  }

  private Expression several(ThingsContext things, @Nullable InPoolContext pool) {
    return new Phrase.Several(count(things), name(first(things)), pool(pool), span(phrase(things)));
  }

  @Override
  public Expression visitSomeFaces(SomeFacesContext things) {
    if (Nodes.isOneToken(things) && all.names.always(first(things), Holds.DIE)) {
      return several(things, null);
    }
    checkCount(first(phrase(things)), first(things));
    return has(Quantifier.PLAIN, count(things), things, span(phrase(things)));
  }

  @Override
  public Expression visitSomeOrMore(SomeOrMoreContext things) {
    Quantifier quantifier = things.MORE_() != null ? Quantifier.AT_LEAST : Quantifier.AT_MOST;
    return has(quantifier, count(things), things, span(phrase(things)));
  }

  /** Refuses a reading that went wrong, and fits only with its first word as a count. */
  private static void checkCount(Lexeme count, Lexeme next) {
    boolean reading =
        (next.is(OF) && count.is(SUM, TOTAL, SIZE, COUNT, NUMBER, STRAIGHT, PAIRS, TRIPLES, SETS))
            || (next.is(OF, NUMERAL) && count.is(HIGHEST, LOWEST));
    if (reading) {
      Span both = count.span().to(next.span());
      throw Refusal.at(
          "syntax",
          both,
          "What follows `" + both.text() + "` does not fit that phrase.",
          "Write it like `highest 2 of attack`, `sum of attack` or `sum of 6s in attack`. A name"
              + " that stands for a face goes in brackets.");
    }
  }

  private static NumberedContext phrase(ThingsContext things) {
    return (NumberedContext) things.getParent();
  }

  private Expression count(ThingsContext things) {
    return count(phrase(things).count());
  }

  /** A count before what it counts, where {@code a} means one. */
  private Expression count(CountContext count) {
    return first(count).says("a", "an") ? new Expression.Article(span(count)) : value(count);
  }

  /** Builds a rule that ends in {@code counted}, or in a bare name and perhaps its pool. */
  private Expression has(
      Quantifier quantifier, Expression count, ParserRuleContext rule, Span span) {
    CountedContext counted = rule.getRuleContext(CountedContext.class, 0);
    if (counted != null && counted.KIND() != null) {
      return ofAKind(quantifier, count, counted, span);
    }
    ParserRuleContext faces =
        counted == null
            ? rule.getRuleContext(NameContext.class, 0)
            : counted.getRuleContext(ParserRuleContext.class, 0);
    return new Phrase.Has(
        quantifier,
        count,
        all.faces.match(faces, counted != null && counted.OF() != null),
        pool((counted == null ? rule : counted).getRuleContext(InPoolContext.class, 0)),
        span);
  }

  private Expression ofAKind(
      Quantifier quantifier, Expression count, CountedContext counted, Span span) {
    if (quantifier != Quantifier.PLAIN && quantifier != Quantifier.AT_LEAST) {
      throw Refusal.at(
          "of-a-kind",
          span,
          "This could be about the largest set, or about any set.",
          "For the largest, compare it: `largest set = " + count.span().text() + "`.",
          "For one face, name it: `exactly " + count.span().text() + " 6s`.");
    }
    return new Phrase.OfAKind(count, pool(counted.ofPool()), span);
  }
}
