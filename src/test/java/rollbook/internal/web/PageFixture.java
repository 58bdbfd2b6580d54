package rollbook.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One browser for a class's tests, each of which finds the page as on a first visit. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class PageFixture {
  protected static final String MINE = "game \"Mine\"; trials 100; show chance of d8 = 1";
  protected static final String ENDLESS = "trials 1000000000000000; show chance of 3d6 > 10";

  /** A script that gives the start of each table that is wider than its place. */
  protected static final String SCROLLING_SIDEWAYS =
      "return [...document.querySelectorAll('html, #answers, .table')].filter(e => e.scrollWidth >"
          + " e.clientWidth + 1).map(e => e.textContent.slice(0, 80)).join('\\n')";

  protected Browser browser;
  protected Path folder;

  protected abstract Browser start(Path downloads) throws IOException;

  protected abstract String address();

  @BeforeAll
  void startBrowser(@TempDir Path downloads) throws IOException {
    folder = downloads;
    browser = start(downloads);
  }

  @AfterAll
  void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void visit() {
    browser.driver.get(address());
    browser.awaitResults("Three dice");
  }

  @AfterEach
  void leave() {
    browser.script(
        "Storage.prototype.setItem = () => {}; localStorage.clear(); sessionStorage.clear()");
    browser.driver.get("about:blank");
    assertThat(browser.log()).allMatch(line -> line.contains("/api/"), "only failed calls");
  }

  protected void show(String rules, String expected) {
    browser.paste(rules);
    browser.awaitResults(expected);
  }
}
