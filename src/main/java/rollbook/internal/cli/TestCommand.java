package rollbook.internal.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import rollbook.internal.answer.Figures;
import rollbook.internal.engine.Claim;
import rollbook.internal.engine.Rules;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Runs the tests that rule files carry. */
final class TestCommand implements Command {
  private int passed;
  private int failed;

  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "FILE|FOLDER...", "A folder stands for every .dice file in it, and in its folders.")
        .examples("koffing", "mygames/");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    if (arguments.plain().isEmpty()) {
      throw arguments.wrong("Say which file or folder to test.");
    }
    List<String> files = new ArrayList<>();
    for (String name : arguments.plain()) {
      files.addAll(
          Files.isDirectory(Arguments.path(name)) ? filesIn(Path.of(name)) : List.of(name));
    }
    int code = DONE;
    int broken = 0;
    for (String file : files) {
      try {
        test(GameFiles.read(file, terminal), terminal);
      } catch (Refusal refusal) {
        terminal.report(refusal.diagnostics());
        terminal.print(Printable.of(file) + ": " + terminal.ink().red("cannot be tested") + "\n");
        code = Math.max(code, Command.exitCode(refusal));
        broken++;
      }
    }
    if (files.size() > 1) {
      String untested =
          broken == 0 ? "" : "; " + Figures.count(broken, "file") + " cannot be tested";
      terminal.print(
          "\n"
              + Figures.count(files.size(), "file")
              + ": "
              + tally(passed, failed, terminal.ink())
              + untested
              + "\n");
    }
    return Math.max(code, failed > 0 ? TEST_FAILED : DONE);
  }

  private void test(Source source, Terminal terminal) {
    Rules rules = GameFiles.rules(source);
    terminal.report(rules.book().warnings());
    List<Claim> claims = rules.test();
    List<Diagnostic> failures =
        claims.stream().map(Claim::failure).filter(Objects::nonNull).toList();
    terminal.report(failures);
    passed += claims.size() - failures.size();
    failed += failures.size();
    String result =
        claims.isEmpty()
            ? "has no `expect` or `example` line"
            : tally(claims.size() - failures.size(), failures.size(), terminal.ink());
    terminal.print(Printable.of(source.name()) + ": " + result + "\n");
  }

  private static String tally(int passed, int failed, Ink ink) {
    return ink.green(passed + " passed") + (failed == 0 ? "" : ", " + ink.red(failed + " failed"));
  }

  private static List<String> filesIn(Path folder) {
    // The dot leads through a folder that is itself a link.
    try (Stream<Path> all = Files.walk(folder.resolve("."))) {
      List<String> files =
          all.filter(Files::isRegularFile)
              .filter(file -> file.getFileName().toString().matches("(?is)[^.].*\\.dice"))
              .map(file -> folder.resolve(folder.resolve(".").relativize(file)).toString())
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw Refusal.of("no-file", "There is no .dice file in " + folder + ".");
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      throw Refusal.of(
          "unreadable", "The folder " + folder + ", or one inside it, cannot be read.");
    }
  }
}
