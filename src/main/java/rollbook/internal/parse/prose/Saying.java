package rollbook.internal.parse.prose;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.tree.ParseTree;
import rollbook.internal.parse.generated.ProseParser.SayingContext;

/**
 * An event in the writer's own words.
 *
 * @param stems those of the words that matter, in their order
 * @param who the pronoun that it is said of; empty if there is none
 * @param denied whether the words deny what the stems say
 */
record Saying(List<String> stems, String who, boolean denied) {
  private static final Set<String> SMALL_WORDS =
      Set.of(
          "a",
          "an",
          "it",
          "its",
          "it's",
          "he",
          "she",
          "they",
          "them",
          "you",
          "i",
          "his",
          "her",
          "their",
          "is",
          "are",
          "was",
          "were",
          "be",
          "being",
          "will",
          "does",
          "do",
          "did",
          "has",
          "have",
          "to",
          "on",
          "in",
          "at",
          "of",
          "that",
          "this",
          "these",
          "there",
          "certain",
          "particular");
  private static final Set<String> NEGATIONS =
      Set.of("not", "no", "never", "doesn't", "don't", "isn't", "won't", "didn't");

  private static final Set<String> PRONOUNS = Set.of("he", "she", "you", "i");

  /** Stems without which the words are of a wider event: `very late`, `the first game`. */
  private static final String NARROWING = "very|too|first|second|third|last|final|again|.{4,}ly";

  static Saying of(List<SayingContext> parts) {
    List<String> stems = new ArrayList<>();
    String who = "";
    boolean denied = false;
    for (SayingContext part : parts) {
      for (ParseTree child : part.children) {
        String word = child.getText();
        denied ^= NEGATIONS.contains(word);
        who = who.isEmpty() && PRONOUNS.contains(word) ? word : who;
        if (!NEGATIONS.contains(word) && !SMALL_WORDS.contains(word)) {
          NoReading.unless(Character.isLetter(word.charAt(0)));
          stems.add(stem(word));
        }
      }
    }
    NoReading.unless(!stems.isEmpty());
    return new Saying(stems, who, denied);
  }

  static String stem(String word) {
    return word.length() < 4
        ? word
        : word.replaceFirst("('s|ing|ed|es|e|([^s])s)$", "$2").replaceFirst("(.)\\1$", "$1");
  }

  /** Whether these words could be meant for an event, if they name no other better. */
  boolean couldName(Saying event) {
    List<String> subjectless = stems.subList(1, stems.size());
    return event.stems.containsAll(stems)
        || (!event.who.isEmpty()
            && who.isEmpty()
            && !subjectless.isEmpty()
            && event.stems.containsAll(subjectless));
  }

  /** Whether they surely do: `Ann beats Tom` is not `Tom beats Ann`, nor `late` `very late`. */
  boolean names(Saying event) {
    int matched = 0;
    for (String stem : event.stems) {
      if (matched < stems.size() && stem.equals(stems.get(matched))) {
        matched++;
      } else if (stem.matches(NARROWING)) {
        return false;
      }
    }
    return matched == stems.size()
        && (who.isEmpty() || event.who.isEmpty() || who.equals(event.who));
  }
}
