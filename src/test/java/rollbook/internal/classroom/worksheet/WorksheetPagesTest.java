package rollbook.internal.classroom.worksheet;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.engine.Shipped;
import rollbook.internal.source.Folder;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class WorksheetPagesTest {
  private static final String BAG =
      """
      rules: counters
      seed: 1
      students: [Ada, Bo]
      cases: [{reds: 5, blues: 3}]
      title: <b>Bag</b>
      wording: "{reds} red and {blues} blue."
      questions:
        - {ask: Explain., written: Because.}
        - {ask: Both red, answer: chance that both are red, form: fraction, diagram: tree}
        - {ask: In 56 goes, answer: 56 * (chance of two "red"), space: 2}
      """;

  private static Document page(String yaml, String file) {
    return Jsoup.parse(new String(Classes.file(Classes.load(yaml), file), StandardCharsets.UTF_8));
  }

  @Test
  void aSheetHasTheTeachersWordsAndABlankTreeWhichTheKeyFillsIn() {
    Document sheets = page(BAG, "sheets.html");
    assertThat(sheets.select("thead .student").eachText()).containsExactly("Ada", "Bo");
    assertThat(sheets.select(".sheet").get(0).text())
        .contains("<b>Bag</b> 5 red and 3 blue.")
        .doesNotContain("Your numbers", "Bag.", "Because", "5/8", "5/14");
    assertThat(sheets.select("svg")).hasSize(2);
    Document key = page(BAG, "key.html");
    assertThat(key.select(".value").eachText()).startsWith("5/14", "20.00");
    assertThat(key.select(".working").text()).contains("Ada; Bo", "5/8 × 4/7", "20/56");
  }

  @Test
  void aQuestionMayUseTheWordsOfRulesThatAreSentences() {
    byte[] rules =
        "A bag contains 5 red counters and 3 blue counters.\nTake a counter.\nTake another counter."
            .getBytes(StandardCharsets.UTF_8);
    String yaml =
        """
        rules: bag.dice
        seed: 1
        students: 1
        questions:
          - {ask: A, answer: probability that both are red, form: fraction, diagram: tree}
          - {ask: B, answer: compare two "red" versus two "blue"}
        """;
    Classroom classroom =
        Classroom.load(
            Source.of("h.yaml", yaml).in(Folder.of(Map.of("bag.dice", rules))), Limits.STANDARD);
    assertThat(new String(classroom.handouts().files().get("key.html"), StandardCharsets.UTF_8))
        .contains("5/14", "5/8 × 4/7", "A: at least two");
    assertThat(classroom.grade(Source.of("a.csv", "Name,Q1,Q2\n1,25/64,A")).csv())
        .contains("inconsistent,puts back each one", ",consistent");
  }

  @Test
  void numbersThatTheWordingLeavesOutAreStillGiven() {
    assertThat(page(BAG.replace("{blues} blue", "some blue"), "sheets.html").text())
        .contains("Your numbers: reds = 5, blues = 3.");
  }

  @Test
  void aGridIsLeftBlankAndOneThatIsTooLargeIsRefusedAtItsLine() {
    String dice =
        "rules: galileo\n"
            + "seed: 1\n"
            + "students: 1\n"
            + "cases: [{dice: 2}]\n"
            + "questions:\n"
            + "  - {ask: Nine, answer: chance of sum = 9, diagram: sample space of sum}";
    assertThat(page(dice, "sheets.html").select(".grid td"))
        .hasSize(36)
        .allMatch(cell -> cell.text().isEmpty());
    assertThat(page(dice, "key.html").select(".grid td").eachText())
        .filteredOn("9"::equals)
        .hasSize(4);
    assertThat(Classes.refusal(() -> page(dice.replace("dice: 2", "dice: 9"), "sheets.html")))
        .startsWith("6: ");
  }

  @Test
  void eachStudentsFileHasOnlyTheirSheet() {
    Map<String, byte[]> files =
        new Classroom(Classes.load(BAG.replace("[Ada, Bo]", "[../Ada, Ada!]")))
            .handouts(true)
            .files();
    assertThat(files.keySet()).endsWith("sheet-ada.html", "sheet-ada-2.html");
    assertThat(new String(files.get("sheet-ada-2.html"), StandardCharsets.UTF_8))
        .contains("Ada!")
        .doesNotContain("../Ada");
  }

  @Test
  void distinctSheetsAllDifferAndALatecomerChangesNone() {
    String names =
        IntStream.range(0, 29)
            .mapToObj(n -> "P" + n)
            .collect(Collectors.joining(", ", "distinct: yes\nstudents: [", ""));
    Function<String, List<Map<String, InputValue>>> dealt =
        rest ->
            Classes.load(Classes.KOFFING + names + rest).sheets().stream()
                .map(StudentSheet::inputs)
                .toList();
    assertThat(dealt.apply(", Student 1]"))
        .hasSize(30)
        .doesNotHaveDuplicates()
        .containsSequence(dealt.apply("]"));
    assertThat(Classes.refusal(() -> assertThat(dealt.apply(", A, B]")).isEmpty()))
        .contains("31 students, but only 30 different sheets");
  }

  /** Three dice make 10 and 11 in 27 ways each. */
  @Test
  void anAnswerThatPassesOnSeveralSheetsIsWarnedOf() {
    String yaml =
        "rules: galileo\n"
            + "seed: 1\n"
            + "students: 3\n"
            + "cases: [{a: 10}, {a: 11}, {a: 3}]\n"
            + "questions: [{ask: Well, answer: chance of sum = a}]";
    assertThat(new Worksheet(Classes.load(yaml)).copies())
        .containsExactly("0.1250 passes question 1 on 2 of the 3 sheets");
    assertThat(new Worksheet(Classes.load(yaml.replace("a: 11", "a: 9"))).copies()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"advantage", "counters", "galileo"})
  void aShippedWorksheetsKeyPassesItsOwnMarking(String game) {
    Classroom classroom =
        Classroom.load(Shipped.find(game + "-homework.yaml").orElseThrow(), Limits.STANDARD);
    List<Exercise> marked = classroom.homework().marked();
    StringBuilder answers = new StringBuilder("Name");
    marked.forEach(exercise -> answers.append(",Q" + exercise.number()));
    for (StudentSheet sheet : classroom.homework().sheets()) {
      answers.append("\n" + sheet.student().name());
      sheet.keys().forEach(key -> answers.append("," + key.shown()));
    }
    assertThat(classroom.grade(Source.of("a.csv", answers.toString())).csv())
        .contains(",consistent,")
        .doesNotContain("inconsistent", "unclear", "blank", "missing");
  }
}
