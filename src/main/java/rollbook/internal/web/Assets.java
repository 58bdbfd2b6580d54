package rollbook.internal.web;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;

/** The page's files, all from the jar. */
final class Assets {
  private static final Pattern OWN = Pattern.compile("[a-z-]+\\.(html|css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "codemirror.js", webjar("codemirror", "lib/codemirror.js"),
          "codemirror.css", webjar("codemirror", "lib/codemirror.css"),
          "show-hint.js", webjar("codemirror", "addon/hint/show-hint.js"),
          "show-hint.css", webjar("codemirror", "addon/hint/show-hint.css"),
          "uplot.js", webjar("uplot", "dist/uPlot.iife.min.js"),
          "uplot.css", webjar("uplot", "dist/uPlot.min.css"));

  private Assets() {}

  static Reply named(String name) throws IOException {
    if (OWN.matcher(name).matches()) {
      try (InputStream in = Assets.class.getResourceAsStream(LIBRARIES.getOrDefault(name, name))) {
        if (in != null) {
          String type = TYPES.get(name.substring(name.indexOf('.') + 1));
          return new Reply(200, Objects.requireNonNull(type), in.readAllBytes());
        }
      }
    }
    throw new Rejection(404, "route", "The playground has no such page.");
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
