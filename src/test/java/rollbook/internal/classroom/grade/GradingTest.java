package rollbook.internal.classroom.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.classroom.grade.Grading.Mark;
import rollbook.internal.classroom.grade.Grading.Verdict;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Source;

class GradingTest {
  private static final Homework CHANCE =
      Classes.plain("[Ada Lovelace, Bo]", "trials: 1000", "chance of win");

  private static List<Mark> marks(Homework homework, String csv) {
    return new Classroom(homework).grade(Source.of("answers.csv", csv)).marks();
  }

  private static Mark mark(Homework homework, String answer) {
    return marks(homework, "Name,Q1\nAda Lovelace,\"" + answer + "\"").get(0);
  }

  /** The true chance is 0.47244, and its standard error 0.015787. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.47            | CONSISTENT   | -0.15
          0,470           | CONSISTENT   | -0.15
          47%             | CONSISTENT   | -0.15
          47,2 %          | CONSISTENT   | -0.03
          470/1000        | CONSISTENT   | -0.15
          470 Out of 1,000 | CONSISTENT  | -0.15
          4.7E-01         | CONSISTENT   | -0.15
          ٠٫٤٧            | CONSISTENT   | -0.15
          0.519           | CONSISTENT   | 2.95
          0.52            | CONSISTENT   | 3.01
          0.520           | INCONSISTENT | 3.01
          0.47%           | INCONSISTENT | -29.63
          0               | INCONSISTENT | -29.93
          0.4             | UNCLEAR      |
          47              | UNCLEAR      |
          470             | UNCLEAR      |
          1/0             | UNCLEAR      |
          01-Feb          | UNCLEAR      |
          0.4.7           | UNCLEAR      |
          -               | BLANK        |
          """)
  void aChanceIsReadAsStudentsWriteIt(String answer, Verdict verdict, @Nullable Double errors) {
    Mark mark = mark(CHANCE, answer);
    assertThat(mark.verdict()).isEqualTo(verdict);
    if (errors != null) {
      assertThat(mark.errors()).isBetween(errors - 0.01, errors + 0.01);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          trials: 1000  | times win     | 470         | CONSISTENT
          trials: 1000  | times win     | 47%         | CONSISTENT
          trials: 1000  | times win     | 0.47        | UNCLEAR
          trials: 10000 | times win     | 4,700       | CONSISTENT
          trials: 10000 | times win     | 4 500       | INCONSISTENT
          trials: 1000  | mean of sum   | 21,05       | CONSISTENT
          trials: 1000  | mean of sum   | 21,050      | UNCLEAR
          trials: 1000  | mean of -sum  | −21.05      | CONSISTENT
          trials: 1000  | mean of 100 * sum | 2.100   | UNCLEAR
          trials: 1000  | mean of 100 * sum | 2,100.5 | CONSISTENT
          ''            | chance of win | 0.4724      | CONSISTENT
          ''            | chance of win | 11021/23328 | CONSISTENT
          ''            | chance of win | 0.4725      | INCONSISTENT
          ''            | chance of win | 47%         | UNCLEAR
          ''            | chance of win | 48%         | INCONSISTENT
          ''            | chance of d32 = 1 | 0.0312  | CONSISTENT
          ''            | chance of d32 = 1 | 0.0313  | CONSISTENT
          ''            | mode of sum   | 21          | CONSISTENT
          ''            | mode of sum   | 20          | INCONSISTENT
          """)
  void otherQuestionsHaveTheirOwnForms(
      String trials, String question, String answer, Verdict verdict) {
    assertThat(mark(Classes.plain("[Ada Lovelace]", trials, question), answer).verdict())
        .isEqualTo(verdict);
  }

  @Test
  void aWrongAnswerNamesTheMistakeThatItFits() {
    assertThat(mark(CHANCE, "0.312").mistakes().get(0).named()).contains("as “damage > health”");
    assertThat(mark(CHANCE, "0.95").mistakes()).isEmpty();
    assertThat(mark(CHANCE, "0.48").mistakes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFName;Q1\r\nAda Lovelace;0,47\r\n;\r\nBo;0,9\r\n",
        "Week 1, period 3\n"
            + "Name:,Ms Rowe\n\n"
            + "ID,STUDENT , Question 1\n"
            + "1, ada  LOVELACE ,47%\n"
            + "2,bo,90%",
        "Surname\tFirst name\tAnswer\nLovelace\tAda\t0,47\n\tBo\t0,9",
        "Student,ID,1\n    Points Possible,,1\n\"Lovelace, Ada\",7,.47\nBo,8,.9",
        "name,id,101: How likely is it?,1,n correct,score\n"
            + "Ada Lovelace,7,0.47,1,1,1\n"
            + "Bo,8,0.9,0,0,0",
        "Last name,First name,Question 1,Response 1,Right answer 1\n"
            + "Lovelace,Ada,How?,0.47,1\n"
            + ",Bo,How?,0.9,1",
        "Timestamp,Your name,How likely is it?\nMonday,Bo,0.9\nMonday,Ada Lovelace,0.47"
      })
  void aFileIsReadAsItWasSaved(String csv) {
    assertThat(marks(CHANCE, csv))
        .extracting(Mark::verdict)
        .containsExactly(Verdict.CONSISTENT, Verdict.INCONSISTENT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Name,Q1/Bo,0,47       | 2: This row has more cells
          Name,Q1/Bo,1/ BO ,0   | 3: `Bo` already has a row, on line 2
          Name,Q1/Bo,"0.4/Ada,1 | 2: A quotation mark
          Who,Q1/Bo,1           | 1: No column of this file
          Name,Q2/Bo,1          | 1: No column is headed as the answers to question 1
          Name,How likely?,1/Bo,0.4,1 | 1: Both `1` and `How likely?`
          Name,Q1,q 1/Bo,1,0    | 1: Both `Q1` and `q 1`
          """)
  void anAmbiguousFileIsRefused(String csv, String message) {
    assertThat(Classes.refusal(() -> marks(CHANCE, csv.replace('/', '\n')))).startsWith(message);
  }

  @Test
  void nobodyIsDroppedAndNoCellIsAFormula() {
    Grading grading =
        new Classroom(CHANCE)
            .grade(Source.of("a.csv", "Name,Q1\nAda Lovelase,0.47\n=1+1,@SUM(A1)\nBo,"));
    assertThat(TextRenderer.render(grading.document(), Ink.PLAIN))
        .contains("not in this file: Ada Lovelace\n")
        .contains("Ada Lovelase (line 2; is this Ada Lovelace?); =1+1 (line 3)");
    assertThat(grading.csv().lines())
        .contains(
            "Ada Lovelace,1,,0.4724,0.0474,,missing,,,",
            "Bo,1,,0.4724,0.0474,,blank,,,0",
            "'=1+1,1,'@SUM(A1),,,,unknown,,line 3,");
  }
}
