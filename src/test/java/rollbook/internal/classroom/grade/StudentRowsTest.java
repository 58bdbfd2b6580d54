package rollbook.internal.classroom.grade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.classroom.grade.Grading.Mark;
import rollbook.internal.source.Folder;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class StudentRowsTest {
  private static final String ROSTER =
      """
      Legal Surname,Legal Forename,Student ID,Email
      Lee,Sam,001,sam1@school.example
      Lee,Sam,002,sam2@school.example
      Trø,Zoë,003,zoe@school.example
      """;

  private static final Classroom CLASS =
      Classroom.load(
          Source.of(
                  "h.yaml",
                  """
                  rules: koffing
                  seed: 1
                  students: roster.csv
                  title: Week 1
                  questions:
                    - {ask: How likely, answer: chance of d2 = 1, points: 2}
                    - {ask: Why, written: It has two sides., points: 3}
                  """)
              .in(Folder.of(Map.of("roster.csv", ROSTER.getBytes(StandardCharsets.UTF_8)))),
          Limits.STANDARD);

  private static Grading grade(String rows) {
    return CLASS.grade(Source.of("a.csv", rows.replace(" // ", "\n")));
  }

  /** What the two Sams and Zoë are taken to have written, and then the rows that are nobody's. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Email Address,Q1 // SAM2@school.example,2 // sam1@school.example,1            | 1,2,
          Name,ID,Q1 // Sam Lee,2,2 // Z,3,3                                            | ,2,3
          Name,Q1 // Zoe Tro,3 // Sam Lee,4                                             | ,,3,4
          Name,Email,Q1 // Zoe Tro,sam1@school.example,4                                | ,,,4
          Name,ID,Q1 // Zoe Tro,1,3 // Al,2,4                                           | ,,3,4
          ID,Start time,Name,Q1 // 1,9:00,Al,4                                          | ,,,4
          Date,Name,Q1 // 2026-01-03,Zoë Trø,3 // 2026-01-02,Zoë Trø,9 // Total,,12     | ,,3,12
          ID,Q1 // 1.0,1 // 2.0,2                                                       | 1,2,
          name,attempt,Q1 // Zoë Trø,2,3 // Zoë Trø,1,9                                 | ,,3
          Timestamp,Name,Q1 // 1/12/26 1:05 PM,Zoë Trø,3 // 1/12/26 12:30 PM,Zoë Trø,9  | ,,3
          Timestamp,Name,Q1 // 1/2/26 9:00,Zoë Trø,3 // 31/1/26 9:00,Zoë Trø,9          | ,,3
          Name,Completed,Q1 // Zoë Trø,3 February 2026 9:00 AM,3 // Zoë Trø,9 January 2026 9:00 AM,9 // Zoë Trø,-,8 | ,,3
          """)
  void aRowGoesToItsStudentOrToNobody(String rows, String written) {
    assertThat(grade(rows).marks().stream().filter(mark -> mark.question() == 1).map(Mark::written))
        .containsExactly(written.split(",", -1));
  }

  @Test
  void theLaterSubmissionIsSaidToCountUnlessThatCannotBeTold() {
    assertThat(grade("Date,Name,Q1 // 2026-01-02,Zoë Trø,1 // 2026-01-03,Zoë Trø,1").notes())
        .contains(
            "Zoë Trø answered 2 times; the latest counts, on line 3.",
            "Question 1 is read from column C (`Q1`).");
    assertThat(Classes.refusal(() -> grade("Date,Name,Q1 // 1/2/26,Zoë Trø,1 // 2/1/26,Zoë Trø,1")))
        .contains("nothing shows which is the later");
  }

  @Test
  void theTeacherMaySayWhichColumnIsWhich() {
    Source answers = Source.of("a.csv", "Wer,Rough,Neat\nZoe Tro,0.4,0.5");
    assertThat(Classes.refusal(() -> CLASS.grade(answers))).contains("No column");
    assertThat(CLASS.grade(answers, Map.of("name", "wer", "Q1", "c")).papers().get(2).total())
        .isEqualTo("2");
    assertThat(Classes.refusal(() -> CLASS.grade(answers, Map.of("name", "a", "1", "D"))))
        .contains("no column `D`");
  }

  @Test
  void pointsAddUpInTheGradebookTheSlipsAndJson() throws IOException {
    Grading grading = grade("Student ID,Q1,Q2,Q2 points // 1,1/2,<b>Sides</b>,1.5 // 3,0.9,,");
    assertThat(grading.gradebook().lines())
        .containsExactly(
            "Student,ID,SIS User ID,SIS Login ID,Section,Week 1",
            "Sam Lee (001),,001,sam1@school.example,,3.5",
            "Sam Lee (002),,002,sam2@school.example,,",
            "Zoë Trø,,003,zoe@school.example,,0");
    List<String> slips = Jsoup.parse(grading.slips()).select(".slip").eachText();
    assertThat(slips).hasSize(2);
    assertThat(slips.get(0)).contains("3.5 of 5", "<b>Sides</b>", "It has two sides.");
    assertThat(slips.get(1)).contains("0 of 5", "The answer is 0.5000.").doesNotContain("Sam");
    JsonNode json = new ObjectMapper().readTree(grading.json());
    assertThat(json.at("/students/0/points").asDouble()).isEqualTo(3.5);
    assertThat(json.at("/students/2/answers/0/verdict").asText()).isEqualTo("inconsistent");
    assertThat(Classes.refusal(() -> grade("Student ID,Q1,Q2 points // 1,1/2,4")))
        .contains("from 0 to 3 points");
  }
}
