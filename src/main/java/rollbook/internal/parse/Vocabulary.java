package rollbook.internal.parse;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;

/** The words and phrases of the language, for did-you-mean and for editors. */
public final class Vocabulary {
  private static final List<String> PHRASES =
      List.of(
          "sum",
          "total",
          "highest",
          "lowest",
          "2nd highest",
          "size",
          "count of",
          "number of",
          "largest set",
          "longest straight",
          "most common",
          "the roll",
          "distinct faces",
          "at least",
          "at most",
          "exactly",
          "more than",
          "fewer than",
          "less than",
          "or more",
          "or less",
          "of a kind",
          "straight of",
          "full house",
          "pairs of",
          "pair of",
          "triples of",
          "sets of",
          "even",
          "odd",
          "evens",
          "odds",
          "between",
          "with advantage",
          "with disadvantage",
          "rounded down",
          "rounded up",
          "all but",
          "once",
          "until none",
          "up to",
          "into the same die",
          "weight",
          "blank",
          "asks",
          "rolling",
          "gives",
          "rolls",
          "to be",
          "dice",
          "coins",
          "heads",
          "tails",
          "ones",
          "twos",
          "threes",
          "fours",
          "fives",
          "sixes");

  private Vocabulary() {}

  /** What an editor may offer to complete. */
  public static List<String> phrases() {
    Set<String> phrases = new LinkedHashSet<>(Tagger.VERBS);
    phrases.addAll(Tagger.starterWords());
    phrases.addAll(Scanner.reservedWords());
    for (Query.Kind kind : Query.Kind.values()) {
      phrases.add(kind.words());
    }
    phrases.addAll(PHRASES);
    phrases.addAll(PhraseTagger.questionWords());
    phrases.addAll(Expression.Call.BUILT_IN);
    return List.copyOf(phrases);
  }

  /** Each word of those phrases. */
  static Set<String> keywords() {
    Set<String> words = new LinkedHashSet<>();
    for (String phrase : phrases()) {
      words.addAll(Arrays.asList(phrase.split(" ", -1)));
    }
    return words;
  }
}
