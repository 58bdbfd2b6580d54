package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words of the built-in coin, which may be written bare. */
public final class CoinSide {
  public static final List<String> WORDS = List.of("heads", "tails");

  private CoinSide() {}

  /** The word that a name such as {@code head} spells, or null. */
  public static @Nullable String of(Expression.Name name) {
    String plural = name.key().endsWith("s") ? name.key() : name.key() + "s";
    return WORDS.contains(plural) ? plural : null;
  }
}
