package rollbook.internal.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import rollbook.internal.engine.Mender;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.report.text.Printable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Mends a rule file wherever only one thing can have been meant. */
final class FixCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "FILE",
            "FILE is a .dice file, which is first copied to FILE.bak; or - to read standard input",
            "and print the mended rules. What could mean two things is left for you to choose.")
        .examples("mygame.dice");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    if (arguments.plain().size() != 1) {
      throw arguments.wrong("Say which one file to fix.");
    }
    String name = arguments.plain().get(0);
    Source source = GameFiles.read(name, terminal);
    Path path = source.path();
    if (Experiment.isNamed(source.name()) || (path == null && !name.equals("-"))) {
      throw arguments.wrong("Only a .dice file of your own can be fixed.");
    }
    Mender.Mended mended = Mender.mend(source, Rules.Reach.FILES, Limits.STANDARD);
    if (path == null) {
      terminal.print(mended.source().text());
      changes(mended).forEach(terminal::note);
    } else if (mended.applied().isEmpty()) {
      terminal.print(
          mended.runs() ? "Nothing needs fixing.\n" : "Nothing here can be fixed without you.\n");
    } else {
      Path copy = save(path, mended.source().text());
      changes(mended).forEach(line -> terminal.print(line + "\n"));
      terminal.print(
          Printable.of("Wrote " + path + ". It is kept as it was in " + copy + ".") + "\n");
    }
    terminal.report(mended.left());
    return mended.runs() ? DONE : REFUSED;
  }

  /** For each fix its reason, then the lines that went and those that came. */
  private static List<String> changes(Mender.Mended mended) {
    List<String> lines = new ArrayList<>();
    for (Diagnostic error : mended.applied()) {
      Source before = Objects.requireNonNull(error.span()).source();
      List<String> old = before.text().lines().toList();
      List<String> now = Edit.apply(before, error.remedies().get(0).edits()).lines().toList();
      lines.add(error.message());
      without(old, now).forEach(line -> lines.add("  - " + line));
      without(now, old).forEach(line -> lines.add("  + " + line));
    }
    return lines.stream().map(Printable::of).toList();
  }

  private static List<String> without(List<String> lines, List<String> others) {
    List<String> left = new ArrayList<>(lines);
    others.forEach(left::remove);
    return left;
  }

  /** Keeps the file's own bytes under a new name, then writes it with the line ends that it had. */
  private static Path save(Path path, String text) {
    try {
      byte[] original = Files.readAllBytes(path);
      Path copy = Path.of(path + ".bak");
      for (int number = 2; Files.exists(copy); number++) {
        copy = Path.of(path + ".bak" + number);
      }
      boolean windows = new String(original, StandardCharsets.UTF_8).contains("\r\n");
      OutputFile mended = OutputFile.at(path, List.of());
      OutputFile.at(copy, List.of()).write(original);
      mended.write(windows ? text.replace("\n", "\r\n") : text);
      return copy;
    } catch (IOException e) {
      throw OutputFile.failed(path, e);
    }
  }
}
