package rollbook.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** The editor, the results and the drafts, in a real browser. */
public abstract class PageChecks extends TeachingChecks {
  /** A link that has been handed out. It must open for ever, so never change it. */
  private static final String FIRST_LINK =
      "#v1.eJwdzTEKwkAQBdCrDL9OkQRJIXgOm2nW7MQNbGZlN0FCyBW8gnewtvNCHsHB7sHn_78hL1EKjri6SYhx_"
          + "rzzIJG-z8eLwTrqbZlJ6UQNa04xmn3HOufRxUJNXbOWkO7UB6e9UBrI6UpdYUWFf9vWN6hdtNgrFBFvPrQWT8mL-ZLmgP0Hnqwu7g";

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
    browser.driver.get(address());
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
    browser.driver.switchTo().newWindow(WindowType.TAB).get(address());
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
  void aFixIsAButtonAndSoAreAllOfThem() {
    browser.paste("roll 2d6\nshow chance of smu = 12");
    browser.awaitText("#problems .fix", "sum");
    browser.find("#problems .fix").sendKeys(Keys.ENTER);
    browser.awaitResults("1/36");
    browser.pressWithControl("z");
    assertThat(browser.rules()).contains("smu");
    browser.paste("x = d6\nx += 1\nx += 2\nshow chance of x > 8");
    browser.await("the button", () -> browser.find("#mend").isDisplayed());
    browser.find("#mend").click();
    browser.awaitResults("1/6");
  }

  @Test
  void aRecipeOpensAndBareDiceAreCompared() {
    browser.choose("open", "opposed-rolls");
    browser.awaitResults("trials");
    assertThat(browser.text("#problems")).isEmpty();
    show("4d6kh3\n3d6", "Odds of 4d6kh3 and 3d6");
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
    browser.find("chart-view[tabindex]").sendKeys(Keys.RIGHT, Keys.RIGHT);
    browser.awaitText(".readout", "dice = 2: ");
    assertThat(browser.text(".readout")).contains("exact 5.56%");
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
    browser.find("chart-view[tabindex]").sendKeys(Keys.RIGHT, Keys.RIGHT);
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
    browser.choose("open", "A link…");
    browser.fill("#link", link);
    browser.find("#link").sendKeys(Keys.ENTER);
    browser.awaitResults(results);
  }

  @Test
  void anOldLinkOpensAndADamagedOneChangesNothing() {
    show(MINE, "1/8");
    browser.driver.get(address() + FIRST_LINK.substring(0, FIRST_LINK.length() - 4));
    browser.awaitText("#notice", "damaged");
    browser.driver.get(address() + "#v2.abc");
    browser.awaitText("#notice", "newer Rollbook");
    assertThat(browser.rules()).isEqualTo(MINE);
    browser.driver.get("about:blank");
    browser.driver.get(address() + FIRST_LINK);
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
    browser.driver.switchTo().newWindow(WindowType.TAB).get(address());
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
  void figuresGrowAndCanBeStoppedOrLeftForANewerEdit() {
    browser.paste(ENDLESS);
    browser.awaitText("#results[data-state=growing]", "1/2");
    String early = browser.text("#results .conditions");
    browser.await("more trials", () -> !browser.text("#results .conditions").equals(early));
    browser.click("progress", "Stop");
    assertThat(browser.text("#status")).startsWith("Partial");
    assertThat(browser.find("[data-format=csv]").isEnabled()).isFalse();
    browser.paste(ENDLESS + "0");
    browser.awaitText("#results[data-state=growing]", "> 100");
    show(MINE, "1/8");
  }

  @Test
  void downloadsHoldWhatThePageShowsUnderTheGamesName() throws IOException {
    show(MINE, "1/8");
    String seed = browser.text("#results .conditions").replaceFirst(".*seed ", "");
    browser.choose("download", "Rules");
    assertThat(browser.downloaded("mine.dice")).isEqualTo(MINE);
    Map<String, String> wanted =
        Map.of(
            "csv", "0.125", "json", "1/8", "svg", "12.5", "png", "PNG", "html", "--seed " + seed);
    for (Map.Entry<String, String> download : wanted.entrySet()) {
      browser.find("#download-menu summary").click();
      browser.find("[data-format=" + download.getKey() + "]").click();
      assertThat(browser.downloaded("mine." + download.getKey())).contains(download.getValue());
    }
  }

  @Test
  void onADarkPhoneNothingIsOutOfSight() {
    String inSight =
        "const box = document.querySelector(arguments[0]).getBoundingClientRect(); return box.top"
            + " >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth";
    browser.resize(360, 640);
    try {
      browser.find("#theme").click();
      assertThat(browser.script("return getComputedStyle(document.body).colorScheme"))
          .isEqualTo("dark");
      browser.find("#roll").click();
      browser.awaitText("#stage", "line");
      assertThat(browser.script(inSight, "#stage")).isEqualTo("true");
      browser.find("#converge").click();
      browser.awaitText("#stage", "After");
      assertThat(browser.script(inSight, "#stage [type=range]")).isEqualTo("true");
      browser.press(Keys.ESCAPE);
      assertThat(browser.script(SCROLLING_SIDEWAYS)).isEmpty();
      for (String plan : List.of("koffing-homework.yaml", "advantage.yaml")) {
        browser.choose("open", plan);
        browser.awaitText("#form", "Save");
        assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"))
            .isEqualTo("true");
      }
    } finally {
      browser.resize(1280, 800);
    }
  }
}
