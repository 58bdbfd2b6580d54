package rollbook.browser.build;

import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Has TeaVM compile {@code BrowserX} in place of {@code X}, wherever there is such a twin. */
public final class Twins extends SimpleSubstitutionPolicy {
  private static final String ZIP = "org.apache.commons.compress.archivers.zip";

  @Override
  public void contribute(SubstitutionSink sink) {
    sink.selectClasses(inPackage("rollbook.internal", true)).simpleNamePrefix("Browser");
    sink.selectClasses(inPackage(ZIP))
        .replacePackage(ZIP, "rollbook.browser.jdk.compress")
        .simpleNamePrefix("Browser");
    sink.selectClasses(inPackage("java", true))
        .replacePackage("java", "rollbook.browser.jdk")
        .simpleNamePrefix("Browser");
  }
}
