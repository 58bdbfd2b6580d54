package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.answer.Story;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Refusal;

class NarratorTest {
  private static Story force(String text, String faces) {
    return Games.rules(text).roll(Map.of(), List.of(faces.split(",")));
  }

  private static List<String> rolls(Story story) {
    List<String> rolls = new ArrayList<>();
    for (Story.Step step : story.steps()) {
      if (step instanceof Story.Rolled rolled) {
        rolls.add(rolled.dice() + ": " + String.join(" ", rolled.faces()));
      }
    }
    return rolls;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x = 3d6ro1 + 0 | 1,4,1,2,1 | 7 | 3d6: 1 4 1; 2d6 again: 2 1",
        "x = 2d6rr1 + 0 | 1,1,1,3,5 | 8 | 2d6: 1 1; 2d6 again: 1 3; d6 again: 5",
        "x = highest of 2d6!! | 6,6,1,6,2 | 14 | 2d6: 6 6; 2d6 more: 1 6; d6 more: 2",
        "x = size of 2d6! | 6,2,6,1 | 4 | 2d6: 6 2; d6 more: 6; d6 more: 1",
        "x = 2d6min3 + 0 | 1,5 | 8 | 2d6: 1 5",
        "x = sum of [d4, 3, 2dF] | 4,-1,+1 | 7 | d4: 4; 2dF: -1 1",
        "die Stat = 4d6kh3; x = Stat + 0 | 6,1,5,4 | 15 | 4d6: 6 1 5 4; 1 Stat: 15",
        "flip 3 coins; x = count of heads | Heads, tails,heads | 2 | 3 coins: heads tails heads",
        "die A = \"s\" + \"a\", blank; x = count of \"s\" in 2 A | a+s,blank | 1 | 2 A: s + a"
            + " blank",
        "deck Bag = 1 to 3; draw 2 from Bag; x = sum | 3,1 | 4 | 2 from Bag: 3 1"
      })
  void facesAreUsedInTheOrderThatAPersonWouldRoll(
      String text, String faces, String x, String told) {
    Story story = force(text, faces);
    assertThat(String.join("; ", rolls(story))).isEqualTo(told);
    assertThat(story.ending()).containsEntry("x", x);
    assertThat(story.seed()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x = 3d6 | 1,2 | 2 faces are given, but the trial needs more: the next is a d6 on line 1.",
        "x = d6 | 1,2,3 | 3 faces are given, but the trial used only 1.",
        "x = 2d6 | 1,7 | Face 2 of those given is 7, but the d6 on line 1 cannot show that.",
        "x = d6 | 99999999999999999999 | cannot show that",
        "flip 1 coins | edge | cannot show that",
        "die Odd = 0, 2d6; x = Odd | 13 | cannot show that",
        "deck Bag = 1 to 3; draw 2 from Bag | 3,3 | Bag has no such card left"
      })
  void facesThatDoNotFitAreRefused(String text, String faces, String message) {
    assertThatThrownBy(() -> force(text, faces))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void aRolledStoryIsToldAgainByForcingItsDice() {
    Rules rules =
        Games.rules("roll 6d6; reroll 1s once; explode 6s; each 6 deals d4; win if damage > 3");
    for (long seed = 0; seed < 20; seed++) {
      Story story = rules.roll(Map.of(), seed);
      List<String> faces =
          story.steps().stream()
              .flatMap(
                  step ->
                      step instanceof Story.Rolled rolled ? rolled.faces().stream() : Stream.of())
              .toList();
      assertThat(rules.roll(Map.of(), faces))
          .isEqualTo(new Story(null, story.steps(), story.ending()));
    }
  }

  @Test
  void longStoriesAndLargePoolsAreCutShortAndSaySo() {
    Story story =
        Games.rules("roll 1000000d6\nrepeat 100000 times\nadd d6 to x\nend").roll(Map.of(), 1);
    assertThat(story.steps()).hasSize(601);
    assertThat(((Story.Rolled) story.steps().get(0)).faces())
        .hasSize(101)
        .endsWith("and 999,900 more");
    assertThat(((Story.Told) story.steps().get(500)).text()).contains("steps are left out");
  }
}
