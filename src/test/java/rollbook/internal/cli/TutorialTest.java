package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The manual quotes just what its commands print, for the files that it has the reader save. */
class TutorialTest {
  private static final Pattern FILE = Pattern.compile("(?s)```dice\n(# (\\S+)\n.*?)```");
  private static final Pattern COMMAND =
      Pattern.compile("(?s)```console\n\\$ rollbook ([^\n]+)\n(.*?)```");
  private static final Pattern ARGUMENT = Pattern.compile("\"[^\"]*\"|\\S+");

  @TestFactory
  List<DynamicTest> eachCommandPrintsWhatIsQuoted(@TempDir Path folder) throws IOException {
    StringBuilder pages = new StringBuilder();
    for (String name : List.of("tutorial", "working", "experiments")) {
      pages.append(Files.readString(Path.of("docs", name + ".md")));
    }
    String page = pages.toString().replace("\r\n", "\n");
    for (MatchResult file : FILE.matcher(page).results().toList()) {
      Files.writeString(folder.resolve(file.group(2)), file.group(1));
    }
    List<DynamicTest> tests =
        COMMAND
            .matcher(page)
            .results()
            .map(
                quoted ->
                    dynamicTest(
                        quoted.group(1),
                        () ->
                            assertThat(printed(quoted.group(1), folder))
                                .isEqualTo(quoted.group(2))))
            .toList();
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static String printed(String command, Path folder) {
    Session session =
        Session.of(
            ARGUMENT
                .matcher(command)
                .results()
                .map(found -> found.group().replace("\"", ""))
                .map(word -> word.endsWith(".dice") ? folder.resolve(word).toString() : word)
                .toArray(String[]::new));
    return (session.err() + session.out()).replace(folder + File.separator, "");
  }
}
