package rollbook.internal.classroom.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.classroom.grade.Grading.Mark;
import rollbook.internal.classroom.grade.Grading.Verdict;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Source;

/** The sheet, the quiz and the marking agree on the form that a question wants. */
class AnswerFormsTest {
  /** 5/14 is 0.357142..., and 39/28 is 1.392857... */
  private static final Map<String, String> ANSWERS =
      Map.of(
          "5/14",
          "chance of d14 <= 5",
          "39/28",
          "mean of 39 / 28",
          "compare",
          "compare 3d6 = 9 versus 3d6 = 10");

  private static Homework homework(String answer, String form) {
    return Classes.load(
        "rules: koffing\nseed: 1\nstudents: [Ada]\nquestions:\n  - ask: Well?\n    answer: "
            + ANSWERS.get(answer)
            + "\n    "
            + form.replace("; ", "\n    "));
  }

  private static Grading grade(Homework homework, String written) {
    return new Classroom(homework).grade(Source.of("a.csv", "Name,Q1\nAda,\"" + written + "\""));
  }

  private static String file(Homework homework, String name) {
    return new String(Classes.file(homework, name), StandardCharsets.UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          39/28   | ''                 | £1.39                        | CONSISTENT
          39/28   | ''                 | 1,39 €                       | CONSISTENT
          39/28   | ''                 | 1 11/28                      | CONSISTENT
          39/28   | ''                 | 1.39 points                  | CONSISTENT
          39/28   | ''                 | 1.39 (2 d.p.)                | CONSISTENT
          39/28   | ''                 | -£1.39                       | INCONSISTENT
          39/28   | ''                 | 1½                           | INCONSISTENT
          39/28   | ''                 | 139p                         | UNCLEAR
          39/28   | ''                 | 1.39 million                 | UNCLEAR
          39/28   | ''                 | not 1.39                     | UNCLEAR
          39/28   | ''                 | 1.39 or 2                    | UNCLEAR
          5/14    | ''                 | P = 5/14                     | CONSISTENT
          5/14    | ''                 | 5 in 14                      | CONSISTENT
          5/14    | ''                 | P(2 red) = 5/8 × 4/7 = 20/56 | CONSISTENT
          5/14    | ''                 | The chance is about 35.71%.  | CONSISTENT
          5/14    | ''                 | P <= 5/14                    | UNCLEAR
          5/14    | ''                 | 5:14                         | UNCLEAR
          5/14    | ''                 | 14-May                       | UNCLEAR
          5/14    | form: fraction     | 20/56                        | CONSISTENT
          5/14    | form: fraction     | 5/14 = 0.357                 | CONSISTENT
          5/14    | form: fraction     | 0.357                        | UNCLEAR
          5/14    | form: fraction     | 3571/10000                   | INCONSISTENT
          5/14    | form: fraction     | 0.5                          | INCONSISTENT
          39/28   | form: fraction     | 1                            | INCONSISTENT
          5/14    | form: lowest terms | 20/56                        | UNCLEAR
          5/14    | form: lowest terms | 20/56 = 5/14                 | CONSISTENT
          5/14    | decimals: 2        | 0.36                         | CONSISTENT
          5/14    | decimals: 2        | 0.35                         | INCONSISTENT
          5/14    | decimals: 2        | 5/14                         | UNCLEAR
          5/14    | form: percentage; decimals: 0 | 36                | CONSISTENT
          5/14    | form: percentage; decimals: 1 | 35.7 %            | CONSISTENT
          5/14    | form: percentage; decimals: 1 | 36%               | UNCLEAR
          5/14    | form: percentage; decimals: 1 | 0.357             | UNCLEAR
          5/14    | form: percentage; decimals: 1 | 35.8              | INCONSISTENT
          compare | ''                 | b                            | CONSISTENT
          compare | ''                 | 10                           | CONSISTENT
          compare | ''                 | 3d6=10                       | CONSISTENT
          compare | 'choices: [nine, ten]' | Ten                      | CONSISTENT
          compare | ''                 | the first                    | INCONSISTENT
          compare | ''                 | equally likely               | INCONSISTENT
          compare | ''                 | more                         | UNCLEAR
          """)
  void anAnswerIsReadAsPupilsWriteIt(String answer, String form, String written, Verdict verdict) {
    assertThat(grade(homework(answer, form), written).marks())
        .extracting(Mark::verdict)
        .containsExactly(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          39/28   | form: fraction                | Answer as a fraction.         | 39/28   | {=39/28 =39 / 28 =1 11/28}
          5/14    | decimals: 2                   | rounded to 2 decimal places.  | 0.3571  | {#0.3571:0.005}
          5/14    | form: percentage; decimals: 0 | percentage, rounded to a whole | 35.71  | {#35.71:0.5}
          compare | 'choices: [nine, ten]'        | A nine B ten C They are equal | ten     | {~nine =ten ~They are equally likely}
          """)
  void whatTheQuizAcceptsIsMarkedRight(
      String answer, String form, String told, String right, String gift) {
    Homework homework = homework(answer, form);
    assertThat(Jsoup.parse(file(homework, "sheets.html")).text()).contains(told);
    Document moodle = Jsoup.parse(file(homework, "moodle.xml"), Parser.xmlParser());
    List<String> accepted = moodle.select("answer[fraction=100] > text").eachText();
    assertThat(accepted)
        .startsWith(right)
        .allMatch(text -> grade(homework, text).marks().get(0).verdict() == Verdict.CONSISTENT);
    assertThat(file(homework, "gift.txt")).contains(gift);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          chance of win | Pikachu won 470 out of 1000 times ( 47.0 %)                     | CONSISTENT
          times win     | pikachu won 470 out of 1,000 times (47.0%)                      | CONSISTENT
          chance of win | Pikachu won 312 out of 1000 times ( 31.2 %)                     | INCONSISTENT
          chance of win | Pikachu rolled 7 dice against a Koffing with 2 health. Pikachu won 470 out of 1000 times ( 47.0 %) | UNCLEAR
          """)
  void aProgramsLineMayBePastedWhole(String answer, String written, Verdict verdict) {
    assertThat(
            grade(Classes.plain("[Ada]", "trials: 1000", answer), written).marks().get(0).verdict())
        .isEqualTo(verdict);
  }

  @Test
  void aNumberOutOfAnotherIsNotTakenForAWrongMean() {
    assertThat(grade(homework("39/28", "points: 1"), "20 out of 120").unclear()).isOne();
  }

  @Test
  void aPencilClassHearsOfNoProgram() {
    Grading grading = grade(Classes.plain("[Ada]", "", "chance of win"), "0.3133");
    assertThat(TextRenderer.render(grading.document(), Ink.PLAIN) + grading.slips())
        .contains("WRONG; fits working that", "damage > health", "0 of 1 answer right")
        .doesNotContain("program");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          39/28   | form: percentage            | Only a chance
          5/14    | form: fractoin              | Did you mean `fraction`?
          5/14    | form: fraction; decimals: 2 | `decimals` has no use in a fraction
          5/14    | written: Because.           | `answer` has no use in a written question
          5/14    | points: many                | A number of points
          compare | 'choices: [one]'            | needs two texts
          """)
  void aFormThatCannotBeMarkedIsRefused(String answer, String form, String message) {
    assertThat(Classes.refusal(() -> homework(answer, form))).contains(message);
  }
}
