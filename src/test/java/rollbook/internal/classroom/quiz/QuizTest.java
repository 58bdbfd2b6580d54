package rollbook.internal.classroom.quiz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.worksheet.Homework;

class QuizTest {
  private static final String NAME = "=<b>A&B</b>::{#1}~\\";
  private static final String ASK = "Is <i>x</i> = {1}: #2 ~ \\n?";
  private static final Homework ODD =
      Classes.load(
          "rules: koffing\nseed: 1\ntrials: 1000\nstudents: ['"
              + NAME
              + "', \"李\\x01雷\"]\n"
              + "questions:\n  - answer: chance of win\n    ask: |\n      "
              + ASK.replace("{", "{{").replace("}", "}}")
              + "\n\n      Go on.");

  private static String text(String file) {
    return new String(Classes.file(ODD, file), StandardCharsets.UTF_8);
  }

  private static Map<String, Document> unzipped(Homework homework) throws IOException {
    Map<String, Document> files = new LinkedHashMap<>();
    try (ZipInputStream zip =
        new ZipInputStream(new ByteArrayInputStream(Classes.file(homework, "canvas.zip")))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        assertThat(entry.getTimeLocal().getYear()).isEqualTo(2000);
        String xml = new String(zip.readAllBytes(), StandardCharsets.UTF_8);
        files.put(entry.getName(), Jsoup.parse(xml, Parser.xmlParser()));
      }
    }
    return files;
  }

  @Test
  void aSheetStandsAloneAndKeepsTextAsText() {
    Document page = Jsoup.parse(text("sheets.html"));
    assertThat(page.select(".sheet")).hasSize(2);
    assertThat(page.select(".sheet").get(0).text())
        .contains(NAME, ASK, "six 6-sided dice", "at least 2", "1,000 trials", "3 decimal places")
        .doesNotContain("0.47");
    assertThat(Jsoup.parse(text("key.html")).select("tbody").get(0).text())
        .contains(NAME, "0.4724", "0.425 to 0.519", "11021/23328");
    assertThat(text("key.csv").lines().limit(2))
        .containsExactly(
            "student,dice,health,question,value,fraction,tolerance",
            "'" + NAME + ",6,2,1,0.4724365569272977,11021/23328,0.0474");
  }

  @Test
  void moodleXmlHasANumericalQuestionForEachStudent() {
    Document xml = Jsoup.parse(text("moodle.xml"), Parser.xmlParser());
    assertThat(text("moodle.xml")).doesNotContain("\u0001", "&#1;");
    assertThat(xml.select("quiz > question[type=numerical]")).hasSize(2);
    Element question = xml.select("question[type=numerical]").get(0);
    assertThat(question.select("answer[fraction=100] > *").eachText())
        .containsExactly("0.4724", "0.0474");
    assertThat(Jsoup.parse(question.select("questiontext[format=html] > text").text()).text())
        .contains(ASK + " Go on.");
  }

  @Test
  void giftHasNoBareControlCharacterOrBlankLineInAQuestion() {
    List<String> blocks = List.of(text("gift.txt").split("\n\n", -1));
    assertThat(blocks).hasSize(4);
    String escaped = "((?:[^\\\\#=~{}:\\n]|\\\\[\\\\#=~{}:])*+)";
    Matcher question =
        Pattern.compile("::" + escaped + "::\\[html]" + escaped + "\\{#0\\.4724:0\\.0474}")
            .matcher(blocks.get(1));
    assertThat(question.matches()).isTrue();
    assertThat(Jsoup.parse(question.group(2).replaceAll("\\\\(.)", "$1")).text()).contains(ASK);
  }

  @Test
  void theCanvasPackagePicksOneVersionOfEachQuestion() throws IOException {
    Map<String, Document> files = unzipped(ODD);
    String href = Objects.requireNonNull(files.get("imsmanifest.xml")).select("file").attr("href");
    Document quiz = Objects.requireNonNull(files.get(href));
    assertThat(quiz.select("section > section selection_number").text()).isEqualTo("1");
    assertThat(quiz.select("item").attr("title")).endsWith(NAME);
    assertThat(quiz.select("conditionvar").eachText())
        .containsExactly("0.425 0.5198", "0.425 0.5198");
  }

  /** Six 6s have a chance of 1/46656 = 0.00002143. */
  @ParameterizedTest
  @CsvSource({
    "chance of win, a decimal from 0 to 1, 0.4724 0.4724",
    "chance of five 6s, a percentage, 0.0664 0.0664",
    "chance of six 6s, 'Multiply your answer by 1,000,', 0.0214 0.0214"
  })
  void aRareEventIsScaledToFitCanvas(String answer, String form, String ends) throws IOException {
    Document quiz =
        Objects.requireNonNull(unzipped(Classes.plain("1", "", answer)).get("quiz.xml"));
    assertThat(quiz.select("mattext").text()).contains(form);
    assertThat(quiz.select("conditionvar").text()).isEqualTo(ends);
  }
}
