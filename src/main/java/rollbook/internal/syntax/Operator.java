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

  /** Whether it takes two numbers and gives one. */
  public boolean isArithmetic() {
    return level.compareTo(Level.SUM) >= 0 && this != WITHOUT;
  }

  public Level level() {
    return level;
  }
}
