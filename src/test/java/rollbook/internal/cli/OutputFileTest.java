package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path folder;

  @Test
  void replacesAFileAndLeavesNoDraft() throws IOException {
    Path file = Files.writeString(folder.resolve("odds.svg"), "old");
    OutputFile.at(file, List.of()).write("new");
    assertThat(file).hasContent("new");
    assertThat(folder.toFile().list()).containsExactly("odds.svg");
  }

  @Test
  void neverWritesOverAnInputUnderAnyName() throws IOException {
    Path rules = Files.writeString(folder.resolve("game.dice"), "roll d6");
    Path soft = Files.createSymbolicLink(folder.resolve("soft.svg"), rules);
    Path hard = Files.createLink(folder.resolve("hard.svg"), rules);
    for (Path name : List.of(rules, folder.resolve("./game.dice"), soft, hard)) {
      assertThatThrownBy(() -> OutputFile.at(name, List.of(rules)))
          .hasMessageContaining("would destroy");
    }
  }

  @Test
  void writesThroughALink() throws IOException {
    Path real = Files.writeString(folder.resolve("real.svg"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link.svg"), real);
    OutputFile.at(link, List.of()).write("new");
    assertThat(real).hasContent("new");
    assertThat(link).isSymbolicLink();
  }

  @Test
  void createKeepsWhatIsThere() throws IOException {
    Path file = Files.writeString(folder.resolve("game.dice"), "mine");
    assertThatThrownBy(() -> OutputFile.at(file, List.of()).create("new"))
        .hasMessageContaining("already exists");
    assertThat(file).hasContent("mine");
  }

  @Test
  void refusesAFolderAndAMissingOne() {
    assertThatThrownBy(() -> OutputFile.at(folder, List.of())).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> OutputFile.at(folder.resolve("no/odds.svg"), List.of()))
        .hasMessageContaining("no folder");
  }
}
