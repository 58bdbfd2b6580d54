package rollbook.internal.report.export;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;

/** Fills in the Mustache templates of HTML pages. */
public final class Template {
  private Template() {}

  /** The template is a resource beside the owner. Values are escaped, and empty text is false. */
  public static String render(Class<?> owner, String name, Map<String, Object> values) {
    try (Reader template =
        new InputStreamReader(
            Objects.requireNonNull(owner.getResourceAsStream(name)), StandardCharsets.UTF_8)) {
      return Mustache.compiler().emptyStringIsFalse(true).compile(template).execute(values);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
