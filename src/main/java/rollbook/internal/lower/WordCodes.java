package rollbook.internal.lower;

import java.util.LinkedHashMap;
import java.util.Map;
import rollbook.internal.check.types.WordFace;
import rollbook.internal.core.Words;

/**
 * Gives each word, and each face with several words, its code. Tables list words in the order of
 * their codes.
 */
final class WordCodes {
  private final Map<WordFace, Long> codes = new LinkedHashMap<>();

  long code(String word) {
    return code(WordFace.of(word));
  }

  long code(WordFace face) {
    return codes.computeIfAbsent(face, key -> Words.code(codes.size()));
  }

  Words table() {
    return new Words(codes.keySet().stream().map(WordFace::text).toList());
  }
}
