package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassroomCommandsTest {
  private static final String HOMEWORK =
      """
      rules: koffing
      seed: 7
      students: roster.csv
      vary: {dice: 6..12, health: 2..6}
      require: {chance of win: 20%..80%}
      trials: 1000
      questions: [{ask: "How likely is a win?", answer: chance of win}]
      """;

  private static Session worksheet(Path folder, String roster, String... flags) throws IOException {
    Files.writeString(folder.resolve("roster.csv"), roster);
    Path yaml = Files.writeString(folder.resolve("homework.yaml"), HOMEWORK);
    return Session.of(
        Stream.concat(
                Stream.of("worksheet", yaml.toString(), "--out", folder.resolve("out").toString()),
                Stream.of(flags))
            .toArray(String[]::new));
  }

  @Test
  void theShippedHomeworkGivesThirtyProblemsWhoseKeyPasses(@TempDir Path folder)
      throws IOException {
    Session made = Session.of("worksheet", "koffing-homework.yaml", "--out", folder.toString());
    assertThat(made.out()).startsWith("Wrote 30 sheets of 2 questions");
    assertThat(made.err()).contains("may pass a program that").doesNotContain("share");
    StringBuilder answers = new StringBuilder("Name,Q1,Q2");
    for (String line : Files.readAllLines(folder.resolve("key.csv")).subList(1, 61)) {
      String[] cells = line.split(",", -1);
      answers.append(cells[3].equals("1") ? "\n" + cells[0] : "").append(',').append(cells[5]);
    }
    assertThat(Session.typing(answers.toString(), "grade", "koffing-homework.yaml", "-").out())
        .contains("60 of 60 answers consistent");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ada Lovelace\n李雷\n",
        "Last Name,First Name,Email Address,Homework\n"
            + "Date,,,12-Jan-2026\n"
            + "Points,,,100\n"
            + "Lovelace,Ada,,\n"
            + "李雷,,,\n"
            + "Class average,,,7",
        "Student,ID\nAda Lovelace,1\n李雷,2\n\"Student, Test\",99",
        "sourcedId,role,givenName,familyName\n"
            + "1,student,Ada,Lovelace\n"
            + "2,teacher,First,Last\n"
            + "3,student,李雷,",
        "Name,Role\nMs Rowe,Teacher\nAda Lovelace,Student\n李雷,Student",
        "\uFEFFClass 7B\r\n\r\nNo.;Vorname;Nachname\r\n1;Ada;Lovelace\r\n;;\r\n2;李雷;\r\n",
        "Student,ID,Section\n,,Manual Posting\n    Points Possible,,\nAda Lovelace,1,A\n李雷,2,A"
      })
  void aRosterIsReadAsItWasSaved(String roster, @TempDir Path folder) throws IOException {
    assertThat(worksheet(folder, roster).code()).isZero();
    assertThat(Files.readAllLines(folder.resolve("out/key.csv")))
        .map(line -> line.replaceAll(",0\\.\\d+", ""))
        .containsExactly(
            "student,dice,health,question,value,fraction,tolerance",
            "Ada Lovelace,8,4,1,13561/34992",
            "李雷,6,3,1,14617/46656");
  }

  @Test
  void nothingIsWrittenForAFaultyRoster(@TempDir Path folder) throws IOException {
    assertThat(worksheet(folder, "Name\nAda\nBo\n ADA").err())
        .contains("roster.csv:4:1: error", "line 2");
    assertThat(worksheet(folder, "Ada,7B\nBo,7B").err()).contains("Head that column `Name`");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void onlyForceOverwritesAndThenGivesTheSameBytes(@TempDir Path folder) throws IOException {
    Path key =
        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("key.csv"), "mine");
    Session refused = worksheet(folder, "Ada");
    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.err()).contains("already has key.csv", "--force");
    assertThat(folder.resolve("out").toFile().list()).containsExactly("key.csv");
    assertThat(key).hasContent("mine");
    assertThat(worksheet(folder, "Ada", "--force").code()).isZero();
    byte[] zip = Files.readAllBytes(folder.resolve("out/canvas.zip"));
    worksheet(folder, "Ada", "--force");
    assertThat(folder.resolve("out/canvas.zip")).hasBinaryContent(zip);
    assertThat(folder.resolve("out").toFile().list()).hasSize(6);
  }

  @Test
  void koffingsHiddenMistakesComeWithRollsThatReplay() {
    String out = Session.of("mistakes", "koffing", "dice=6", "health=2").out();
    String hidden = out.substring(out.indexOf("Hidden"), out.indexOf("Seen"));
    assertThat(hidden)
        .containsPattern("first pair of 5s.*\n *Cannot be seen here.*\n *With dice=")
        .containsPattern("“exactly three 1s”.*\n.*\n *With dice=");
    Matcher roll =
        Pattern.compile("This roll gives (damage = \\d+).*\n *rollbook (.*)").matcher(hidden);
    for (int found = 0; found < 5; found++) {
      assertThat(roll.find()).isTrue();
      assertThat(Session.of(roll.group(2).split(" ", -1)).lines()).contains(roll.group(1));
    }
    Matcher pairs = Pattern.compile("(?s)first pair of 5s.*?--dice (\\S+)").matcher(hidden);
    assertThat(pairs.find()).isTrue();
    assertThat(pairs.group(1).chars().filter(face -> face == '5').count())
        .isGreaterThanOrEqualTo(4);
  }
}
