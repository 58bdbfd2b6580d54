package rollbook.internal.syntax;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Matches a word with its plural, and with its other spelling across the Atlantic. */
public final class Inflection {
  private Inflection() {}

  public static String plural(String word) {
    return word.matches(".*[^aeiou]y")
        ? word.substring(0, word.length() - 1) + "ies"
        : word.matches(".*(s|x|z|ch|sh)") ? word + "es" : word + "s";
  }

  private static String key(String word) {
    return word.toLowerCase(Locale.ROOT)
        .replace("gray", "grey")
        .replace("color", "colour")
        .replace("flavor", "flavour");
  }

  /** Capitals make no difference. */
  public static boolean same(String one, String other) {
    String first = key(one);
    String second = key(other);
    return first.equals(second) || isPlural(first, second) || isPlural(second, first);
  }

  private static boolean isPlural(String many, String one) {
    return many.equals(plural(one))
        || many.equals(one + "s")
        || (one.endsWith("o") && many.equals(one + "es"));
  }

  /**
   * The word that is spelled just so, or else the only one that is the same; null if there is none.
   */
  public static @Nullable String among(String written, Collection<String> words) {
    if (words.contains(written)) {
      return written;
    }
    List<String> same = words.stream().filter(word -> same(word, written)).toList();
    return same.size() == 1 ? same.get(0) : null;
  }
}
