package rollbook.internal.check;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;

/**
 * Lowers expressions. A faulty one is reported, and gives {@link Value#UNKNOWN}, which fits
 * anywhere.
 */
final class Values {
  private static final int MOST_ADVANTAGES = 8;

  private final Frame frame;
  final Names names;
  final Pools pools;
  final Readings readings;
  final FaceSets faces;
  private int depth;
  private int advantages;

  /** While a question is lowered: how the trial ended. */
  @Nullable Value outcome;

  Values(Frame frame) {
    this.frame = frame;
    this.names = new Names(frame);
    this.pools = new Pools(frame);
    this.readings = new Readings(frame);
    this.faces = new FaceSets(frame);
  }

  Value of(Expression expression) {
    if (depth++ == 0) {
      readings.startExpression();
    }
    try {
      return lower(expression);
    } catch (Refusal refusal) {
      frame.report(refusal.diagnostics());
      return Value.UNKNOWN;
    } finally {
      depth--;
    }
  }

  Expr number(Expression expression) {
    return of(expression).number(expression.span());
  }

  Expr whole(Expression expression) {
    if (expression instanceof Expression.Literal literal
        && literal.value().stripTrailingZeros().scale() > 0) {
      throw Refusal.at(
          "not-whole",
          literal.span(),
          "A whole number is needed here.",
          "Faces and counts are whole; divide the result instead.");
    }
    return of(expression).whole(expression.span());
  }

  Expr truth(Expression expression) {
    return truth(expression, of(expression), null);
  }

  /**
   * Takes a value as a truth.
   *
   * @param left what stands before the {@code or} that it follows, if any
   */
  private Expr truth(Expression expression, Value value, @Nullable Expression left) {
    if (!value.kind().isTruth() && !value.kind().isUnknown()) {
      frame.report(NotATruth.error(expression, value.kind(), left));
      return Core.ZERO;
    }
    return value.expr();
  }

  private Value lower(Expression e) {
    if (e instanceof Expression.Binary binary) {
      return binary(binary);
    } else if (e instanceof Expression.Literal literal) {
      return Value.number(Core.constant(Constants.fitting(literal), e.span()));
    } else if (e instanceof Name name) {
      return names.read(name);
    } else if (e instanceof Expression.Article) {
      return names.article(e.span());
    } else if (e instanceof Expression.Truth truth) {
      return Value.truth(truth.value() ? Core.ONE : Core.ZERO);
    } else if (e instanceof Expression.Word word) {
      long code = frame.lowering.words.code(word.text());
      return new Value(Kind.word(Set.of(code)), new Expr.Const(code), null);
    } else if (e instanceof Expression.TheRoll) {
      return names.theRoll(e.span());
    } else if (e instanceof Expression.TheOutcome) {
      return outcome(e.span());
    } else if (e instanceof Expression.EndedIn ended) {
      return endedIn(ended);
    } else if (e instanceof Expression.Dice dice) {
      return pools.dice(dice);
    } else if (e instanceof Expression.Join join) {
      return pools.join(join.parts(), e.span());
    } else if (e instanceof Phrase phrase) {
      return readings.of(phrase);
    } else if (e instanceof Expression.Call call) {
      return call(call);
    }
    return operation(e);
  }

  private Value operation(Expression e) {
    Span span = e.span();
    if (e instanceof Expression.Unary unary) {
      return switch (unary.kind()) {
        case NOT -> Value.truth(Core.not(truth(unary.operand())));
        case NEGATIVE -> Value.number(Core.unary(UnaryOp.NEGATE, number(unary.operand()), span));
        case ROUNDED_DOWN -> Value.number(Core.unary(UnaryOp.FLOOR, number(unary.operand()), span));
        case ROUNDED_UP -> Value.number(Core.unary(UnaryOp.CEIL, number(unary.operand()), span));
      };
    } else if (e instanceof Expression.Between between) {
      if (between.low() instanceof Expression.Literal low
          && between.high() instanceof Expression.Literal high
          && low.value().compareTo(high.value()) > 0) {
        throw Refusal.at(
            "backward-range",
            span,
            "Nothing lies between these ends, as the higher stands first.",
            "Write `between " + high.span().text() + " and " + low.span().text() + "`.");
      }
      Lets lets = new Lets(frame);
      Expr value = lets.shared(number(between.value()));
      return Value.truth(
          lets.around(
              Core.and(
                  Core.binary(BinaryOp.AT_LEAST, value, number(between.low()), span),
                  Core.binary(BinaryOp.AT_MOST, value, number(between.high()), span))));
    } else if (e instanceof Expression.Is is) {
      Expr shows = faces.test(of(is.value()), is.faces(), is.value().span());
      return Value.truth(is.negated() ? Core.not(shows) : shows);
    } else if (e instanceof Expression.Conditional choice) {
      return conditional(choice);
    }
    return advantage((Expression.Advantage) e);
  }

  private Value outcome(Span span) {
    if (outcome == null) {
      throw Refusal.at(
          "only-in-question",
          span,
          "`" + span.text() + "` can be read only in a question, since it ends the trial.",
          "Give the condition a name, `won = sum >= 7`, and use that name here; then end with `win"
              + " if won`.");
    }
    return outcome;
  }

  private Value endedIn(Expression.EndedIn ended) {
    Value how = outcome(ended.span());
    long code = frame.lowering.words.code(ended.outcome());
    if (!how.kind().isUnknown() && !how.contents().words().contains(code)) {
      throw Refusal.at(
          "no-such-outcome",
          ended.span(),
          "No trial of this game can end in `" + ended.outcome() + "`.",
          "Say when it does: `" + ended.outcome() + " if sum >= 7`.");
    }
    return Value.truth(Core.binary(BinaryOp.EQUAL, how.expr(), new Expr.Const(code), ended.span()));
  }

  private Value binary(Expression.Binary binary) {
    Expression left = binary.left();
    Expression right = binary.right();
    Span span = binary.span();
    return switch (binary.operator()) {
      case AND -> Value.truth(Core.and(truth(left), truth(right)));
      case OR -> Value.truth(Core.or(truth(left), truth(right, of(right), left)));
      case WITHOUT -> pools.without(left, right, span);
      case EQUAL, NOT_EQUAL -> equality(binary);
      case PLUS ->
          Value.number(
              frame.narrating
                  ? Core.binary(BinaryOp.ADD, number(left), number(right), span)
                  : Core.gathered(number(left), number(right), span, frame.lowering.limits));
      case POWER -> Value.number(Core.binary(BinaryOp.POWER, number(left), whole(right), span));
      default -> {
        BinaryOp op = op(binary.operator());
        Expr result = Core.binary(op, number(left), number(right), span);
        yield op.isComparison() ? Value.truth(result) : Value.number(result);
      }
    };
  }

  private static BinaryOp op(Operator operator) {
    return switch (operator) {
      case MINUS -> BinaryOp.SUBTRACT;
      case TIMES -> BinaryOp.MULTIPLY;
      case OVER -> BinaryOp.DIVIDE;
      default -> BinaryOp.valueOf(operator.name());
    };
  }

  private Value equality(Expression.Binary binary) {
    Value left = of(binary.left());
    if (left.kind().hasWords()
        && binary.right() instanceof Name side
        && CoinSide.of(side) != null
        && !names.isSet(side)) {
      throw Refusal.at(
          "type",
          binary.span(),
          "After `=`, a bare `" + side.text() + "` would be a count of coins.",
          "Write `" + binary.left().span().text() + " is " + side.text() + "`.");
    }
    Value right = of(binary.right());
    if (left.kind().isUnknown() || right.kind().isUnknown()) {
      return Value.truth(
          Core.binary(
              op(binary.operator()),
              left.plain(binary.left().span()),
              right.plain(binary.right().span()),
              binary.span()));
    }
    if (!left.kind().hasWords() || !right.kind().hasWords()) {
      return Value.truth(
          Core.binary(
              op(binary.operator()),
              left.number(binary.left().span()),
              right.number(binary.right().span()),
              binary.span()));
    }
    checkWord(binary.right(), left);
    checkWord(binary.left(), right);
    return Value.truth(
        Core.binary(
            op(binary.operator()),
            left.word(binary.left().span()),
            right.word(binary.right().span()),
            binary.span()));
  }

  private void checkWord(Expression side, Value other) {
    if (side instanceof Expression.Word word) {
      frame.lowering.words.requireSingle(other.contents().words(), word.span());
      frame.lowering.words.require(word.text(), other.contents().words(), word.span());
    }
  }

  private Value conditional(Expression.Conditional choice) {
    Expr condition = truth(choice.condition());
    Value then = of(choice.then());
    Value otherwise = of(choice.otherwise());
    Span span = choice.span();
    Kind kind = then.kind().or(otherwise.kind());
    if (kind.sort() == Kind.Sort.CLASH) {
      throw Refusal.at(
          "type",
          span,
          "One branch of this `if` is a word and the other a number.",
          "Make both words, or both numbers.");
    } else if (!kind.isPool()) {
      Expr chosen =
          Core.choose(
              condition,
              then.plain(choice.then().span()),
              otherwise.plain(choice.otherwise().span()));
      return kind.sort() == Kind.Sort.FRACTION
          ? Value.number(chosen)
          : new Value(kind, chosen, null);
    }
    Expr sum =
        kind.hasWords()
            ? Core.ZERO
            : Core.choose(condition, then.number(span), otherwise.number(span));
    return new Value(
        kind, sum, () -> Core.choose(condition, then.dice(span), otherwise.dice(span)));
  }

  private Value advantage(Expression.Advantage twice) {
    Span span = twice.span();
    if (advantages >= MOST_ADVANTAGES) {
      throw Refusal.at(
          "limit",
          span,
          "Advantage is taken on advantage more often than the limit of "
              + MOST_ADVANTAGES
              + " times.",
          "Write the best of many as `highest of 10d20`.");
    }
    advantages++;
    try {
      int before = frame.dicePlaces;
      Value first = of(twice.value());
      String text = twice.value().span().text();
      String words = twice.higher() ? " with advantage" : " with disadvantage";
      if (frame.dicePlaces == before && !first.kind().isUnknown()) {
        throw Refusal.at(
            "no-dice",
            span,
            "`" + text + "` rolls no dice: a name keeps its value.",
            "Put the words after the dice themselves: `d20" + words + "`.");
      } else if (frame.dicePlaces > before + 1
          && !twice.bracketed()
          && twice.value() instanceof Expression.Binary) {
        throw Refusal.at(
            "which-dice",
            span,
            "It is unclear which dice are rolled twice.",
            "For all of them, write `(" + text + ")" + words + "`.",
            "For one, put it in brackets: `(d20" + words + ") + d4`.");
      }
      Expr once = first.number(twice.value().span());
      if (first.expr() instanceof Expr.Dice die
          && Core.is(die.count(), 1)
          && first.contents().most() == 1) {
        return Value.pool(
            new Expr.Keep(
                new Expr.Dice(new Expr.Const(2), die.die(), span),
                twice.higher() ? End.HIGHEST : End.LOWEST,
                Core.ONE,
                false,
                span),
            first.contents());
      }
      Expr again = number(twice.value());
      frame.dicePlaces = before + 1;
      return Value.number(
          Core.binary(twice.higher() ? BinaryOp.MAX : BinaryOp.MIN, once, again, span));
    } finally {
      advantages--;
    }
  }

  private Value call(Expression.Call call) {
    String function = call.name().key();
    if (frame.lowering.outline.declared.containsKey(function)
        || !Expression.Call.BUILT_IN.contains(function)) {
      return frame.lowering.routines.call(call.name(), call.arguments(), call.span(), frame);
    }
    Constants.checkArguments(call);
    Expr result = number(call.arguments().get(0));
    for (Expression next : call.arguments().subList(1, call.arguments().size())) {
      result =
          Core.binary(
              function.equals("min") ? BinaryOp.MIN : BinaryOp.MAX,
              result,
              number(next),
              call.span());
    }
    return Value.number(
        call.arguments().size() > 1
            ? result
            : Core.unary(UnaryOp.valueOf(function.toUpperCase(Locale.ROOT)), result, call.span()));
  }
}
