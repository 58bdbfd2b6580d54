package rollbook.internal.check.types;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A word, or a face with several. The order of the words makes no difference.
 *
 * @param number the 2 of {@code 2 + "again"}; null for a face with words alone
 */
public record WordFace(List<String> words, @Nullable Long number) {
  public static final String BLANK = "blank";

  public WordFace(List<String> words) {
    this(words, null);
  }

  public static WordFace of(String word) {
    return new WordFace(List.of(word));
  }

  /** As tables show it: 2 + again. */
  public String text() {
    return (number == null ? "" : number + " + ") + String.join(" + ", words);
  }

  private List<String> sorted() {
    return words.size() == 1 ? words : words.stream().sorted().toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WordFace that
        && sorted().equals(that.sorted())
        && Objects.equals(number, that.number);
  }

  @Override
  public int hashCode() {
    return 31 * sorted().hashCode() + Objects.hashCode(number);
  }
}
