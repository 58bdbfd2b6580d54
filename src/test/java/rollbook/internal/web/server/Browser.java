package rollbook.internal.web.server;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Headless Chromium, as found on the path, showing the playground. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final String EDITOR = "document.querySelector('.CodeMirror').CodeMirror";

  /** Selenium warns that it has no debugging protocol for this Chromium, and none is needed. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  final ChromeDriver driver;

  private Browser(File chromium, File chromedriver, Path folder) {
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium)
            .addArguments(
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1300,900",
                "--user-data-dir=" + folder.resolve("profile"))
            .setExperimentalOption(
                "prefs",
                Map.of(
                    "download.default_directory",
                    folder.toString(),
                    "profile.default_content_setting_values.automatic_downloads",
                    1));
    // With both programs named, Selenium Manager is never run.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver)
                .withTimeout(PATIENCE)
                .build(),
            options);
  }

  /** Starts one that downloads into the folder; without one, skips the tests, or fails in CI. */
  static Browser start(Path folder) {
    Optional<File> chromium = onPath("chromium");
    Optional<File> chromedriver = onPath("chromedriver");
    if (chromium.isEmpty() || chromedriver.isEmpty()) {
      String why = "The browser tests need chromium and chromedriver on the PATH";
      if ("true".equals(System.getenv("CI"))) {
        throw new AssertionError(why + ".");
      }
      System.err.println(why + ", so they are skipped.");
      assumeTrue(false, why);
    }
    return new Browser(chromium.orElseThrow(), chromedriver.orElseThrow(), folder);
  }

  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }

  void await(String what, BooleanSupplier condition) {
    new WebDriverWait(driver, PATIENCE, Duration.ofMillis(50))
        .ignoring(StaleElementReferenceException.class)
        .withMessage(() -> what + ", on a page that says: " + text("body"))
        .until(unused -> condition.getAsBoolean());
  }

  void awaitText(String selector, String wanted) {
    await(selector + " to hold " + wanted, () -> text(selector).contains(wanted));
  }

  /** Waits for results that are current and hold the text. */
  void awaitResults(String wanted) {
    awaitText("#results[data-state=current]", wanted);
  }

  /** The text of all that match, a line each. */
  String text(String selector) {
    return script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join('\\n')",
        selector);
  }

  String script(String script, Object... arguments) {
    return String.valueOf(driver.executeScript(script, arguments));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Picks the entry of the "open" or "download" menu that starts with the text. */
  void choose(String menu, String entry) {
    By button = By.xpath("//*[@id='" + menu + "-menu']//button[starts-with(., '" + entry + "')]");
    find("#" + menu + "-menu summary").click();
    await(entry, () -> driver.findElement(button).isEnabled());
    driver.findElement(button).click();
  }

  /** The name of the control that has the keyboard. */
  String focused() {
    return script("const e = document.activeElement; return e.ariaLabel ?? e.textContent");
  }

  String rules() {
    return script("return " + EDITOR + ".getValue()");
  }

  /** Pastes rules over those there are, and leaves the cursor at their end. */
  void paste(String rules) {
    script(
        "const e = " + EDITOR + "; e.setValue(arguments[0]); e.focus(); e.execCommand('goDocEnd')",
        rules);
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void pressWithControl(CharSequence key) {
    new Actions(driver).keyDown(Keys.CONTROL).sendKeys(key).keyUp(Keys.CONTROL).perform();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
