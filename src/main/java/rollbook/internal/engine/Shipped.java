package rollbook.internal.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** The games and YAML files that come with the program. */
public final class Shipped {
  private static final String FOLDER = "rollbook/rules/";
  private static final String GAME = ".dice";
  private static final Pattern NAME = Pattern.compile("[a-z0-9_-]+\\.(dice|yaml)");

  /** In a checkout, the folder from which the jar's copies are made; else empty. */
  private static final String ORIGINALS = System.getProperty("rollbook.games", "");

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
    try (InputStream in = open(file)) {
      return in == null ? Optional.empty() : Optional.of(Source.read(file, in, Limits.STANDARD));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a source is a shipped one, and so finds what it names among the others. */
  public static boolean holds(Source source) {
    return source.path() == null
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

  private static @Nullable InputStream open(String file) throws IOException {
    if (ORIGINALS.isEmpty()) {
      return Shipped.class.getResourceAsStream("/" + FOLDER + file);
    }
    Path original = Path.of(ORIGINALS, file);
    return Files.isRegularFile(original) ? Files.newInputStream(original) : null;
  }

  private static List<String> files() {
    try {
      if (!ORIGINALS.isEmpty()) {
        return filesIn(Path.of(ORIGINALS));
      }
      URL folder = Shipped.class.getResource("/" + FOLDER);
      if (folder == null) {
        return List.of();
      }
      if (!(folder.openConnection() instanceof JarURLConnection connection)) {
        return filesIn(Path.of(folder.toURI()));
      }
      connection.setUseCaches(false);
      try (JarFile jar = connection.getJarFile()) {
        return jar.stream()
            .map(ZipEntry::getName)
            .filter(entry -> entry.startsWith(FOLDER))
            .map(entry -> entry.substring(FOLDER.length()))
            .filter(NAME.asMatchPredicate())
            .toList();
      }
    } catch (IOException | URISyntaxException e) {
      throw Refusal.of("unreadable", "The shipped games cannot be listed: " + e.getMessage());
    }
  }

  private static List<String> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(NAME.asMatchPredicate())
          .toList();
    }
  }
}
