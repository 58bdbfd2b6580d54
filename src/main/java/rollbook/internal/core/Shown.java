package rollbook.internal.core;

/** A value that reaches the user, with what is needed to show it. */
public record Shown(String label, Expr value, Style style) {
  /** What a whole number, or each face of a pool, stands for. Fractions are numbers. */
  public enum Style {
    NUMBER,
    TRUTH,
    WORD
  }
}
