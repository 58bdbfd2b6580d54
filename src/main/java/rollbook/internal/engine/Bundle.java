package rollbook.internal.engine;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * The contents of rules/, as this JVM has them; the browser has a twin of this class. A file's name
 * starts from that folder and is parted by slashes.
 */
final class Bundle {
  private static final String FOLDER = "rollbook/rules/";

  /** In a checkout, the folder from which the jar's copies are made; else empty. */
  private static final String ORIGINALS = System.getProperty("rollbook.games", "");

  private Bundle() {}

  static @Nullable InputStream open(String file) throws IOException {
    if (ORIGINALS.isEmpty()) {
      return Bundle.class.getResourceAsStream("/" + FOLDER + file);
    }
    Path original = Path.of(ORIGINALS, file);
    return Files.isRegularFile(original) ? Files.newInputStream(original) : null;
  }

  /** Everything in the folder and below it, in no order. */
  static List<String> files() throws IOException {
    if (!ORIGINALS.isEmpty()) {
      return filesIn(Path.of(ORIGINALS));
    }
    URL folder = Bundle.class.getResource("/" + FOLDER);
    if (folder == null) {
      return List.of();
    }
    if (!(folder.openConnection() instanceof JarURLConnection connection)) {
      try {
        return filesIn(Path.of(folder.toURI()));
      } catch (URISyntaxException e) {
        throw new IOException(e);
      }
    }
    connection.setUseCaches(false);
    try (JarFile jar = connection.getJarFile()) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(entry -> entry.startsWith(FOLDER))
          .map(entry -> entry.substring(FOLDER.length()))
          .toList();
    }
  }

  private static List<String> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.map(file -> folder.relativize(file).toString().replace('\\', '/')).toList();
    }
  }
}
