package rollbook.internal.check.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A word, or a face with several. The order of the words makes no difference. */
public record WordFace(List<String> words) {
  public static final String BLANK = "blank";

  public static WordFace of(String word) {
    return new WordFace(List.of(word));
  }

  private List<String> sorted() {
    return words.size() == 1 ? words : words.stream().sorted().toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WordFace that && sorted().equals(that.sorted());
  }

  @Override
  public int hashCode() {
    return sorted().hashCode();
  }
}
