package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.PronounContext;
import rollbook.internal.parse.generated.ProseParser.WhoContext;
import rollbook.internal.parse.generated.ProseParser.WhoseContext;

/**
 * Who plays. A file has one roll and one side that wins, so words that tell its people apart have
 * no reading.
 */
final class People {
  private static final List<String> PRONOUNS = List.of("i", "we", "you", "he", "she");

  /** Those who roll or draw, by name or by pronoun. */
  private final Set<String> players = new HashSet<>();

  /** Those who are said to win, lose or pay. */
  private final Set<String> winners = new HashSet<>();

  /** `he` or `she` may be somebody who has a name. */
  private static long count(Set<String> words) {
    long named = words.stream().filter(word -> !PRONOUNS.contains(word)).count();
    return Math.max(named, Stream.of("he", "she").filter(words::contains).count())
        + (words.contains("i") || words.contains("we") ? 1 : 0)
        + (words.contains("you") ? 1 : 0);
  }

  boolean areSeveral() {
    return count(players) > 1;
  }

  void add(String name) {
    players.add(name);
  }

  boolean isNamed(String word) {
    return players.contains(word);
  }

  boolean isPerson(String word) {
    return isNamed(word) || word.equals("player");
  }

  /** Notes who does something. A word before a bare verb, as in `never roll`, is nobody. */
  void actor(@Nullable WhoContext who, boolean bareVerb) {
    if (who != null && !says(who, "they")) {
      NoReading.unless(
          who.pronoun() != null
              || (!bareVerb && !List.of("everyone", "everybody", "nobody").contains(last(who))));
      players.add(last(who));
    }
  }

  /** Notes who wins, loses or pays, who must be the same throughout. */
  void winner(String word) {
    Set<String> all = new HashSet<>(winners);
    if (!word.equals("player") && !word.equals("they")) {
      all.add(word);
    }
    NoReading.unless(count(all) < 2);
    winners.addAll(all);
  }

  /** Where several people play, `he` or `Amy's` could be only part of the roll. */
  void requireOne(ParserRuleContext rule) {
    List<WhoContext> named = within(rule, WhoContext.class);
    boolean personal =
        !named.isEmpty()
            || !within(rule, WhoseContext.class).isEmpty()
            || !within(rule, PronounContext.class).isEmpty();
    NoReading.unless(!areSeveral() || !personal);
    for (WhoContext who : named) {
      NoReading.unless(who.pronoun() != null || says(who, "they") || isPerson(last(who)));
    }
    for (WhoseContext whose : within(rule, WhoseContext.class)) {
      NoReading.unless(whose.OWNER() == null || isPerson(last(whose).replace("'s", "")));
    }
  }
}
