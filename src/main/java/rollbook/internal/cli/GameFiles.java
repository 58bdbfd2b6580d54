package rollbook.internal.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Shipped;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Spelling;

/** Finds the text that an argument names: a file, a shipped game, or standard input. */
final class GameFiles {
  /** The name in messages of rules that are typed on the command line. */
  static final String INLINE = "<rules>";

  private static final String ENDING = ".dice";

  private GameFiles() {}

  static Source read(String name, Terminal terminal) {
    return find(name, terminal).orElseThrow(() -> missing(name));
  }

  /** A file of one's own, even with its ending left off, comes before a shipped game. */
  static Optional<Source> find(String name, Terminal terminal) {
    if (name.equals("-")) {
      return Optional.of(Source.read("<stdin>", terminal.in(), Limits.STANDARD));
    }
    Path path = Arguments.path(name);
    if (Files.exists(path) && !Files.isDirectory(path)) {
      return Optional.of(Source.read(path, Limits.STANDARD));
    }
    if (Files.isRegularFile(Path.of(name + ENDING))) {
      return Optional.of(Source.read(Path.of(name + ENDING), Limits.STANDARD));
    }
    Optional<Source> shipped = Shipped.find(name);
    if (shipped.isPresent() && name.contains(".")) {
      terminal.note("note: There is no " + name + " in this folder, so this is the shipped one.");
    }
    // Reading a folder, or a file in a locked one, says what is the matter with it.
    boolean unreadable =
        Files.isDirectory(path) ? !name.isEmpty() : looksLikeFile(name) && !Files.notExists(path);
    return shipped.isEmpty() && unreadable
        ? Optional.of(Source.read(path, Limits.STANDARD))
        : shipped;
  }

  /** The rules of a rule file, or those of an experiment as they are written. */
  static Rules rules(Source file) {
    return Experiment.isNamed(file.name())
        ? Experiment.load(file, Rules.Reach.FILES, Limits.STANDARD).rules()
        : Rules.load(file, Rules.Reach.FILES, Limits.STANDARD);
  }

  static boolean looksLikeFile(String text) {
    return text.matches("(?i).*\\.(dice|ya?ml|txt)");
  }

  static boolean looksLikeDice(String text) {
    return text.matches("(?is)[-(\\[]*\\d*d(\\d|%|f\\b).*") && !looksLikeFile(text);
  }

  static Refusal missing(String name) {
    Path path = Arguments.path(name);
    List<String> known = new ArrayList<>(neighbours(path));
    known.addAll(Shipped.names());
    String bare = String.valueOf(path.getFileName()).replaceFirst("\\.dice$", "");
    String otherwise = "`rollbook list` shows the shipped games.";
    if (looksLikeDice(name)) {
      otherwise = "For the odds of dice, use `rollbook odds " + Arguments.quoted(name) + "`.";
    } else if (name.contains(" ") && !looksLikeFile(name)) {
      otherwise = "To give the rules themselves, put `-e` before them.";
    } else if (Shipped.find(bare).isPresent()) {
      otherwise = "Did you mean the shipped game, `" + bare + "`?";
    }
    return Refusal.of(
        "no-file",
        "There is no "
            + (path.getParent() == null ? "file or shipped game" : "file")
            + " called `"
            + name
            + "`.",
        Spelling.didYouMean(name, known, Spelling.didYouMean(bare, known, otherwise)));
  }

  /** The rule and YAML files beside a path, named as that path is. */
  private static List<String> neighbours(Path path) {
    try (Stream<Path> files =
        Files.list(Objects.requireNonNullElse(path.getParent(), Path.of("")))) {
      boolean endings = looksLikeFile(path.toString());
      return files
          .map(Path::toString)
          .filter(GameFiles::looksLikeFile)
          .map(file -> endings ? file : file.replaceFirst("\\.dice$", ""))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }

  /** The paths of those sources that are files, which no output may replace. */
  static List<Path> paths(Collection<Source> sources) {
    List<Path> paths = new ArrayList<>();
    for (Source source : sources) {
      if (source.path() != null) {
        paths.add(source.path());
      }
    }
    return paths;
  }
}
