package rollbook.internal.web.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.logging.LogEntry;
import rollbook.internal.source.Source;

/** The page in a real browser. */
class PageTest {
  /** A link that has been handed out. It must open for ever, so never change it. */
  private static final String FIRST_LINK =
      "#v1.eJwdzTEKwkAQBdCrDL9OkQRJIXgOm2nW7MQNbGZlN0FCyBW8gnewtvNCHsHB7sHn_78hL1EKjri6SYhx_"
          + "rzzIJG-z8eLwTrqbZlJ6UQNa04xmn3HOufRxUJNXbOWkO7UB6e9UBrI6UpdYUWFf9vWN6hdtNgrFBFvPrQWT8mL-ZLmgP0Hnqwu7g";

  private static final String MINE = "game \"Mine\"; trials 100; show chance of d8 = 1";

  /** With no end to a run's time, one ends only if the page cancels it. */
  private static final Budgets PATIENT =
      new Budgets(Duration.ofDays(1), Duration.ofDays(1), Duration.ofDays(1), 2, 9);

  @TempDir static Path folder;
  private static @Nullable Browser shared;

  private final Browser browser = Objects.requireNonNull(shared);
  private Playground playground = Playground.start(Playground.LOOPBACK, 0, null, PATIENT);
  private final String address = playground.addresses().get(0);

  @BeforeAll
  static void startBrowser() {
    shared = Browser.start(folder);
  }

  @AfterAll
  static void stopBrowser() {
    if (shared != null) {
      shared.close();
    }
  }

  @BeforeEach
  void visit() {
    browser.driver.get(address);
    browser.awaitResults("Three dice");
  }

  @AfterEach
  void leave() {
    browser.driver.get(address + "page/icon.svg");
    browser.script("localStorage.clear(); sessionStorage.clear()");
    playground.close();
    assertThat(browser.driver.manage().logs().get("browser").getAll())
        .extracting(LogEntry::getMessage)
        .allMatch(
            message -> message.contains("/api/") || message.contains("favicon"),
            "only failed calls are logged");
  }

  private void restart(@Nullable Source file) {
    playground.close();
    int port = Integer.parseInt(address.replaceAll(".*:|/", ""));
    playground = Playground.start(Playground.LOOPBACK, port, file, PATIENT);
  }

  private void show(String rules, String expected) {
    browser.paste(rules);
    browser.awaitResults(expected);
  }

  @Test
  void resultsFollowTypingAndAreNeverCurrentBesideAMistake() {
    show("roll 2d6\nshow chance of sum = 1", "chance of sum = 1");
    browser.press("2");
    browser.awaitResults("1/36");
    assertThat(browser.text(".is-dice")).isEqualTo("2d6");
    assertThat(browser.text("#read-back")).contains("6-sided dice");
    browser.press(" + smu");
    browser.awaitText(".CodeMirror .problem", "Did you mean sum?");
    assertThat(browser.text(".underlined.error")).isEqualTo("smu");
    assertThat(browser.text("#results[data-state=current]")).isEmpty();
    assertThat(browser.text("#status")).startsWith("Out of date");
    assertThat(browser.text("#read-back")).doesNotContain("6-sided dice");
    assertThat(browser.find("[data-format=csv]").isEnabled()).isFalse();
  }

  @Test
  void aNewerEditCancelsTheOlderRun() {
    browser.paste(BudgetsTest.ENDLESS);
    browser.await("the run to start", () -> playground.running() == 1);
    assertThat(browser.text("#results[data-state=current]")).isEmpty();
    show(MINE, "1/8");
    browser.await("the run to stop", () -> playground.running() == 0);
  }

  @Test
  void theKeyboardCompletesPhrasesAndNamesAndLeavesTheEditor() {
    show("wounds = d6\n", "wounds");
    browser.press("show distr");
    browser.awaitText(".CodeMirror-hint-active", "distribution");
    browser.press(Keys.DOWN, Keys.TAB);
    browser.paste(browser.rules().replaceFirst(" of$", "") + " of wo");
    browser.pressWithControl(" ");
    browser.awaitText(".CodeMirror-hint-active", "wounds");
    browser.press(Keys.ENTER);
    assertThat(browser.rules()).isEqualTo("wounds = d6\nshow distribution of wounds");
    browser.press(Keys.ENTER, "keep high");
    browser.awaitText(".CodeMirror-hint-active", "highest");
    browser.press(Keys.ENTER);
    assertThat(browser.rules()).endsWith("keep high\n");
    browser.press(Keys.TAB);
    assertThat(browser.focused()).isEqualTo("The rules, said back");
  }

  @Test
  void theKeyboardAloneGoesRoundAFreshPageAndOpensAGame() {
    List<String> stops = new ArrayList<>();
    for (int presses = 0; presses < 16; presses++) {
      browser.press(Keys.TAB);
      stops.add(browser.focused());
    }
    assertThat(stops).containsSubsequence("Open", "Download", "Share", "Rules", "Roll once");
    browser.driver.get(address);
    browser.awaitText("#games", "koffing");
    browser.press(Keys.TAB, Keys.ENTER);
    for (int presses = 0; presses < 99 && !browser.focused().startsWith("koffing"); presses++) {
      browser.press(Keys.TAB);
    }
    browser.press(Keys.ENTER);
    browser.awaitResults("11021/23328");
    browser.press(Keys.SPACE);
    assertThat(browser.script("return document.querySelector('#open-menu > div').scrollTop"))
        .isEqualTo("0");
  }

  @Test
  void leavingTheEditorChangesNoWord() {
    show("scores = d6; score = d4\n", "score");
    browser.press("show mean of score");
    browser.awaitText(".CodeMirror-hint", "scores");
    browser.press(Keys.TAB);
    assertThat(browser.rules()).endsWith("of score");
    assertThat(browser.focused()).isEqualTo("The rules, said back");
  }

  @Test
  void anOlderTabNeverPassesItsTextOffAsTheNewest() {
    String older = "input n = 2 from 1 to 9; show chance of d8 = n";
    show(older, "1/8");
    String firstTab = browser.driver.getWindowHandle();
    browser.driver.switchTo().newWindow(WindowType.TAB).get(address);
    browser.awaitResults("1/8");
    show("show chance of d9 = 1", "1/9");
    browser.driver.close();
    browser.driver.switchTo().window(firstTab);
    browser.find("[aria-label=n]").sendKeys(Keys.RIGHT);
    browser.awaitResults("n = 3");
    browser.driver.navigate().refresh();
    browser.awaitResults("n = 3");
    browser.script("sessionStorage.clear()");
    browser.driver.navigate().refresh();
    browser.awaitResults("1/9");
    assertThat(browser.script("return localStorage.length")).isEqualTo("1");
  }

  @Test
  void aBannerSaysThatRulesAreKeptOnlyWhileTheyAre() {
    browser.script(
        "let n = 0; for (let size = 1 << 22; size > 0; size >>= 1) {"
            + " try { for (;;) localStorage.setItem(n++, 'x'.repeat(size)); } catch {} }");
    show(MINE, "1/8");
    browser.choose("open", "koffing");
    assertThat(browser.text("#notice")).contains("will not store").doesNotContain("is kept");
    browser.script("localStorage.clear()");
    show("show chance of d9 = 1", "1/9");
    assertThat(browser.text("#notice")).isEmpty();
    browser.driver.navigate().refresh();
    browser.choose("open", "Mine");
    assertThat(browser.text("#notice")).contains("is kept");
  }

  @Test
  void draftsOfOneNameAreToldApartAndForgettingIsUndone() {
    for (String sides : List.of("7", "9")) {
      show("game \"Twin\"\nx = 1\nshow chance of d" + sides + " = x", "1/" + sides);
      browser.choose("open", "New rules");
    }
    browser.find("#open-menu summary").click();
    assertThat(browser.text(".preview")).isEqualTo("show chance of d9 = x\nshow chance of d7 = x");
    browser.find("[aria-label='Forget Twin (2)']").click();
    assertThat(browser.script("return localStorage.length")).isEqualTo("1");
    browser.press(Keys.ENTER);
    browser.driver.navigate().refresh();
    browser.choose("open", "Twin (2)");
    browser.awaitResults("1/9");
  }

  @Test
  void aSliderSetsAnInputAndASweepChartsIt() {
    browser.choose("open", "koffing");
    browser.awaitResults("11021/23328");
    browser.find("[aria-label=dice]").sendKeys(Keys.RIGHT, Keys.RIGHT);
    browser.find("[aria-label=health]").sendKeys(Keys.RIGHT);
    browser.awaitResults("45.87%");
    browser.find("[aria-label=health]").sendKeys(Keys.LEFT);
    browser.find("[aria-label='Sweep dice']").click();
    browser.awaitText("#results[data-state=current] chart-view", "at dice = 10");
    browser.find("chart-view").sendKeys(Keys.RIGHT, Keys.RIGHT);
    browser.awaitText(".readout", "dice = 2: exact 5.56%");
  }

  @Test
  void anEditedInputTakesItsNewValue() {
    browser.find("[aria-label=target]").sendKeys(Keys.END);
    browser.awaitResults("1/216");
    show(browser.rules().replace("target = 11", "target = 17"), "1/54");
  }

  @Test
  void aChartHasThreeViews() {
    browser.find(".views button:last-child").click();
    browser.find("chart-view").sendKeys(Keys.RIGHT, Keys.RIGHT);
    browser.awaitText(".readout", "at most 4: ");
    assertThat(browser.text(".readout")).endsWith("exact 1.85%");
  }

  @Test
  void oneRollIsToldAndARunConverges() {
    show("roll 3d1; each 1 deals 2; trials 50; show distribution of damage + d2", "distribution");
    browser.find("#roll").click();
    browser.awaitText("#stage .ending", "damage = 6");
    assertThat(browser.text("#stage .steps")).contains("each 1 deals 2");
    browser.find("#converge").click();
    browser.awaitText("#stage", "After 50 trials");
    browser.find("#stage [type=range]").sendKeys(Keys.HOME);
    browser.awaitText("#stage", "After 10 trials");
    browser.paste(MINE);
    assertThat(browser.find("#stage").isDisplayed()).isFalse();
  }

  @Test
  void wordsStayText() {
    String markup = "<img src=x onerror=alert(1)>";
    show(
        "game \"@\"; input n = 1 asks \"@\"; die D = \"@\", \"b\"; x = D; show distribution of x as \"@\"; say \"@\""
            .replace("@", markup),
        markup);
    browser.find("#roll").click();
    browser.awaitText("#stage", "x = ");
    assertThat(browser.text("#results h2")).isEqualTo(markup);
    assertThat(browser.script("return document.querySelectorAll('main img').length"))
        .isEqualTo("0");
  }

  @Test
  void aLinkHoldsTheRulesInputsAndSeed() {
    browser.find("[aria-label=target]").sendKeys(Keys.END);
    browser.awaitResults("1/216");
    String results = browser.text("#results");
    browser.find("#share").click();
    browser.await("the link", () -> browser.find("#link").isDisplayed());
    String link = browser.script("return document.getElementById('link').value");
    browser.press(Keys.ESCAPE);
    show(MINE, "1/8");
    browser.driver.get(link);
    browser.awaitResults(results);
  }

  @Test
  void anOldLinkOpensAndADamagedOneChangesNothing() {
    show(MINE, "1/8");
    browser.driver.get(address + FIRST_LINK.substring(0, FIRST_LINK.length() - 4));
    browser.awaitText("#notice", "damaged");
    browser.driver.get(address + "#v2.abc");
    browser.awaitText("#notice", "newer Rollbook");
    assertThat(browser.rules()).isEqualTo(MINE);
    browser.driver.get("about:blank");
    browser.driver.get(address + FIRST_LINK);
    browser.awaitResults("n = 2; 100 trials, seed 42");
    assertThat(browser.text("#results")).contains("Würfel 🎲", "11/36");
    browser.choose("open", "Mine");
    assertThat(browser.rules()).isEqualTo(MINE);
  }

  @Test
  void whatWasTypedOutlastsAReloadAGameAFileAndAnotherTab() throws IOException {
    show(MINE, "1/8");
    browser.driver.navigate().refresh();
    browser.awaitResults("1/8");
    String firstTab = browser.driver.getWindowHandle();
    browser.driver.switchTo().newWindow(WindowType.TAB).get(address);
    browser.awaitResults("1/8");
    show("game \"Other\"; show chance of d9 = 1", "1/9");
    browser.driver.close();
    browser.driver.switchTo().window(firstTab);
    show(MINE + "0", "d8 = 10");
    browser.choose("open", "koffing");
    browser.awaitResults("Koffing");
    Path file =
        Files.writeString(
            folder.resolve("saved.dice"), "\uFEFFroll d5\r\nshow chance of sum = 1\r\n");
    browser.find("#file").sendKeys(file.toString());
    browser.awaitResults("1/5");
    browser.choose("open", "Mine");
    assertThat(browser.rules()).isEqualTo(MINE + "0");
    browser.choose("open", "Other");
    browser.awaitResults("1/9");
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
  }

  @Test
  void downloadsHoldWhatThePageShows() throws IOException {
    show(MINE, "1/8");
    String seed = browser.text("#results .conditions").replaceFirst(".*seed ", "");
    Map<String, String> wanted =
        Map.of("dice", MINE, "csv", "0.125", "svg", "12.5%", "html", "--seed " + seed);
    for (Map.Entry<String, String> download : wanted.entrySet()) {
      String ending = download.getKey();
      browser.find("#download-menu summary").click();
      browser
          .find(ending.equals("dice") ? "#download-rules" : "[data-format=" + ending + "]")
          .click();
      Path file = folder.resolve("rules." + ending);
      browser.await(file.toString(), () -> file.toFile().length() > 0);
      assertThat(Files.readString(file)).contains(download.getValue());
    }
  }

  @Test
  void aNarrowDarkWindowNeedsNoSidewaysScrolling() {
    Dimension wide = browser.driver.manage().window().getSize();
    try {
      browser.driver.manage().window().setSize(new Dimension(500, 800));
      browser.find("#theme").click();
      assertThat(browser.script("return getComputedStyle(document.body).colorScheme"))
          .isEqualTo("dark");
      String fits =
          "const page = document.documentElement; return page.clientWidth < 600 && page.scrollWidth"
              + " <= page.clientWidth";
      browser.await("the page to fit", () -> browser.script(fits).equals("true"));
    } finally {
      browser.driver.manage().window().setSize(wide);
    }
  }
}
