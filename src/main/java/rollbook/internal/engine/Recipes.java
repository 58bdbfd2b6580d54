package rollbook.internal.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Short rule files to start from, and the one that is nearest to a file that was refused. */
public final class Recipes {
  private static final String FOLDER = "recipes/";
  private static final String ENDING = ".dice";

  /** From here on a recipe's file is not shown: more words that lead to it, and its test. */
  private static final String HIDDEN = "\n# Found by:";

  /** Words that every problem has, or that say nothing of its kind. */
  private static final Set<String> COMMON =
      Set.of(
          "a",
          "an",
          "and",
          "are",
          "at",
          "be",
          "by",
          "chance",
          "expect",
          "find",
          "for",
          "found",
          "from",
          "has",
          "i",
          "if",
          "in",
          "is",
          "it",
          "mean",
          "more",
          "my",
          "of",
          "on",
          "or",
          "probability",
          "show",
          "that",
          "the",
          "then",
          "to",
          "what",
          "win",
          "with",
          "you");

  /** The errors that say no more than that the text was not understood. */
  private static final Set<String> UNHELPFUL = Set.of("syntax", "stray", "unknown-name", "trigger");

  /**
   * A recipe.
   *
   * @param name as {@code rollbook new --from} takes it
   * @param source its title as a comment, then its rules
   * @param words all those in its file
   */
  public record Recipe(String name, String title, Source source, Set<String> words) {}

  private Recipes() {}

  /** In the order of their names. */
  public static List<Recipe> all() {
    try {
      List<Recipe> all = new ArrayList<>();
      for (String file : Bundle.files().stream().sorted().toList()) {
        if (file.startsWith(FOLDER) && file.endsWith(ENDING)) {
          all.add(read(file));
        }
      }
      return all;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Optional<Recipe> find(String name) {
    return all().stream().filter(recipe -> recipe.name.equalsIgnoreCase(name)).findFirst();
  }

  private static Recipe read(String file) throws IOException {
    try (InputStream in = Objects.requireNonNull(Bundle.open(file))) {
      Source whole = Source.read(file.substring(FOLDER.length()), in, Limits.STANDARD);
      int hidden = whole.text().indexOf(HIDDEN);
      return new Recipe(
          whole.name().replace(ENDING, ""),
          Shipped.description(whole),
          Source.of(whole.name(), hidden < 0 ? whole.text() : whole.text().substring(0, hidden)),
          words(whole.text()));
    }
  }

  private static Set<String> words(String text) {
    Set<String> words =
        new TreeSet<>(Arrays.asList(text.toLowerCase(Locale.ROOT).split("[^a-z]+", -1)));
    words.removeIf(word -> word.length() < 2 || COMMON.contains(word));
    return words;
  }

  /** The recipe that shares most with a text, each word counting by how few recipes have it. */
  static Optional<Recipe> nearest(String text) {
    List<Recipe> all = all();
    Set<String> written = words(text);
    Recipe nearest = null;
    double best = 0;
    for (Recipe recipe : all) {
      double score = 0;
      for (String word : recipe.words) {
        if (written.contains(word)) {
          score +=
              Math.log(
                  all.size()
                      / (double) all.stream().filter(other -> other.words.contains(word)).count());
        }
      }
      if (score > best) {
        best = score;
        nearest = recipe;
      }
    }
    return Optional.ofNullable(nearest);
  }

  /** The refusal, with the nearest recipe below its first error that no edit mends. */
  static Refusal offeredIn(Refusal refusal, Source source) {
    List<Diagnostic> diagnostics = new ArrayList<>(refusal.diagnostics());
    for (int at = 0; at < diagnostics.size() && !refusal.whileRunning(); at++) {
      Diagnostic error = diagnostics.get(at);
      if (UNHELPFUL.contains(error.code())
          && error.remedies().stream()
              .allMatch(fix -> fix.edits().isEmpty() && !fix.advice().startsWith("Did you mean"))) {
        List<Fix> fixes = new ArrayList<>(error.remedies());
        nearest(source.text()).ifPresent(recipe -> fixes.add(Fix.advice(shown(recipe))));
        diagnostics.set(at, error.offering(fixes));
        return Refusal.of(diagnostics);
      }
    }
    return refusal;
  }

  private static String shown(Recipe recipe) {
    String text = recipe.source.text();
    return "The recipe `"
        + recipe.name
        + "` may be a place to start. "
        + recipe.title
        + ":"
        + text.substring(text.indexOf('\n')).stripTrailing();
  }
}
