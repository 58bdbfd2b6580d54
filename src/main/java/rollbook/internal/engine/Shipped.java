package rollbook.internal.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** The games and YAML files that come with the program. */
public final class Shipped {
  private static final String GAME = ".dice";
  private static final Pattern NAME = Pattern.compile("[a-z0-9_-]+\\.(dice|yaml)");

  private Shipped() {}

  /** The games' names, without ending, in order. */
  public static List<String> games() {
    return files().stream()
        .filter(file -> file.endsWith(GAME))
        .map(file -> file.substring(0, file.length() - GAME.length()))
        .sorted()
        .toList();
  }

  /** The YAML files' names, with their ending, in order. */
  public static List<String> yamlFiles() {
    return files().stream().filter(file -> file.endsWith(".yaml")).sorted().toList();
  }

  /** The games' names, and then the YAML files'. */
  public static List<String> names() {
    return Stream.concat(games().stream(), yamlFiles().stream()).toList();
  }

  /** The text of "koffing", "Koffing.dice" or "koffing.yaml". It has a file's name but no path. */
  public static Optional<Source> find(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String file = lower.indexOf('.') < 0 ? lower + GAME : lower;
    if (!NAME.matcher(file).matches()) {
      return Optional.empty();
    }
    try (InputStream in = Bundle.open(file)) {
      return in == null ? Optional.empty() : Optional.of(Source.read(file, in, Limits.STANDARD));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a source is a shipped one, and so finds what it names among the others. */
  public static boolean holds(Source source) {
    return !source.isFile()
        && find(source.name()).filter(found -> found.text().equals(source.text())).isPresent();
  }

  /** A file's first comment line, or nothing. */
  public static String description(Source source) {
    return source
        .text()
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.substring(1).strip())
        .filter(line -> !line.isEmpty())
        .findFirst()
        .orElse("");
  }

  private static List<String> files() {
    try {
      return Bundle.files().stream().filter(file -> NAME.matcher(file).matches()).toList();
    } catch (IOException e) {
      throw Refusal.of("unreadable", "The shipped games cannot be listed: " + e.getMessage());
    }
  }
}
