package rollbook.internal.web;

import java.io.IOException;
import java.nio.file.Path;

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
}
