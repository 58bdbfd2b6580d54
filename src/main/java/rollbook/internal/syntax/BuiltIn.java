package rollbook.internal.syntax;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Expression.Name;

/** The functions that need no definition. */
public enum BuiltIn {
  MIN("min"),
  MAX("max"),
  ABS("abs"),
  FLOOR("floor"),
  CEIL("ceil"),
  /** Of answers only, since a trial holds nothing but fractions. */
  SQRT("sqrt");

  private final String word;

  BuiltIn(String word) {
    this.word = word;
  }

  public String word() {
    return word;
  }

  public static @Nullable BuiltIn named(Name name) {
    return Arrays.stream(values())
        .filter(function -> function.word.equals(name.key()))
        .findFirst()
        .orElse(null);
  }
}
