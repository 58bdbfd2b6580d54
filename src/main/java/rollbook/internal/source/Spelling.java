package rollbook.internal.source;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Did-you-mean. */
public final class Spelling {
  private Spelling() {}

  /** The first of the nearest candidates, if it is near enough to be what was meant. */
  public static Optional<String> nearest(String typed, Collection<String> candidates) {
    String lower = typed.toLowerCase(Locale.ROOT);
    int best = (lower.length() < 3 ? 0 : lower.length() < 6 ? 1 : 2) + 1;
    String nearest = null;
    for (String candidate : candidates) {
      if (best == 0
          || candidate.equals(typed)
          || Math.abs(candidate.length() - typed.length()) > 2) {
        continue;
      }
      int distance =
          new DamerauLevenshteinDistance(best - 1).apply(lower, candidate.toLowerCase(Locale.ROOT));
      if (distance >= 0 && distance < best) {
        best = distance;
        nearest = candidate;
      }
    }
    return Optional.ofNullable(nearest);
  }

  /** The fix to offer: the nearest candidate as a question, or else the given advice. */
  public static String didYouMean(String typed, Collection<String> candidates, String otherwise) {
    return nearest(typed, candidates).map(word -> "Did you mean `" + word + "`?").orElse(otherwise);
  }
}
