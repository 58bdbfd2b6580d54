package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;

import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.AllAmountContext;
import rollbook.internal.parse.generated.ProseParser.AnyAmountContext;
import rollbook.internal.parse.generated.ProseParser.BoundAmountContext;
import rollbook.internal.parse.generated.ProseParser.BoundContext;
import rollbook.internal.parse.generated.ProseParser.EitherAmountContext;
import rollbook.internal.parse.generated.ProseParser.HalfAmountContext;
import rollbook.internal.parse.generated.ProseParser.NoAmountContext;
import rollbook.internal.parse.generated.ProseParser.OpenAmountContext;
import rollbook.internal.parse.generated.ProseParser.PlainAmountContext;
import rollbook.internal.parse.generated.ProseParser.SomeAmountContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;

/** Builds a claim about how many dice show a face: `exactly one`, `both`, `more than half`. */
final class AmountBuilder extends ProseBuilder<Expression> {
  private final Face face;
  private final Span whole;

  /** A face that is a name stands for a number that has been counted: `at least 4 hits`. */
  AmountBuilder(Discourse story, Face face, Span whole) {
    super(story);
    this.face = face;
    this.whole = whole;
  }

  Expression has(Quantifier quantifier, @Nullable Expression count) {
    Name counted = TraitBuilder.name(face);
    if (counted != null) {
      NoReading.unless(quantifier != Quantifier.ALL && quantifier != Quantifier.PLAIN);
      return binary(
          quantifier.comparison(),
          counted,
          count != null ? count : Literal.of(quantifier == Quantifier.NO ? 0 : 1, whole));
    }
    Expression has = new Phrase.Has(quantifier, count, TraitBuilder.match(face), null, whole);
    return quantifier == Quantifier.PLAIN ? idiom(Idiom.Form.HAND, whole, has) : has;
  }

  static Quantifier quantifier(BoundContext bound) {
    if (says(bound, "than")) {
      boolean more = says(bound, "more");
      return says(bound, "no")
          ? (more ? Quantifier.AT_MOST : Quantifier.AT_LEAST)
          : more ? Quantifier.MORE_THAN : Quantifier.FEWER_THAN;
    }
    return says(bound, "least")
        ? Quantifier.AT_LEAST
        : says(bound, "most") ? Quantifier.AT_MOST : Quantifier.EXACTLY;
  }

  @Override
  public Expression visitBoundAmount(BoundAmountContext rule) {
    return has(quantifier(rule.bound()), number(rule));
  }

  @Override
  public Expression visitOpenAmount(OpenAmountContext rule) {
    return has(says(rule, "more") ? Quantifier.AT_LEAST : Quantifier.AT_MOST, number(rule));
  }

  @Override
  public Expression visitSomeAmount(SomeAmountContext rule) {
    NoReading.unless(literal(rule.NUMBER()).is(1));
    return idiom(Idiom.Form.SIZED, span(rule), Literal.of(2, whole), has(Quantifier.ANY, null));
  }

  @Override
  public Expression visitEitherAmount(EitherAmountContext rule) {
    return binary(
        Operator.OR,
        has(Quantifier.EXACTLY, literal(rule.NUMBER(0))),
        has(Quantifier.EXACTLY, literal(rule.NUMBER(1))));
  }

  @Override
  public Expression visitHalfAmount(HalfAmountContext rule) {
    NoReading.unless(TraitBuilder.name(face) == null && !story.roll.isSplit());
    Operator operator =
        rule.bound() == null ? Operator.MORE : quantifier(rule.bound()).comparison();
    return binary(
        operator,
        TraitBuilder.count(face),
        binary(
            Operator.OVER,
            new Phrase.Read(Phrase.Read.What.SIZE, null, whole),
            Literal.of(2, whole)));
  }

  @Override
  public Expression visitNoAmount(NoAmountContext rule) {
    return ValueBuilder.sized(rule, has(Quantifier.NO, null));
  }

  @Override
  public Expression visitAllAmount(AllAmountContext rule) {
    return ValueBuilder.sized(rule, has(Quantifier.ALL, null));
  }

  @Override
  public Expression visitAnyAmount(AnyAmountContext rule) {
    return ValueBuilder.sized(rule, has(Quantifier.ANY, null));
  }

  @Override
  public Expression visitPlainAmount(PlainAmountContext rule) {
    return has(says(rule, "any") ? Quantifier.AT_LEAST : Quantifier.PLAIN, number(rule));
  }
}
