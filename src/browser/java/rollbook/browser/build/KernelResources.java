package rollbook.browser.build;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.teavm.extension.spi.resources.ResourcesPolicy;
import rollbook.internal.engine.Shipped;

/** Has TeaVM put Rollbook's resources into the module, but for the page's own files. */
public final class KernelResources implements ResourcesPolicy {
  static final String INDEX = "rollbook/rules.index";

  @Override
  public String[] supplyResources(Collection<? extends String> classes) {
    return Stream.concat(Stream.of(INDEX), under("rollbook").stream())
        .filter(name -> !name.endsWith(".class") && !name.startsWith("rollbook/internal/web/"))
        .toArray(String[]::new);
  }

  /** The files in a folder of the main classes, named from the class path's root. */
  static List<String> under(String folder) {
    try {
      Path root =
          Path.of(Shipped.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      try (Stream<Path> files = Files.walk(root.resolve(folder))) {
        return files
            .filter(Files::isRegularFile)
            .map(file -> root.relativize(file).toString().replace('\\', '/'))
            .sorted()
            .toList();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
