package rollbook.internal.web.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.chrome.ChromeDriver;
import rollbook.internal.engine.Shipped;
import rollbook.internal.source.Source;
import rollbook.internal.web.Browser;
import rollbook.internal.web.PageChecks;

/** The page, computing through a server. */
class ServedPageTest extends PageChecks {
  /** With no end to a run's time, one ends only if the page cancels it. */
  private static final Budgets PATIENT =
      new Budgets(Duration.ofDays(1), Duration.ofDays(1), Duration.ofDays(1), 2, 9);

  private Playground playground = Playground.start(Playground.LOOPBACK, 0, null, PATIENT);
  private final String address = playground.addresses().get(0);

  @Override
  protected Browser start(Path downloads) {
    return Browser.chromium(downloads);
  }

  @Override
  protected String address() {
    return address;
  }

  @AfterAll
  void stopServer() {
    playground.close();
  }

  private void restart(@Nullable Source file) {
    playground.close();
    int port = Integer.parseInt(address.replaceAll(".*:|/", ""));
    playground = Playground.start(Playground.LOOPBACK, port, file, PATIENT);
  }

  @Test
  void aNewerEditCancelsTheOlderRun() {
    browser.paste(ENDLESS);
    browser.await("the run to start", () -> playground.running() == 1);
    assertThat(browser.text("#results[data-state=current]")).isEmpty();
    show(MINE, "1/8");
    browser.await("the run to stop", () -> playground.running() == 0);
  }

  @Test
  void typingGoesOnWhileTheServerIsStopped() {
    playground.close();
    browser.paste(MINE);
    browser.awaitText("#problems", "does not answer");
    assertThat(browser.text("#results[data-state=current]")).isEmpty();
    restart(null);
    browser.awaitResults("1/8");
  }

  @Test
  void aServedFileOpensOnceAndKeepsEarlierDrafts() {
    show(MINE, "1/8");
    restart(Source.of("lesson.dice", "show chance of d7 = 1"));
    browser.driver.navigate().refresh();
    browser.awaitResults("1/7");
    show("show chance of d7 > 1", "6/7");
    browser.driver.navigate().refresh();
    browser.awaitText("#games", "lesson");
    browser.awaitResults("6/7");
    browser.choose("open", "Mine");
    browser.awaitResults("1/8");
    restart(null);
  }

  @Test
  void openMendsItselfAfterAFailedStart() {
    ((ChromeDriver) browser.driver).executeCdpCommand("Network.enable", Map.of());
    block(List.of("*/api/start"));
    browser.driver.navigate().refresh();
    browser.awaitResults("Three dice");
    assertThat(browser.text("#games")).isEmpty();
    block(List.of());
    browser.choose("open", "koffing");
    browser.awaitResults("11021/23328");
  }

  private void block(List<String> urls) {
    ((ChromeDriver) browser.driver)
        .executeCdpCommand("Network.setBlockedURLs", Map.of("urls", urls));
  }

  @Test
  void noShippedGameScrollsSidewaysOrOpensOnCommands() {
    for (String game : Shipped.games()) {
      browser.choose("open", game);
      browser.awaitResults("trials");
      assertThat(browser.rules()).doesNotContain("rollbook run");
      browser.script("document.querySelectorAll('#results details').forEach(d => d.open = true)");
      assertThat(browser.script(SCROLLING_SIDEWAYS)).as(game).isEmpty();
    }
  }

  @Test
  void downloadsFollowTheViewAndHoldEveryChart() throws IOException {
    show("game \"Pair\"\nd2\n2d2", "std. dev.");
    browser.find(".views button:nth-child(2)").click();
    browser.awaitText("#results chart-view", "distributions compared (at least)");
    browser.choose("download", "Tables for a spreadsheet");
    assertThat(browser.downloaded("pair.csv").lines())
        .anyMatch(line -> line.matches("3,0,[^,]*,0,[^,]*,[^,]*,0.75"))
        .anyMatch(line -> line.matches("mean,.*,1.5,.*,3"));
    show(
        "game \"Pair\"; roll 2d2; show table of sum; show mean of sum; show chance of sum = 2; show"
            + " tree",
        "1st d2");
    browser.find("#download-menu summary").click();
    browser.find("[data-format=svg]").click();
    assertThat(browser.downloaded("pair.svg"))
        .contains("distribution of sum (at least)", "chance of sum = 2", "1st d2");
    browser.find(".views button:first-child").click();
  }
}
