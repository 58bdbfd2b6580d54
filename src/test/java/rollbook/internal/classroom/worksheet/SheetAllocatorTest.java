package rollbook.internal.classroom.worksheet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.classroom.Classes;

class SheetAllocatorTest {
  private static List<String> drawn(String yaml) {
    return Classes.load(yaml).sheets().stream()
        .map(sheet -> sheet.inputs().get("dice") + "/" + sheet.inputs().get("health"))
        .toList();
  }

  /**
   * These come from the documented derivation, worked apart from the program. They never change.
   */
  @Test
  void aSeedGivesTheSameSheetsInEveryRelease() {
    assertThat(drawn(Classes.KOFFING + "students: [Ada Lovelace, Zoë Strauß, 李雷, O’Neil]"))
        .containsExactly("8/4", "12/2", "6/3", "8/5");
    assertThat(drawn(Classes.KOFFING + "students: 3")).containsExactly("10/5", "12/3", "11/4");
  }

  @Test
  void onlyTheNameMattersNotItsSpellingOrItsClassmates() {
    assertThat(
            drawn(
                Classes.KOFFING
                    + "students: [' ZOE\u0308\u00a0 STRAUSS', 'ａｄａ lovelace', student 2]"))
        .containsExactly("12/2", "8/4", "12/3");
  }

  @Test
  void theOrderOfKeysAndValuesDoesNotMatter() {
    String reordered =
        Classes.KOFFING
            .replace("{dice: 6..12, health: 2..6}", "{HEALTH: [6, 2..5], dice: [12, 6..11]}")
            .replace("20%..80%", "0.2 to 0.8");
    assertThat(drawn(reordered + "students: [Ada Lovelace, 李雷]")).containsExactly("8/4", "6/3");
  }

  @Test
  void numberedStudentsShareOnlyWhenTheyMust() {
    assertThat(drawn(Classes.KOFFING + "students: 30")).doesNotHaveDuplicates();
    assertThat(new Worksheet(Classes.load(Classes.KOFFING + "students: 31")).notes())
        .anyMatch(note -> note.startsWith("2 students share") && note.contains("only 30 variants"));
  }

  @Test
  void anUnmetRequirementShowsTheNearest() {
    String yaml = Classes.KOFFING.replace("20%..80%", "90%..") + "students: [Ada]";
    assertThat(Classes.refusal(() -> drawn(yaml)))
        .startsWith("4: No choice of inputs")
        .contains("The nearest is dice = 10, health = 2");
  }

  @Test
  void anEndOfARangeIsIncluded() {
    String yaml =
        Classes.KOFFING.replace("chance of win: 20%..80%", "mean of health / 10: 0.3..0.3")
            + "students: 3";
    assertThat(drawn(yaml)).allMatch(inputs -> inputs.endsWith("/3"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          20%..80%              | 20..80                  | 4: A chance is at most 1
          20%..80%              | 80%..20%                | 4: This range runs backwards
          {health} health       | {helth} health          | Did you mean `health`?
          answer: chance of win | answer: chance of wine  | 8:
          answer: chance of win | answer: table of damage | 8: One question whose answer is a single
          answer: chance of win | answer: mode of damage  | 8: No range is fair
          answer: chance of win | answer: mean of damage given count of 6s = dice | too few
          seed: 7               | sead: 7                 | Did you mean `seed`?
          [Ada]                 | [Ada, ADA]              | already a student called `ADA`
          [Ada]                 | 0                       | no students
          """)
  void aFaultyWorksheetIsRefusedAtItsLine(String right, String wrong, String message) {
    String yaml = (Classes.KOFFING + "students: [Ada]").replace(right, wrong);
    assertThat(Classes.refusal(() -> drawn(yaml))).contains(message);
  }
}
