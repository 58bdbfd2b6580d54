package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.joined;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.times;
import static rollbook.internal.parse.prose.Sentences.unless;
import static rollbook.internal.parse.prose.Sentences.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.AlikeContext;
import rollbook.internal.parse.generated.ProseParser.CountedContext;
import rollbook.internal.parse.generated.ProseParser.DoubledContext;
import rollbook.internal.parse.generated.ProseParser.InThatOrderContext;
import rollbook.internal.parse.generated.ProseParser.MeasuredContext;
import rollbook.internal.parse.generated.ProseParser.MoreThanContext;
import rollbook.internal.parse.generated.ProseParser.NeitherContext;
import rollbook.internal.parse.generated.ProseParser.OneOfEachContext;
import rollbook.internal.parse.generated.ProseParser.PairContext;
import rollbook.internal.parse.generated.ProseParser.PatternContext;
import rollbook.internal.parse.generated.ProseParser.PlacedAtContext;
import rollbook.internal.parse.generated.ProseParser.PlainContext;
import rollbook.internal.parse.generated.ProseParser.QualifiedContext;
import rollbook.internal.parse.generated.ProseParser.RepeatedContext;
import rollbook.internal.parse.generated.ProseParser.RunContext;
import rollbook.internal.parse.generated.ProseParser.SequenceContext;
import rollbook.internal.parse.generated.ProseParser.StepContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;

/**
 * Builds what somebody gets, in ProseClaims.g4: `two heads`, `a total of 8`, `red and then blue`.
 */
final class HaulBuilder extends ProseBuilder<Expression> {
  private static final int MOST_STEPS = 100;

  private final TraitBuilder traits;

  HaulBuilder(Discourse story) {
    super(story);
    traits = new TraitBuilder(story);
  }

  private Expression has(Quantifier quantifier, @Nullable Expression count, Face face, Span span) {
    return new AmountBuilder(story, face, span).has(quantifier, count);
  }

  /** One face by itself: an event, the result if one has been worked out, or else a die. */
  Expression got(Face face, Span span) {
    Name event = TraitBuilder.name(face);
    if (event != null) {
      return event;
    }
    return story.roll.combined && face.word() == null
        ? ClaimBuilder.is(new Name(Discourse.RESULT, span), false, face, span)
        : has(
            Quantifier.PLAIN,
            new Expression.Article(new Span(span.source(), span.start(), span.start())),
            face,
            span);
  }

  @Override
  public Expression visitPlain(PlainContext rule) {
    String text = span(rule).text();
    if (text.matches("[HT]{2,20}") && story.word(text) == null) {
      return inOrder(
          text.chars()
              .<Face>mapToObj(
                  side ->
                      new Face.Single(
                          new Expression.Word(side == 'H' ? "heads" : "tails", span(rule)),
                          span(rule)))
              .toList(),
          span(rule));
    }
    return got(traits.trait(rule.trait()), span(rule));
  }

  private List<Face> faces(List<StepContext> steps) {
    List<Face> faces = new ArrayList<>();
    for (StepContext step : steps) {
      long times = step.NUMBER() == null ? 1 : whole(number(step));
      NoReading.unless(times > 0 && times <= MOST_STEPS);
      LongStream.range(0, times).forEach(time -> faces.add(traits.trait(step.trait())));
    }
    return faces;
  }

  private Expression inOrder(List<Face> faces, Span span) {
    List<Expression> tests = new ArrayList<>();
    for (Face face : faces) {
      tests.add(
          ClaimBuilder.is(
              story.roll.place(tests.size() + 1, face.span()), false, face, face.span()));
    }
    return idiom(
        Idiom.Form.SIZED, span, Literal.of(tests.size(), span), joined(Operator.AND, tests));
  }

  @Override
  public Expression visitSequence(SequenceContext rule) {
    return inOrder(faces(rule.step()), span(rule));
  }

  @Override
  public Expression visitInThatOrder(InThatOrderContext rule) {
    return inOrder(faces(rule.step()), span(rule));
  }

  @Override
  public Expression visitRun(RunContext rule) {
    Expression run =
        new Idiom(
            Idiom.Form.RUN,
            List.of(new Expression.TheRoll(span(rule))),
            List.of(traits.trait(rule.trait())),
            span(rule));
    return new Expression.Binary(
        Operator.AT_LEAST, run, Objects.requireNonNull(number(rule)), span(rule));
  }

  @Override
  public Expression visitMeasured(MeasuredContext rule) {
    return ClaimBuilder.is(
        new ValueBuilder(story).visit(rule.measure()),
        false,
        traits.traits(rule.traits()),
        span(rule));
  }

  @Override
  public Expression visitQualified(QualifiedContext rule) {
    return ClaimBuilder.is(
        new ValueBuilder(story).visit(rule.measure()),
        false,
        NoReading.ifNull(traits.quality(rule.quality())),
        span(rule));
  }

  private static Expression ofTwo(Expression claim, Span span) {
    return idiom(Idiom.Form.SIZED, span, Literal.of(2, span), claim);
  }

  private static Expression same(String kind, Span span) {
    return idiom(Idiom.Form.SAME, span, new Expression.Word(kind, span));
  }

  @Override
  public Expression visitDoubled(DoubledContext rule) {
    Span span = span(rule);
    TerminalNode face = rule.NUMBER() != null ? rule.NUMBER() : rule.PLURAL();
    return ofTwo(
        face == null
            ? same("", span)
            : has(Quantifier.ALL, null, new Face.Single(literal(face), span), span),
        span);
  }

  @Override
  public Expression visitPair(PairContext rule) {
    Span span = span(rule);
    Face face =
        rule.trait() == null || story.isNoun(span(rule.trait()).text())
            ? null
            : traits.trait(rule.trait());
    Expression pair = same("rank", span);
    return ofTwo(
        face == null ? pair : binary(Operator.AND, pair, has(Quantifier.ALL, null, face, span)),
        span);
  }

  @Override
  public Expression visitPattern(PatternContext rule) {
    Span span = span(rule);
    if (rule.NUMBER() == null) {
      return new Phrase.Read(Phrase.Read.What.FULL_HOUSE, null, span);
    }
    return idiom(Idiom.Form.SIZED, span, literal(rule.NUMBER()), same("rank", span));
  }

  @Override
  public Expression visitAlike(AlikeContext rule) {
    rule.noun().forEach(story::requireNoun);
    Expression claim =
        ValueBuilder.sized(
            rule,
            ClaimBuilder.alike(
                rule.sameness(),
                rule.both() != null || rule.NUMBER() != null || rule.everyTime() != null));
    return rule.everyTime() == null ? claim : ValueBuilder.sized(rule.everyTime(), claim);
  }

  @Override
  public Expression visitMoreThan(MoreThanContext rule) {
    return binary(
        says(rule, "more") ? Operator.MORE : Operator.LESS,
        TraitBuilder.count(traits.trait(rule.trait(0))),
        TraitBuilder.count(traits.trait(rule.trait(1))));
  }

  @Override
  public Expression visitOneOfEach(OneOfEachContext rule) {
    story.requireNoun(rule.noun());
    NoReading.unless(rule.NUMBER() == null || literal(rule.NUMBER()).is(1));
    return idiom(Idiom.Form.ONE_OF_EACH, span(rule));
  }

  @Override
  public Expression visitNeither(NeitherContext rule) {
    return unless(
        true,
        joined(
            Operator.OR,
            rule.trait().stream().map(trait -> got(traits.trait(trait), span(trait))).toList()));
  }

  @Override
  public Expression visitCounted(CountedContext rule) {
    return new AmountBuilder(story, counted(rule), span(rule)).visit(rule.amount());
  }

  /** The faces that are counted. */
  Face counted(CountedContext rule) {
    List<Face> faces = new ArrayList<>(List.of(traits.trait(rule.trait())));
    rule.bareTrait().forEach(more -> faces.add(traits.bare(more)));
    NoReading.unless(
        !ClaimBuilder.isNegated(rule.link())
            && faces.stream().skip(1).allMatch(face -> TraitBuilder.name(face) == null));
    return TraitBuilder.any(faces);
  }

  @Override
  public Expression visitPlacedAt(PlacedAtContext rule) {
    Expression die =
        rule.single() != null
            ? new ValueBuilder(story).visit(rule.single())
            : story.roll.place(ValueBuilder.place(rule.ordinal()), span(rule));
    return ClaimBuilder.is(die, false, traits.trait(rule.trait()), span(rule));
  }

  @Override
  public Expression visitRepeated(RepeatedContext rule) {
    Face face = traits.trait(rule.trait());
    if (rule.everyTime() != null) {
      return ValueBuilder.sized(rule.everyTime(), has(Quantifier.ALL, null, face, span(rule)));
    }
    return has(
        rule.bound() == null ? Quantifier.PLAIN : AmountBuilder.quantifier(rule.bound()),
        times(rule.times()),
        face,
        span(rule));
  }
}
