package rollbook.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** rollbook.html, opened from the disk in Chromium. */
class ChromiumPageIT extends PageChecks {
  @Override
  protected Browser start(Path downloads) throws IOException {
    return Browser.chromium(downloads);
  }

  @Override
  protected String address() {
    return Browser.PAGE.toUri().toString();
  }

  @Test
  void aBrowserThatCannotRunTheKernelOrTheScriptsIsToldSo() throws IOException {
    String page = Files.readString(Browser.PAGE);
    ByteArrayOutputStream newer = new ByteArrayOutputStream();
    try (OutputStream module = new GZIPOutputStream(newer)) {
      module.write(new byte[] {0, 'a', 's', 'm', 99, 0, 0, 0});
    }
    String kernel = "id=\"kernel\">" + Base64.getEncoder().encodeToString(newer.toByteArray());
    visitInstead(page.replaceFirst("id=\"kernel\">[^<]*+", kernel));
    browser.awaitText("#problems", "too old");
    assertThat(browser.find("#too-old").isDisplayed()).isFalse();
    visitInstead(page.replace("type=\"module\"", "type=\"unknown\""));
    assertThat(browser.find("#too-old").isDisplayed()).isTrue();
    visit();
  }

  private void visitInstead(String page) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "page", ".html"), page);
    browser.driver.get(file.toUri().toString());
  }
}
