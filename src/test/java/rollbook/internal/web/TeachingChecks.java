package rollbook.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.engine.Shipped;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** What a teacher does in the page, held to what the command line makes of the files it saves. */
public abstract class TeachingChecks extends PageFixture {
  private static final String TARGET =
      "game \"Target\"\ninput n = 3 from 1 to 6\nroll d6\nwin if sum <= n\nshow chance of win";

  /** Saves each file that the dialog offers, into a folder of its own. */
  private Path save(String... names) throws IOException {
    Path saved = Files.createTempDirectory(folder, "saved");
    browser.find("#save-plan").click();
    browser.awaitText("dialog[aria-label=Save]", names[0]);
    for (int at = 0; at < names.length; at++) {
      browser.find("dialog[aria-label=Save] button:nth-of-type(" + (at + 1) + ")").click();
      Files.writeString(saved.resolve(names[at]), browser.downloaded(names[at]));
    }
    browser.press(Keys.ESCAPE);
    return saved;
  }

  private void open(Path saved, String... names) {
    browser.choose("open", "New rules");
    browser
        .find("#file")
        .sendKeys(
            String.join("\n", List.of(names).stream().map(n -> saved.resolve(n) + "").toList()));
  }

  private String printed(String button) {
    browser.click("results", button);
    String html = browser.script("return document.querySelector('dialog iframe').srcdoc");
    browser.press(Keys.ESCAPE);
    return html;
  }

  private static String made(Source yaml, String file) {
    Map<String, byte[]> files = Classroom.load(yaml, Limits.STANDARD).handouts().files();
    return new String(files.get(file), StandardCharsets.UTF_8);
  }

  @Test
  void aChangedLineStandsBesideTheOriginalAndIsSavedAndOpened() throws IOException {
    show(TARGET, "1/2");
    browser.find("#tab-odds").sendKeys(Keys.RIGHT);
    browser.click("form", "Change a line");
    browser.fill("#variant-0-0-old", "roll d6");
    browser.fill("#variant-0-0-text", "roll d8 +");
    browser.awaitText("#problems", "roll d8 +");
    browser.fill("#variant-0-0-text", "roll d8");
    browser.fill("#variant-0", "bigger: d8");
    browser.awaitResults("bigger: d8");
    String results = browser.text("#results");
    assertThat(results).contains("original", "50.0", "37.5");
    Path saved = save("target-variants.yaml", "target.dice");
    open(saved, "target-variants.yaml");
    browser.awaitText("#notice", "needs target.dice");
    open(saved, "target-variants.yaml", "target.dice");
    browser.awaitResults(results);
  }

  @Test
  void homeworkGoesFromAClassListToSheetsAndMarks() throws IOException {
    show(TARGET, "1/2");
    browser.find("#tab-homework").click();
    browser.fill("#students", "Name\nAda Weiß\nİpek Öz\nΟδυσσέας\n<b>Bo</b>");
    browser.click("form", "Use 1..6");
    browser.fill("#question-0-ask", "Does roll #1 show {n} or less?");
    browser.awaitResults("4 sheets");
    String sheets = printed("Sheets");
    String[] names = {"target-homework.yaml", "target.dice", "target-class.csv"};
    Path saved = save(names);
    Source yaml = Source.read(saved.resolve(names[0]), Limits.STANDARD);
    assertThat(sheets).contains("Does roll #1 show").isEqualTo(made(yaml, "sheets.html"));
    browser.click("results", "Moodle quiz");
    assertThat(browser.downloaded("target-moodle.xml")).isEqualTo(made(yaml, "moodle.xml"));

    open(saved, names);
    browser.awaitResults("4 sheets");
    assertThat(printed("Key")).isEqualTo(made(yaml, "key.html"));
    String own = sheets.replaceFirst("(?s).*?Does roll #1 show (\\d).*", "$1");
    Path answers =
        Files.writeString(
            saved.resolve("answers.csv"), "Name,Q1\nAda Weiß," + own + "/6\nİpek Öz,1/7\n");
    browser.find("#form fieldset:last-child > .drop input").sendKeys(answers.toString());
    browser.awaitResults("1/7");
    browser.click("results", "Every answer");
    assertThat(browser.downloaded("target-marks.csv"))
        .containsPattern("Ada Weiß.*,consistent")
        .containsPattern("İpek Öz.*,inconsistent");
  }

  @Test
  void pastedRollsAreSetBesideTheOdds() {
    show("show distribution of d6", "1/6");
    browser.find("#tab-fit").click();
    browser.fill("#rolls", "1\t10\n2\t10\n3\t10\n4\t10\n5\t10\n6\t70");
    browser.awaitResults("120");
    assertThat(browser.text("#results")).containsIgnoringCase("luck").contains("70", "20");
  }

  @Test
  void shippedHomeworkGivesTheCommandLinesSheets() {
    browser.choose("open", "koffing-homework.yaml");
    browser.awaitResults("30 sheets");
    assertThat(printed("Sheets"))
        .isEqualTo(made(Shipped.find("koffing-homework.yaml").orElseThrow(), "sheets.html"));
  }
}
