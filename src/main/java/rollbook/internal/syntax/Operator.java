package rollbook.internal.syntax;

import java.util.Arrays;

/** An operator between two values. */
public enum Operator {
  OR("or", Level.OR),
  AND("and", Level.AND),
  EQUAL("=", Level.COMPARISON),
  NOT_EQUAL("!=", Level.COMPARISON),
  LESS("<", Level.COMPARISON),
  AT_MOST("<=", Level.COMPARISON),
  MORE(">", Level.COMPARISON),
  AT_LEAST(">=", Level.COMPARISON),
  PLUS("+", Level.SUM),
  MINUS("-", Level.SUM),
  WITHOUT("without", Level.SUM),
  TIMES("*", Level.PRODUCT),
  OVER("/", Level.PRODUCT),
  MOD("mod", Level.PRODUCT),
  POWER("^", Level.POWER);

  /** How tightly a form of expression binds, loosest first. */
  public enum Level {
    CONDITIONAL,
    OR,
    AND,
    NOT,
    COMPARISON,
    SUM,
    PRODUCT,
    NEGATIVE,
    POWER,
    PHRASE,
    ATOM;

    public Level tighter() {
      return values()[Arrays.binarySearch(values(), this) + 1];
    }

    public static Level of(Expression expression) {
      if (expression instanceof Expression.Binary binary) {
        return binary.operator().level;
      } else if (expression instanceof Expression.Unary unary) {
        return switch (unary.kind()) {
          case NOT -> NOT;
          case NEGATIVE -> NEGATIVE;
          case ROUNDED_DOWN, ROUNDED_UP -> PRODUCT;
        };
      } else if (expression instanceof Expression.Conditional) {
        return CONDITIONAL;
      } else if (expression instanceof Expression.Is || expression instanceof Expression.Between) {
        return COMPARISON;
      } else if (expression instanceof Expression.Advantage) {
        return SUM;
      } else if (expression instanceof Expression.Literal literal) {
        return literal.value().signum() < 0 ? NEGATIVE : ATOM;
      }
      return expression instanceof Expression.Name || expression instanceof Expression.Article
          ? ATOM
          : PHRASE;
    }
  }

  private final String symbol;
  private final Level level;

  Operator(String symbol, Level level) {
    this.symbol = symbol;
    this.level = level;
  }

  public String symbol() {
    return symbol;
  }

  public Level level() {
    return level;
  }
}
