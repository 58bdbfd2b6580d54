package rollbook.internal.parse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import rollbook.internal.source.Source;

class HighlightsTest {
  private static List<String> marked(String text) {
    return Highlights.of(Source.of("test", text)).stream()
        .map(mark -> mark.style() + " " + text.substring(mark.start(), mark.end()))
        .toList();
  }

  @Test
  void tellsEachKindOfWord() {
    assertThat(marked("roll dice d6 # \"six\"\nsay \"#1\""))
        .containsExactly(
            "KEYWORD roll",
            "NAME dice",
            "DICE d6",
            "COMMENT # \"six\"",
            "KEYWORD say",
            "TEXT \"#1\"");
  }

  @Test
  void aWordIsAKeywordOnlyWhereItActsAsOne() {
    assertThat(marked("count = count of 6s; show mean of count"))
        .containsExactly(
            "NAME count",
            "KEYWORD count",
            "KEYWORD of",
            "NUMBER 6s",
            "KEYWORD show",
            "KEYWORD mean",
            "KEYWORD of",
            "NAME count");
  }

  @Test
  void offsetsCountUtf16Units() {
    assertThat(marked("game \"🎲\" # 🎲\nx = two"))
        .containsExactly("KEYWORD game", "TEXT \"🎲\"", "COMMENT # 🎲", "NAME x", "NUMBER two");
  }

  @Test
  void anyJumbleGetsMarksInOrder() {
    List<String> parts = new ArrayList<>(Vocabulary.phrases());
    for (int i = 0; i < 6; i++) {
      parts.addAll(
          List.of("(", ")", "[", "\"", "#", "\n", "d", "3d6!", "5+", ",", "=", "x", "2", "🎲"));
    }
    Random random = new Random(8);
    for (int round = 0; round < 3000; round++) {
      StringJoiner text = new StringJoiner(" ");
      random.ints(random.nextInt(12), 0, parts.size()).forEach(at -> text.add(parts.get(at)));
      int done = 0;
      for (Highlights.Mark mark : Highlights.of(Source.of("test", text.toString()))) {
        assertThat(mark.start()).as(text.toString()).isBetween(done, mark.end() - 1);
        done = mark.end();
      }
      assertThat(done).isLessThanOrEqualTo(text.length());
    }
  }
}
