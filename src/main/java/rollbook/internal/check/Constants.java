package rollbook.internal.check;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.core.Ratio;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Operator;

/** Works out arithmetic on inputs and literals, whose numbers may be of any size. */
final class Constants {
  private static final int MOST_BITS = 100_000;

  private final Lowering lowering;

  Constants(Lowering lowering) {
    this.lowering = lowering;
  }

  static BigFraction of(Literal literal) {
    BigDecimal value = literal.value();
    return value.scale() <= 0
        ? BigFraction.of(value.toBigInteger())
        : BigFraction.of(value.unscaledValue(), BigInteger.TEN.pow(value.scale()));
  }

  /** A literal as a trial holds it. */
  static Ratio fitting(Literal literal) {
    try {
      if (literal.value().scale() <= 0) {
        return Ratio.of(literal.value().longValueExact());
      }
      BigFraction value = of(literal);
      return new Ratio(
          value.getNumerator().longValueExact(), value.getDenominator().longValueExact());
    } catch (ArithmeticException e) {
      throw Refusal.at(
          "limit",
          literal.span(),
          "This number is too large, or has too many decimals: in a trial the limit is "
              + Limits.grouped(Long.MAX_VALUE)
              + ", also for each part of a fraction.");
    }
  }

  /** Refuses a call of a built-in function with the wrong number of values. */
  static void checkArguments(Expression.Call call) {
    String function = call.name().key();
    boolean extreme = function.equals("min") || function.equals("max");
    if (extreme && call.arguments().size() < 2) {
      throw Refusal.at(
          "arguments",
          call.span(),
          "`" + function + "` picks among two or more values.",
          "For one die of a pool, write `"
              + (function.equals("max") ? "highest" : "lowest")
              + " of 3d6`.");
    } else if (!extreme && call.arguments().size() != 1) {
      throw Refusal.at(
          "arguments",
          call.span(),
          "`" + function + "` takes one value.",
          "Write `" + function + "(x)`.");
    }
  }

  /** The value, with a positive denominator. */
  BigFraction value(Expression expression) {
    try {
      BigFraction value = compute(expression);
      if (bits(value) > MOST_BITS) {
        throw tooLarge(expression.span());
      }
      return value.getDenominator().signum() > 0
          ? value
          : BigFraction.of(value.getNumerator().negate(), value.getDenominator().negate());
    } catch (ArithmeticException e) {
      throw Refusal.at("division-by-zero", expression.span(), "This divides by zero.");
    }
  }

  private static long bits(BigFraction value) {
    return Math.max(
        value.getNumerator().abs().bitLength(), value.getDenominator().abs().bitLength());
  }

  private static Refusal tooLarge(Span span) {
    return Refusal.at(
        "limit", span, "This number is too large: the limit here is about 30,000 digits.");
  }

  private BigFraction compute(Expression e) {
    Long input = e instanceof Expression.Name name ? lowering.input(name) : null;
    if (input != null) {
      return BigFraction.of(input);
    } else if (e instanceof Literal literal) {
      return of(literal);
    } else if (e instanceof Expression.Unary unary && unary.kind() != Expression.Unary.Kind.NOT) {
      BigFraction operand = value(unary.operand());
      return unary.kind() == Expression.Unary.Kind.NEGATIVE
          ? operand.negate()
          : rounded(operand, unary.kind() == Expression.Unary.Kind.ROUNDED_UP);
    } else if (e instanceof Expression.Binary binary
        && binary.operator().level().compareTo(Operator.Level.SUM) >= 0
        && binary.operator() != Operator.WITHOUT) {
      return binary(binary.operator(), value(binary.left()), value(binary.right()), e.span());
    } else if (e instanceof Expression.Call call
        && Expression.Call.BUILT_IN.contains(call.name().key())
        && !lowering.outline.declared.containsKey(call.name().key())) {
      return call(call);
    }
    String advice = "Use numbers and inputs, with `+ - * / ^`, as in `1 / 6^dice`.";
    List<String> inputs =
        lowering.outline.inputs.values().stream().map(line -> line.name().text()).toList();
    throw Refusal.at(
        "not-constant",
        e.span(),
        "Only arithmetic on numbers and inputs can stand here.",
        e instanceof Expression.Name name
            ? Spelling.didYouMean(name.text(), inputs, advice)
            : advice);
  }

  private BigFraction call(Expression.Call call) {
    checkArguments(call);
    String function = call.name().key();
    BigFraction result = value(call.arguments().get(0));
    for (Expression argument : call.arguments().subList(1, call.arguments().size())) {
      BigFraction next = value(argument);
      result = (next.subtract(result).signum() > 0) == function.equals("max") ? next : result;
    }
    return function.equals("abs")
        ? result.abs()
        : call.arguments().size() == 1 ? rounded(result, function.equals("ceil")) : result;
  }

  private static BigFraction rounded(BigFraction value, boolean up) {
    return BigFraction.of(
        value.bigDecimalValue(0, up ? RoundingMode.CEILING : RoundingMode.FLOOR).toBigInteger());
  }

  private static BigFraction binary(
      Operator operator, BigFraction left, BigFraction right, Span span) {
    return switch (operator) {
      case PLUS -> left.add(right);
      case MINUS -> left.subtract(right);
      case TIMES -> left.multiply(right);
      case OVER -> left.divide(right);
      case MOD -> left.subtract(right.multiply(rounded(left.divide(right), false)));
      default -> {
        if (!right.getDenominator().equals(BigInteger.ONE)) {
          throw Refusal.at("not-whole", span, "The number after `^` must be whole.");
        } else if (bits(right) >= Integer.SIZE - 1
            || Math.abs(right.longValue()) * (bits(left) - 1) > MOST_BITS) {
          throw tooLarge(span);
        }
        yield left.pow(right.intValue());
      }
    };
  }
}
