package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class MarkCommandTest {
  @TempDir Path folder;
  private String rules;

  @BeforeEach
  void writeRules() throws IOException {
    rules =
        Files.writeString(
                folder.resolve("d.dice"),
                "input n = 4 from 4 to 5\n"
                    + "roll d6\n"
                    + "win if sum >= n\n"
                    + "trials 600\n"
                    + "say \"Won {times win}\"")
            .toString();
  }

  private void submit(String name, String script) throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("in")).resolve(name), script);
  }

  @Test
  void aFolderGivesEachProgramItsVerdictAndLeavesNoneRunning() throws IOException {
    submit("a", "read n; echo won $(( (7 - n) * 100 ))");
    submit("b", "read n; echo won $(( (6 - n) * 100 ))");
    submit("c <&>", "echo oops >&2; exit 3");
    submit(
        "d", "while :; do echo spam spam spam spam spam spam spam spam spam spam spam spam; done");
    submit("e", "(sleep 60 & echo $! > ../orphan); sleep 60");
    submit("f", "echo hello");
    Session marked =
        Session.of(
            "mark",
            rules,
            "--each",
            folder.resolve("in").toString(),
            "--seconds",
            "4",
            "--format",
            "junit",
            "--",
            "sh",
            "{}");
    assertThat(marked.code()).isEqualTo(1);
    Document xml = Jsoup.parse(marked.out(), Parser.xmlParser());
    assertThat(
            xml.select("testcase").stream()
                .map(test -> test.attr("name") + ": " + test.children().attr("type")))
        .containsExactly(
            "a: ",
            "b: wrong figures",
            "c <&>: crashed",
            "d: too much output",
            "e: timed out",
            "f: wrong output");
    assertThat(xml.select("testsuite[tests=6][failures=2][errors=3]").text())
        .contains("“sum > n”", "oops", "not to roll any dice");
    Path orphan = Path.of("/proc", Files.readString(folder.resolve("orphan")).strip(), "stat");
    // One that has ended may still wait to be reaped.
    assertThat(Files.exists(orphan) ? Files.readString(orphan) : ") Z").contains(") Z");
  }

  @Test
  void oneProgramGivesGradescopeItsScore() {
    Session right =
        Session.of(
            "mark",
            rules,
            "--format",
            "gradescope",
            "--",
            "sh",
            "-c",
            "read n; echo won $(( (7 - n) * 100 ))");
    assertThat(right.code()).isZero();
    assertThat(right.json().at("/score").asInt()).isOne();
    assertThat(right.json().at("/tests/0/output").asText()).contains("PASSED");
    Session wrong = Session.of("mark", rules, "--format", "json", "--", "sh", "-c", "echo won 1");
    assertThat(wrong.json().at("/programs/0/figures/0/exact").asDouble()).isEqualTo(300);
    assertThat(wrong.json().at("/programs/0/points").asInt(-1)).isZero();
  }

  @Test
  void theRollsAreWrittenAsTestCases() throws IOException {
    Path file = folder.resolve("rolls.json");
    assertThat(Session.of("mark", rules, "--rolls", file.toString()).code()).isZero();
    JsonNode rolls = new ObjectMapper().readTree(file.toFile());
    assertThat(rolls)
        .isNotEmpty()
        .allMatch(
            roll ->
                roll.at("/right/outcome")
                    .asText()
                    .equals(
                        roll.at("/dice/0").asInt() >= roll.at("/inputs/n").asInt()
                            ? "win"
                            : "lose"));
  }

  @Test
  void theTeachersOwnSlipIsNoVerdictOnAStudent() {
    Session missing = Session.of("mark", rules, "--", "pyhton3", "koffing.py");
    assertThat(missing.code()).isEqualTo(2);
    assertThat(missing.err()).contains("`pyhton3` cannot be started");
    assertThat(Session.of("mark", "galileo", "--", "true").err()).contains("no `say` line");
  }
}
