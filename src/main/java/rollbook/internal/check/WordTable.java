package rollbook.internal.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import rollbook.internal.core.Words;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;

/** Gives each word, and each face with several words, its code. */
final class WordTable {
  static final String BLANK = "blank";

  private final Map<List<String>, Long> codes = new HashMap<>();
  private final List<List<String>> faces = new ArrayList<>();

  long code(String word) {
    return code(List.of(word));
  }

  /** The order of the words on a face does not matter. */
  long code(List<String> face) {
    List<String> sorted = new ArrayList<>(face);
    Collections.sort(sorted);
    Long known = codes.putIfAbsent(sorted, Words.code(faces.size()));
    if (known == null) {
      faces.add(face);
    }
    return known == null ? Words.code(faces.size() - 1) : known;
  }

  List<String> face(long code) {
    return faces.get((int) (code - Words.code(0)));
  }

  /** Each word on those faces. */
  Set<String> on(Set<Long> faceCodes) {
    Set<String> words = new LinkedHashSet<>();
    for (long code : new TreeSet<>(faceCodes)) {
      words.addAll(face(code));
    }
    return words;
  }

  /** Refuses to treat as one word a face that may have several. */
  void requireSingle(Set<Long> faceCodes, Span span) {
    for (long code : faceCodes) {
      if (face(code).size() > 1) {
        throw Refusal.at(
            "type",
            span,
            "Some of these faces have several words, so they cannot be matched with one.",
            "Look for the word itself: `any \"" + face(code).get(0) + "\" in ...`.");
      }
    }
  }

  /** Refuses a word that none of the faces has. */
  void require(String word, Set<Long> faceCodes, Span span) {
    Set<String> words = on(faceCodes);
    if (!words.contains(word)) {
      String all =
          words.stream()
              .limit(12)
              .map(each -> "\"" + each + "\"")
              .collect(Collectors.joining(", "));
      String fix =
          Spelling.nearest(word, words)
              .map(near -> "Did you mean `\"" + near + "\"`?")
              .orElse(
                  words.isEmpty()
                      ? "Only numbers can come up here. Make dice with words with `die Coin ="
                          + " \"heads\", \"tails\"`."
                      : "What can come up is " + all + ".");
      throw Refusal.at("no-such-face", span, "\"" + word + "\" can never come up here.", fix);
    }
  }

  Words table() {
    List<String> texts = new ArrayList<>();
    for (List<String> face : faces) {
      texts.add(String.join(" + ", face));
    }
    return new Words(texts);
  }
}
