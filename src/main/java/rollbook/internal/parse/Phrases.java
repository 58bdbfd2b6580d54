package rollbook.internal.parse;

import static rollbook.internal.parse.Nodes.first;
import static rollbook.internal.parse.Nodes.span;
import static rollbook.internal.parse.generated.RollbookLexer.ENDING;
import static rollbook.internal.parse.generated.RollbookLexer.OUTCOME;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.TRUTH;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.BoundedContext;
import rollbook.internal.parse.generated.RollbookParser.CallContext;
import rollbook.internal.parse.generated.RollbookParser.CountContext;
import rollbook.internal.parse.generated.RollbookParser.CountOfContext;
import rollbook.internal.parse.generated.RollbookParser.CountedContext;
import rollbook.internal.parse.generated.RollbookParser.CountingContext;
import rollbook.internal.parse.generated.RollbookParser.DiceContext;
import rollbook.internal.parse.generated.RollbookParser.ExtremeContext;
import rollbook.internal.parse.generated.RollbookParser.FaceContext;
import rollbook.internal.parse.generated.RollbookParser.FaceValueContext;
import rollbook.internal.parse.generated.RollbookParser.FacesContext;
import rollbook.internal.parse.generated.RollbookParser.InPoolContext;
import rollbook.internal.parse.generated.RollbookParser.JoinContext;
import rollbook.internal.parse.generated.RollbookParser.MatchContext;
import rollbook.internal.parse.generated.RollbookParser.OfPoolContext;
import rollbook.internal.parse.generated.RollbookParser.PhraseContext;
import rollbook.internal.parse.generated.RollbookParser.PlainDiceContext;
import rollbook.internal.parse.generated.RollbookParser.QuantifiedContext;
import rollbook.internal.parse.generated.RollbookParser.RankedContext;
import rollbook.internal.parse.generated.RollbookParser.ReadingContext;
import rollbook.internal.parse.generated.RollbookParser.StraightContext;
import rollbook.internal.parse.generated.RollbookParser.SumOfContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;

/** Builds phrases, dice and lists of faces. */
final class Phrases {
  private Phrases() {}

  static Expression of(PhraseContext phrase) {
    Span span = span(phrase);
    Lexeme first = first(phrase);
    if (phrase instanceof CountingContext counting) {
      return counting(counting);
    } else if (phrase instanceof BoundedContext bounded) {
      Quantifier quantifier =
          first.says("less than")
              ? Quantifier.FEWER_THAN
              : constant(Quantifier.class, first.word());
      Expression count = article(bounded.count());
      if (bounded.counted() != null) {
        return counted(quantifier, count, bounded.counted(), span);
      }
      Expression.Name side = Nodes.name(bounded.NAME());
      return new Phrase.Has(
          quantifier,
          count,
          new Match(null, List.of(new Face.Bare(side, false, side.span())), side.span()),
          pool(bounded.inPool()),
          span);
    } else if (phrase instanceof PlainDiceContext plain) {
      return dice(null, plain.dice(), span);
    } else if (phrase instanceof QuantifiedContext has) {
      return new Phrase.Has(
          constant(Quantifier.class, first.word()),
          null,
          match(has.match(), false),
          pool(has.inPool()),
          span);
    } else if (phrase instanceof CountOfContext count) {
      return new Phrase.Count(match(count.match(), false), pool(count.inPool()), span);
    } else if (phrase instanceof SumOfContext sum) {
      return new Phrase.SumOf(faces(sum.faces(), false), pool(sum.inPool()), span);
    } else if (phrase instanceof ReadingContext reading) {
      return new Phrase.Read(
          constant(Phrase.Read.What.class, first.word()), pool(reading.ofPool()), span);
    } else if (phrase instanceof RankedContext ranked) {
      return new Phrase.Ranked(
          Nodes.word(ranked.EXTREME()).equals("highest"),
          place(first),
          pool(ranked.ofPool()),
          span);
    } else if (phrase instanceof ExtremeContext extreme) {
      return extreme.count() == null
          ? new Phrase.Ranked(first.says("highest"), 1, pool(extreme.ofPool()), span)
          : new Phrase.Best(
              first.says("highest"), kept(first, extreme.count()), pool(extreme.ofPool()), span);
    } else if (phrase instanceof StraightContext straight) {
      return new Phrase.Straight(count(straight.count()), pool(straight.ofPool()), span);
    } else if (phrase instanceof CallContext call) {
      return new Expression.Call(Nodes.name(first), Expressions.list(call.expressions()), span);
    } else if (phrase instanceof JoinContext join) {
      return new Expression.Join(Expressions.list(join.expressions()), span);
    }
    return switch (first.getType()) {
      case STRING -> new Expression.Word(first.word(), span);
      case TRUTH -> new Expression.Truth(first.says("true"), span);
      case ENDING -> new Expression.EndedIn(first.word(), span);
      case OUTCOME -> new Expression.TheOutcome(span);
      default -> new Expression.TheRoll(span);
    };
  }

  /** The constant whose name is these words. */
  static <E extends Enum<E>> E constant(Class<E> type, String words) {
    return Enum.valueOf(type, words.toUpperCase(Locale.ROOT).replace(' ', '_'));
  }

  private static int place(Lexeme ordinal) {
    long place =
        Nodes.whole(
            ordinal.word().substring(0, ordinal.word().length() - 2), false, ordinal.span());
    if (place < 1) {
      throw Refusal.at(
          "place",
          ordinal.span(),
          "Places are counted from 1.",
          "Write `highest`, `2nd highest`, and so on.");
    }
    return (int) Math.min(place, Integer.MAX_VALUE);
  }

  private static Expression counting(CountingContext phrase) {
    Span span = span(phrase);
    if (phrase.getChildCount() == 1) {
      return count(phrase.count());
    }
    Expression count = article(phrase.count());
    if (phrase.dice() != null) {
      return dice(count, phrase.dice(), span);
    } else if (phrase.NAME() != null) {
      return new Phrase.Several(count, Nodes.name(phrase.NAME()), pool(phrase.inPool()), span);
    }
    Quantifier quantifier =
        phrase.OR_MORE() != null
            ? Quantifier.AT_LEAST
            : phrase.OR_LESS() != null ? Quantifier.AT_MOST : Quantifier.PLAIN;
    return counted(quantifier, count, phrase.counted(), span);
  }

  private static Expression counted(
      Quantifier quantifier, Expression count, CountedContext counted, Span span) {
    if (counted.match() != null) {
      return new Phrase.Has(
          quantifier,
          count,
          match(counted.match(), counted.OF() != null),
          pool(counted.inPool()),
          span);
    }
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

  static Expression count(CountContext count) {
    if (count.expression() != null) {
      return Expressions.of(count.expression());
    }
    return count.NAME() != null
        ? Nodes.name(count.NAME())
        : Nodes.literal(Nodes.word(count.NUMBER()), false, span(count));
  }

  /** The count after {@code highest} or {@code lowest}, which a bare "dice" may not be. */
  static Expression kept(Lexeme end, CountContext count) {
    if (first(count).says("die", "dice")) {
      throw Refusal.at(
          "described-dice",
          end.span().to(span(count)),
          "This could mean one die, or as many as a name `" + first(count).word() + "` says.",
          "For one, write `" + end.word() + "` alone; for several, `" + end.word() + " 2`.",
          "For the name, write `" + end.word() + " (" + first(count).word() + ")`.");
    }
    return count(count);
  }

  /** A count before what it counts, where {@code a} means one. */
  static Expression article(CountContext count) {
    return first(count).says("a", "an") ? new Expression.Article(span(count)) : count(count);
  }

  private static Expression dice(@Nullable Expression count, DiceContext dice, Span all) {
    String word = first(dice).word() + (dice.SUFFIXES() == null ? "" : Nodes.word(dice.SUFFIXES()));
    return DiceNotation.read(count, Expressions.optional(dice.expression()), word, span(dice), all);
  }

  static @Nullable Expression pool(@Nullable InPoolContext pool) {
    return pool == null ? null : of(pool.phrase());
  }

  private static @Nullable Expression pool(@Nullable OfPoolContext pool) {
    return pool == null ? null : of(pool.phrase());
  }

  static Match match(MatchContext match, boolean namesAllowed) {
    Span span = span(match);
    if (match.count() != null) {
      return new Match(count(match.count()), faces(match.faces(), match.OF() != null), span);
    } else if (match.GROUPS() != null) {
      Expression size =
          Expression.Literal.of(
              first(match).word().startsWith("pair") ? 2 : 3, first(match).span());
      return new Match(size, match.faces() == null ? List.of() : faces(match.faces(), false), span);
    }
    return new Match(null, faces(match.faces(), namesAllowed), span);
  }

  static List<Face> faces(FacesContext faces, boolean namesAllowed) {
    List<Face> list = new ArrayList<>();
    for (FaceContext face : faces.face()) {
      list.add(face(face, namesAllowed));
    }
    return List.copyOf(list);
  }

  private static Face face(FaceContext face, boolean namesAllowed) {
    Span span = span(face);
    if (face.PARITY() != null) {
      return new Face.Parity(first(face).word().startsWith("even"), span);
    } else if (face.FACE_NAME() != null) {
      return new Face.Bare(Nodes.name(face.FACE_NAME()), namesAllowed, span);
    }
    Expression value = value(face.faceValue(0));
    if (face.getChildCount() == 1) {
      return new Face.Single(value, span);
    } else if (face.FACE_TO() != null) {
      return new Face.Range(value, value(face.faceValue(1)), span);
    }
    return face.OR_MORE() != null
        ? new Face.Range(value, null, span)
        : new Face.Range(null, value, span);
  }

  private static Expression value(FaceValueContext value) {
    if (value.expression() != null) {
      return Expressions.of(value.expression());
    }
    String word = ((Lexeme) value.getStop()).word();
    return value.STRING() != null
        ? new Expression.Word(word, span(value))
        : Nodes.literal(word, value.FACE_MINUS() != null, span(value));
  }
}
