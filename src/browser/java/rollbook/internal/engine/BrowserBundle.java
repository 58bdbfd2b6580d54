package rollbook.internal.engine;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The twin of {@link Bundle}. Nothing can be listed in a module, so the build writes an index. */
final class BrowserBundle {
  private BrowserBundle() {}

  static @Nullable InputStream open(String file) {
    return BrowserBundle.class.getResourceAsStream("/rollbook/rules/" + file);
  }

  static List<String> files() throws IOException {
    try (InputStream index = BrowserBundle.class.getResourceAsStream("/rollbook/rules.index")) {
      byte[] names = Objects.requireNonNull(index).readAllBytes();
      return List.of(new String(names, StandardCharsets.UTF_8).split("\n"));
    }
  }
}
