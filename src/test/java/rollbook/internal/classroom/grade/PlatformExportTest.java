package rollbook.internal.classroom.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.classroom.grade.Grading.Mark;
import rollbook.internal.classroom.grade.Grading.Verdict;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.report.export.Csv;
import rollbook.internal.source.Folder;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** A platform deals the versions of Rollbook's own quiz as it likes, and exports the answers. */
class PlatformExportTest {
  /** With n sides, the chance of a 1 is 1/n, and the mean is (n + 1)/2. */
  private static final String YAML =
      """
      rules: koffing
      seed: 7
      students: [Ada, Bo, Cy]
      vary: {dice: 2..400}
      questions:
        - {ask: "How likely is a 1?", answer: chance of d(dice) = 1}
        - {ask: "What is the mean?", answer: mean of d(dice)}
      """;

  private static final Homework HOMEWORK = Classes.load(YAML);

  private static Grading grade(List<List<String>> rows) {
    return new Classroom(HOMEWORK).grade(Source.of("export.csv", Csv.table(rows)));
  }

  private static String moodle(Homework homework) {
    byte[] xml = Classes.file(homework, "moodle.xml");
    return new String(xml, StandardCharsets.UTF_8);
  }

  /** Three versions of the first question, then three of the second. */
  private static List<Element> questions(Homework homework) {
    return Jsoup.parse(moodle(homework), Parser.xmlParser()).select("question[type=numerical]");
  }

  private static String text(Element question) {
    return Jsoup.parse(question.select("questiontext > text").text()).text();
  }

  private static String answer(String text) {
    int sides = Integer.parseInt(text.replaceFirst(".*dice = (\\d+).*", "$1"));
    return "" + (text.contains("mean?") ? (sides + 1) / 2.0 : 1.0 / sides);
  }

  @Test
  void moodlesAnswersAreMarkedAgainstTheTextOrTheRightAnswerBesideThem() {
    List<Element> dealt = questions(HOMEWORK);
    List<List<String>> texts = new ArrayList<>();
    List<List<String>> rights = new ArrayList<>();
    texts.add(List.of("First name", "Question 1", "Response 1", "Question 2", "Response 2"));
    rights.add(
        List.of("First name", "Right answer 1", "Response 1", "Right answer 2", "Response 2"));
    for (int at = 0; at < 3; at++) {
      String name = List.of("Ada", "Bo", "Cy").get(at);
      Element first = dealt.get((at + 1) % 3);
      Element second = dealt.get(3 + (at + 2) % 3);
      // This quiz asks the second question first.
      texts.add(
          List.of(name, text(second), answer(text(second)), text(first), answer(text(first))));
      rights.add(
          List.of(
              name,
              first.select("answer > text").text(),
              answer(text(first)),
              second.select("answer > text").text(),
              answer(text(second))));
    }
    assertThat(grade(texts).marks())
        .hasSize(6)
        .extracting(Mark::verdict)
        .containsOnly(Verdict.CONSISTENT);
    assertThat(grade(rights).marks()).extracting(Mark::verdict).containsOnly(Verdict.CONSISTENT);
  }

  @Test
  void theTeachersOwnQuestionsInTheQuizArePassedOver() {
    List<Element> dealt = questions(HOMEWORK);
    List<List<String>> rows =
        List.of(
            List.of(
                "Name",
                "Question 1",
                "Response 1",
                "Question 2",
                "Response 2",
                "Question 3",
                "Response 3"),
            List.of(
                "Ada",
                "What is 2 + 2?",
                "4",
                text(dealt.get(1)),
                answer(text(dealt.get(1))),
                text(dealt.get(5)),
                answer(text(dealt.get(5)))));
    assertThat(grade(rows).marks().subList(0, 2))
        .extracting(Mark::verdict)
        .containsOnly(Verdict.CONSISTENT);
  }

  @Test
  void aVersionMayHaveDecimalInputs() {
    Source yaml =
        Source.of(
            "h.yaml",
            "rules: r.dice\n"
                + "seed: 1\n"
                + "students: 2\n"
                + "vary: {p: [0.25, 0.5]}\n"
                + "wording: 5 is first\n"
                + "questions: [{ask: Twice, answer: mean of 2 * p}]");
    Classroom classroom =
        Classroom.load(
            yaml.in(
                Folder.of(
                    Map.of("r.dice", "input p = 0.5\nroll d6".getBytes(StandardCharsets.UTF_8)))),
            Limits.STANDARD);
    for (Element question : questions(classroom.homework())) {
      String text = question.select("questiontext > text").text().replaceAll("<.*?>", "");
      List<List<String>> rows =
          List.of(
              List.of("name", "7: " + text, "1"),
              List.of("1", text.contains("0.25") ? "0.50" : "1.00", "1"));
      assertThat(classroom.grade(Source.of("a.csv", Csv.table(rows))).marks().get(0).verdict())
          .isEqualTo(Verdict.CONSISTENT);
    }
  }

  @Test
  void canvasHasAColumnForEachVersionAndMayHaveScaledIt() {
    List<List<String>> rows =
        List.of(
            List.of(
                "name",
                "11: Your numbers: dice = 4.How likely is a 1?Answer as a decimal",
                "1",
                "12: Your numbers: dice = 320.How likely is a 1?Answer as a percentage, without the"
                    + " % sign, rounded",
                "1",
                "13: Your numbers: dice = 4.What is the mean?",
                "2"),
            List.of("Ada", "", "", "0.3125", "1", "2.5", "2"),
            List.of("Bo", "0.25", "1", "", "", "3.25", "0"));
    assertThat(grade(rows).marks().subList(0, 4))
        .extracting(Mark::verdict)
        .containsExactly(
            Verdict.CONSISTENT, Verdict.CONSISTENT, Verdict.CONSISTENT, Verdict.INCONSISTENT);
  }

  @Test
  void anExportThatHidesItsVersionsOrHasAnotherQuizIsRefused() {
    List<String> header = List.of("Name", "Response 1", "Response 2", "Question 1");
    assertThat(Classes.refusal(() -> grade(List.of(header, List.of("Ada", "0.1", "5")))))
        .contains("does not show who got which", "question text");
    List<String> other = List.of("Ada", "0.1", "", "Your numbers: dice = 4. How likely is a 2?");
    assertThat(Classes.refusal(() -> grade(List.of(header, other))))
        .startsWith("2: The question shown");
  }

  @Test
  void aClassThatIsMostlyWrongRaisesADoubt() {
    List<List<String>> rows =
        List.of(List.of("Name", "Q1", "Q2"), List.of("Ada", "0.9"), List.of("Bo", "0.9"));
    assertThat(grade(rows).notes())
        .filteredOn(note -> note.contains("may be mismatched"))
        .singleElement()
        .asString()
        .contains("question 1");
  }

  @Test
  void twoWorksheetsOnOneGameHaveTheirOwnCategories() {
    assertThat(
            Stream.of(
                    YAML,
                    YAML.replace("seed: 7", "seed: 8"),
                    YAML.replace("= 1}", "= 2 or dice = 0 or d2 = 1}"))
                .flatMap(
                    yaml ->
                        Jsoup.parse(moodle(Classes.load(yaml)), Parser.xmlParser())
                            .select("category")
                            .eachText()
                            .stream()))
        .hasSize(6)
        .doesNotHaveDuplicates();
  }

  @Test
  void aQuestionShowsItsFormByANumberThatIsWrong() {
    assertThat(text(questions(Classes.plain("1", "", "chance of win")).get(0)))
        .endsWith("like 0.1234.");
    assertThat(text(questions(Classes.plain("1", "", "chance of d10000 <= 1234")).get(0)))
        .endsWith("like 0.8234.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Does roll #1 beat roll #2?        | Does roll #1 beat roll #2? | 0
          Does roll #1 win? # an easy one   | Does roll #1 win?          | 0
          "Is the # of 6s odd?" # quoted    | Is the # of 6s odd?        | 0
          Is the # of 6s odd?               | Is the                     | 1
          Does roll #one win?               | Does roll                  | 1
          Find the chance  # an easy one    | Find the chance            | 0
          """)
  void aQuestionIsNeverCutInSilence(String written, String asked, int warnings) {
    Homework homework =
        Classes.load(
            "rules: koffing\nseed: 1\nstudents: 1\nquestions:\n  - answer: chance of win\n    ask: "
                + written);
    assertThat(homework.exercises().get(0).ask().text()).isEqualTo(asked);
    assertThat(homework.warnings()).hasSize(warnings);
  }
}
