package rollbook.internal.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * Sentences that a variant names or adds. A sentence has its meaning only among the others of its
 * file, so it is found by its words, and is read only once it is in place.
 *
 * @param text from the first word to the last
 * @param origin where a user is sent to mend it
 */
record Passage(String text, Span origin) {
  static Passage of(String text, Span origin) {
    List<Span> sentences = RuleParser.sentences(Source.of(origin.source().name(), text));
    if (sentences.isEmpty()) {
      throw Refusal.at("variant", origin, "There is no statement here.");
    }
    Span all = whole(sentences);
    if (RuleParser.sentences(Source.of("", all.text() + "\nend")).size() == sentences.size()) {
      throw Refusal.at(
          "variant",
          origin,
          "`" + all.text() + "` is not finished, and would run on into the next line.",
          "Write the rest of it.");
    }
    return new Passage(all.text(), Patched.within(origin, text, all.start(), all.end()));
  }

  /** Each run of whole sentences that has these words, whatever its capitals and spacing. */
  List<Span> placesIn(Source game) {
    List<String> wanted = words(RuleParser.sentences(Source.of(game.name(), text)));
    List<Span> sentences = RuleParser.sentences(game);
    List<String> written = words(sentences);
    List<Span> places = new ArrayList<>();
    for (int at = 0; at + wanted.size() <= written.size(); at++) {
      if (written.subList(at, at + wanted.size()).equals(wanted)) {
        places.add(whole(sentences.subList(at, at + wanted.size())));
      }
    }
    return places;
  }

  private static List<String> words(List<Span> sentences) {
    return sentences.stream()
        .map(one -> one.text().toLowerCase(Locale.ROOT).replaceAll("\\s+", " "))
        .toList();
  }

  private static Span whole(List<Span> sentences) {
    Span first = sentences.get(0);
    return new Span(first.source(), first.start(), sentences.get(sentences.size() - 1).end());
  }
}
