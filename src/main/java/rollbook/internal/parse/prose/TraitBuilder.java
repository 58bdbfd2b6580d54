package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.signed;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.spelled;
import static rollbook.internal.parse.prose.Sentences.unclear;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.BareTraitContext;
import rollbook.internal.parse.generated.ProseParser.FaceContext;
import rollbook.internal.parse.generated.ProseParser.FacesContext;
import rollbook.internal.parse.generated.ProseParser.LabelContext;
import rollbook.internal.parse.generated.ProseParser.NumberKindContext;
import rollbook.internal.parse.generated.ProseParser.OrderContext;
import rollbook.internal.parse.generated.ProseParser.QualifierContext;
import rollbook.internal.parse.generated.ProseParser.QualityContext;
import rollbook.internal.parse.generated.ProseParser.ReachContext;
import rollbook.internal.parse.generated.ProseParser.RelationContext;
import rollbook.internal.parse.generated.ProseParser.SignContext;
import rollbook.internal.parse.generated.ProseParser.TestedContext;
import rollbook.internal.parse.generated.ProseParser.TraitContext;
import rollbook.internal.parse.generated.ProseParser.TraitsContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;

/** Builds what ProseClaims.g4 says of one face or number. */
final class TraitBuilder {
  private final Discourse story;

  TraitBuilder(Discourse story) {
    this.story = story;
  }

  static Face combined(Face.Combined.Logic logic, List<Face> faces) {
    return new Face.Combined(
        logic, faces, faces.get(0).span().to(faces.get(faces.size() - 1).span()));
  }

  static Face any(List<Face> faces) {
    return faces.size() == 1 ? faces.get(0) : combined(Face.Combined.Logic.ANY, faces);
  }

  static Face not(Face face) {
    return combined(Face.Combined.Logic.NONE, List.of(face));
  }

  /** Each die counts once, even if it has several of the words. */
  static Match match(Face face) {
    return new Match(null, List.of(face), face.span());
  }

  static Expression count(Face face) {
    NoReading.unless(name(face) == null);
    return new Phrase.Count(match(face), null, face.span());
  }

  /** The name that a trait is, if it is only that. */
  static @Nullable Name name(Face face) {
    return face instanceof Face.Single single && single.value() instanceof Name name ? name : null;
  }

  List<Face> faces(FacesContext faces) {
    List<Face> all = new ArrayList<>();
    for (FaceContext face : faces.face()) {
      Span span = span(face);
      if (face.label() != null) {
        all.add(NoReading.ifNull(label(face.label())));
      } else {
        Literal number = literal(face.PLURAL() != null ? face.PLURAL() : face.NUMBER());
        all.add(
            face.getChildCount() == 1
                ? new Face.Single(number, span)
                : says(face, "less")
                    ? new Face.Range(null, number, span)
                    : new Face.Range(number, null, span));
      }
    }
    return all;
  }

  Face traits(TraitsContext rule) {
    List<Face> faces = new ArrayList<>();
    for (ParserRuleContext part : rule.getRuleContexts(ParserRuleContext.class)) {
      if (part instanceof TraitContext trait) {
        faces.add(trait(trait));
      } else if (part instanceof BareTraitContext bare) {
        faces.add(bare(bare));
      }
    }
    // In `x is 7 or hit`, the name could be a truth of its own.
    faces.stream().skip(1).forEach(face -> NoReading.unless(name(face) == null));
    if (rule.numberKind() != null || rule.qualifier() != null) {
      Face second =
          rule.numberKind() != null ? numberKind(rule.numberKind()) : qualifier(rule.qualifier());
      return combined(
          Face.Combined.Logic.ALL, List.of(faces.get(0), says(rule, "not") ? not(second) : second));
    }
    return says(rule, "neither") ? not(any(faces)) : any(faces);
  }

  Face trait(TraitContext rule) {
    return bare(rule.bareTrait());
  }

  Face bare(BareTraitContext rule) {
    Span span = span(rule);
    if (rule.formula() != null) {
      // Elsewhere `1-3` could be a range, and `5+1` a face and a number.
      NoReading.unless(
          rule.getStart().equals(rule.getStop())
              || rule.getParent().getParent() instanceof TestedContext);
      return new Face.Single(story.plain(span(rule.formula())), span);
    }
    List<Face> all = new ArrayList<>();
    if (rule.signed() != null || rule.PLURAL() != null) {
      all.add(
          reaching(
              rule.signed() != null ? signed(rule.signed()) : literal(rule.PLURAL()),
              rule.reach(),
              span));
    }
    rule.quality().forEach(quality -> Stream.ofNullable(quality(quality)).forEach(all::add));
    if (rule.label() != null) {
      all.add(NoReading.ifNull(label(rule.label())));
    }
    if (rule.noun() != null && rule.noun().WORD() != null) {
      Stream.ofNullable(word(last(rule.noun()), span(rule.noun()))).forEach(all::add);
    }
    if (rule.qualifier() != null) {
      all.add(qualifier(rule.qualifier()));
    }
    NoReading.unless(!all.isEmpty());
    return all.size() == 1 ? all.get(0) : combined(Face.Combined.Logic.ALL, all);
  }

  private static Face reaching(Literal number, @Nullable ReachContext reach, Span span) {
    if (reach == null) {
      return new Face.Single(number, span);
    } else if (reach.signed() != null) {
      return new Face.Range(number, signed(reach.signed()), span);
    }
    return says(reach, "less", "lower", "fewer", "below", "under")
        ? new Face.Range(null, number, span)
        : new Face.Range(number, null, span);
  }

  /** Null for a noun, which says nothing of the face. */
  @Nullable Face quality(QualityContext rule) {
    if (rule.label() != null) {
      return label(rule.label());
    } else if (rule.numberKind() == null) {
      return word("picture", span(rule));
    }
    boolean shape =
        says(rule.numberKind(), "square", "cube")
            && (story.word(last(rule)) != null || story.isNoun(last(rule)));
    return shape ? word(last(rule), span(rule)) : numberKind(rule.numberKind());
  }

  private @Nullable Face label(LabelContext label) {
    Span span = span(label);
    if (story.word(spelled(label)) == null
        && says(label, "vowel", "vowels", "consonant", "consonants")) {
      List<Face> letters =
          story.words().stream()
              .filter(
                  word ->
                      word.matches("[A-Za-z]")
                          && word.matches("(?i)[aeiou]") == last(label).startsWith("v"))
              .<Face>map(word -> new Face.Single(new Expression.Word(word, span), span))
              .toList();
      NoReading.unless(!letters.isEmpty());
      return any(letters);
    }
    boolean initial = label.LETTER() != null && story.word(spelled(label)) == null;
    return word(
        initial
            ? Map.of("H", "heads", "T", "tails").getOrDefault(spelled(label), "")
            : spelled(label),
        span);
  }

  private @Nullable Face word(String written, Span span) {
    String word = story.word(written);
    NoReading.unless(word != null || story.isNoun(written));
    return word == null ? null : new Face.Single(new Expression.Word(word, span), span);
  }

  private static Face numberKind(NumberKindContext rule) {
    Span span = span(rule);
    return switch (last(rule)) {
      case "even", "evens", "odd", "odds" -> new Face.Parity(last(rule).startsWith("e"), span);
      case "positive" -> new Face.Property(Face.Property.Kind.ABOVE, Literal.of(0, span), span);
      case "negative" -> new Face.Property(Face.Property.Kind.BELOW, Literal.of(0, span), span);
      case "square" -> new Face.Property(Face.Property.Kind.SQUARE, null, span);
      case "cube" -> new Face.Property(Face.Property.Kind.CUBE, null, span);
      default -> new Face.Property(Face.Property.Kind.PRIME, null, span);
    };
  }

  private Face qualifier(QualifierContext rule) {
    Span span = span(rule);
    if (rule.order() != null) {
      return compared(
          operator(rule.order()),
          rule.cash() != null ? story.money.amount(rule.cash()) : story.plain(span(rule.formula())),
          span);
    }
    Expression first = story.plain(span(rule.term(0)));
    if (!says(rule, "between")) {
      Face.Property.Kind kind =
          says(rule, "multiple", "multiples", "divisible")
              ? Face.Property.Kind.MULTIPLE
              : Face.Property.Kind.FACTOR;
      List<Face> each =
          Stream.concat(Stream.of(first), rule.NUMBER().stream().map(Sentences::literal))
              .<Face>map(number -> new Face.Property(kind, number, span))
              .toList();
      NoReading.unless(says(rule, "and") || !says(rule, "both"));
      return says(rule, "and") ? combined(Face.Combined.Logic.ALL, each) : any(each);
    } else if (!says(rule, "inclusive", "exclusive")) {
      throw unclear(
          span,
          "The two ends could count, or not.",
          "If they do, write `" + span.text() + " inclusive`.",
          "If not, write `" + span.text() + " exclusive`.");
    }
    Expression second = story.plain(span(rule.term(1)));
    return says(rule, "inclusive")
        ? new Face.Range(first, second, span)
        : combined(
            Face.Combined.Logic.ALL,
            List.of(compared(Operator.MORE, first, span), compared(Operator.LESS, second, span)));
  }

  private static Face compared(Operator operator, Expression number, Span span) {
    if (operator == Operator.MORE || operator == Operator.LESS) {
      return new Face.Property(
          operator == Operator.MORE ? Face.Property.Kind.ABOVE : Face.Property.Kind.BELOW,
          number,
          span);
    } else if (operator == Operator.AT_LEAST || operator == Operator.AT_MOST) {
      return operator == Operator.AT_LEAST
          ? new Face.Range(number, null, span)
          : new Face.Range(null, number, span);
    }
    return operator == Operator.EQUAL
        ? new Face.Single(number, span)
        : not(new Face.Single(number, span));
  }

  static boolean isUp(RelationContext relation) {
    return !says(relation, "less", "fewer", "lower", "smaller");
  }

  static Operator operator(OrderContext order) {
    if (order.sign() != null) {
      return operator(order.sign());
    } else if (says(order, "no")) {
      return isUp(order.relation()) ? Operator.AT_MOST : Operator.AT_LEAST;
    } else if (order.relation() == null && says(order, "exactly", "equal")) {
      return Operator.EQUAL;
    }
    boolean up =
        order.relation() != null ? isUp(order.relation()) : says(order, "least", "over", "above");
    return says(order, "at", "equal")
        ? (up ? Operator.AT_LEAST : Operator.AT_MOST)
        : up ? Operator.MORE : Operator.LESS;
  }

  static Operator operator(SignContext sign) {
    String symbol =
        first(sign)
            .replace("==", "=")
            .replace("\u2260", "!=")
            .replace("\u2264", "<=")
            .replace("\u2265", ">=");
    return Stream.of(Operator.values())
        .filter(operator -> operator.symbol().equals(symbol))
        .findFirst()
        .orElseThrow();
  }
}
