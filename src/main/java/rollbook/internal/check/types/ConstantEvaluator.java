package rollbook.internal.check.types;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.core.Ratio;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.BuiltIn;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator;

/** Works out arithmetic on inputs and literals, whose numbers may be of any size. */
public final class ConstantEvaluator {
  private static final int MOST_BITS = 100_000;

  private final FileSymbols file;
  private final Map<String, InputValue> inputs = new HashMap<>();

  /** So that asking about each part of a long sum takes linear time. */
  private final IdentityHashMap<Expression, Optional<BigFraction>> known = new IdentityHashMap<>();

  ConstantEvaluator(FileSymbols file, Map<String, InputValue> inputs) {
    this.file = file;
    inputs.forEach((name, value) -> this.inputs.put(name.toLowerCase(Locale.ROOT), value));
  }

  /** An input's value; null if the name is no input where it stands. */
  public @Nullable InputValue input(Name name) {
    Declaration.InputLine input = file.input(name);
    return input == null ? null : inputs.getOrDefault(name.key(), input.standard());
  }

  private static BigFraction of(Literal literal) {
    BigDecimal value = literal.value();
    return value.scale() <= 0
        ? BigFraction.of(value.toBigInteger())
        : BigFraction.of(value.unscaledValue(), BigInteger.TEN.pow(value.scale()));
  }

  /** A literal as a trial holds it. */
  public static Ratio fitting(Literal literal) {
    try {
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

  /**
   * The value, with a positive denominator; refuses anything but arithmetic on numbers and inputs.
   */
  public BigFraction value(Expression expression) {
    try {
      BigFraction value = compute(expression, this::value, this::input);
      if (value != null) {
        return value;
      }
    } catch (ArithmeticException e) {
      throw Refusal.at("division-by-zero", expression.span(), "This divides by zero.");
    }
    String advice = "Use numbers and inputs, with `+ - * / ^`, as in `1 / 6^dice`.";
    throw Refusal.at(
        "not-constant",
        expression.span(),
        "Only arithmetic on numbers and inputs can stand here.",
        expression instanceof Name name
            ? Spelling.didYouMean(name.text(), file.inputNames(), advice)
            : advice);
  }

  /** The value of an expression in a trial or a definition, if it is a whole constant. */
  public @Nullable Long wholeOrNull(Expression expression, NameScope scope) {
    BigFraction value = valueOrNull(expression, scope);
    return value == null
            || !value.getDenominator().equals(BigInteger.ONE)
            || bits(value) >= Long.SIZE
        ? null
        : value.longValue();
  }

  private @Nullable BigFraction valueOrNull(Expression expression, NameScope scope) {
    Optional<BigFraction> value = known.get(expression);
    if (value == null) {
      try {
        value =
            Optional.ofNullable(
                compute(
                    expression,
                    part -> valueOrNull(part, scope),
                    name -> scope.variable(name) == null ? input(name) : null));
      } catch (Refusal | ArithmeticException e) {
        value = Optional.empty();
      }
      known.put(expression, value);
    }
    return value.orElse(null);
  }

  private static long bits(BigFraction value) {
    return Math.max(
        value.getNumerator().abs().bitLength(), value.getDenominator().abs().bitLength());
  }

  private static Refusal tooLarge(Span span) {
    return Refusal.at(
        "limit", span, "This number is too large: the limit here is about 30,000 digits.");
  }

  /** Null for a form that is not arithmetic, or that has such a part. */
  private @Nullable BigFraction compute(
      Expression e,
      Function<Expression, @Nullable BigFraction> part,
      Function<Name, @Nullable InputValue> names) {
    BigFraction value = null;
    if (e instanceof Name name) {
      InputValue input = names.apply(name);
      value = input == null ? null : input.number();
    } else if (e instanceof Literal literal) {
      value = of(literal);
    } else if (e instanceof Expression.Unary unary && unary.kind() != Expression.Unary.Kind.NOT) {
      BigFraction operand = part.apply(unary.operand());
      value =
          operand == null
              ? null
              : unary.kind() == Expression.Unary.Kind.NEGATIVE
                  ? operand.negate()
                  : rounded(operand, unary.kind() == Expression.Unary.Kind.ROUNDED_UP);
    } else if (e instanceof Expression.Binary binary && binary.operator().isArithmetic()) {
      BigFraction left = part.apply(binary.left());
      BigFraction right = left == null ? null : part.apply(binary.right());
      value =
          left == null || right == null ? null : binary(binary.operator(), left, right, e.span());
    } else if (e instanceof Expression.Call call && file.declared(call.name()) == null) {
      value = call(call, part);
    }
    if (value != null && bits(value) > MOST_BITS) {
      throw tooLarge(e.span());
    }
    return value == null || value.getDenominator().signum() > 0
        ? value
        : BigFraction.of(value.getNumerator().negate(), value.getDenominator().negate());
  }

  private static @Nullable BigFraction call(
      Expression.Call call, Function<Expression, @Nullable BigFraction> part) {
    BuiltIn function = BuiltIn.named(call.name());
    if (function == null) {
      return null;
    }
    CallChecker.checkArguments(call, function);
    List<BigFraction> values =
        call.arguments().stream().map(part).filter(Objects::nonNull).toList();
    Comparator<BigFraction> order = (one, other) -> one.subtract(other).signum();
    return values.size() < call.arguments().size()
        ? null
        : switch (function) {
          case MIN -> Collections.min(values, order);
          case MAX -> Collections.max(values, order);
          case SQRT -> null;
          case ABS -> values.get(0).abs();
          case FLOOR, CEIL -> rounded(values.get(0), function == BuiltIn.CEIL);
        };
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
      case POWER -> {
        if (!right.getDenominator().equals(BigInteger.ONE)) {
          throw Refusal.at("not-whole", span, "The number after `^` must be whole.");
        } else if (bits(right) >= Integer.SIZE - 1
            || Math.abs(right.longValue()) * (bits(left) - 1) > MOST_BITS) {
          throw tooLarge(span);
        }
        yield left.pow(right.intValue());
      }
      case OR, AND, EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST, WITHOUT ->
          throw new IllegalArgumentException(operator + " is not arithmetic");
    };
  }
}
