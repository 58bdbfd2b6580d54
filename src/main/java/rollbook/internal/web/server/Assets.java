package rollbook.internal.web.server;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import rollbook.internal.web.api.Rejection;
import rollbook.internal.web.api.Reply;

/** The page's files, all from the jar. */
public final class Assets {
  private static final String FOLDER = "/rollbook/internal/web/";
  private static final Pattern NAME = Pattern.compile("[a-z0-9-]+\\.(html|css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");
  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "codemirror.js",
          webjar("codemirror", "lib/codemirror.js"),
          "codemirror.css",
          webjar("codemirror", "lib/codemirror.css"),
          "show-hint.js",
          webjar("codemirror", "addon/hint/show-hint.js"),
          "show-hint.css",
          webjar("codemirror", "addon/hint/show-hint.css"),
          "d3.js",
          webjar("d3", "dist/d3.min.js"),
          "document.css",
          "/rollbook/internal/report/export/document.css");

  private Assets() {}

  static Reply named(String name) {
    byte[] bytes = read(name);
    String type = TYPES.get(name.substring(name.indexOf('.') + 1));
    return new Reply(200, Objects.requireNonNull(type), bytes);
  }

  /** Throws a {@link Rejection} for a name that is none of theirs. */
  public static byte[] read(String name) {
    if (NAME.matcher(name).matches()) {
      String path = ELSEWHERE.getOrDefault(name, FOLDER + name);
      try (InputStream in = Assets.class.getResourceAsStream(path)) {
        if (in != null) {
          return in.readAllBytes();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    throw Rejection.noSuchPage();
  }

  /** A webjar's folder is named for its version, which only the build knows. */
  private static String webjar(String library, String file) {
    String about = "/META-INF/maven/org.webjars.npm/" + library + "/pom.properties";
    try (InputStream in = Objects.requireNonNull(Assets.class.getResourceAsStream(about))) {
      Properties properties = new Properties();
      properties.load(in);
      return String.join(
          "/", "/META-INF/resources/webjars", library, properties.getProperty("version"), file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
