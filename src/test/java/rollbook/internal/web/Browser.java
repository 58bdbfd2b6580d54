package rollbook.internal.web;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A headless browser, as found on the path. Without it, tests are skipped, or fail in CI. */
public final class Browser implements AutoCloseable {
  /** The page that computes by itself, which {@code mvn package} makes. */
  public static final Path PAGE = Path.of("target/rollbook.html").toAbsolutePath();

  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 120));
  private static final String EDITOR = "document.querySelector('.CodeMirror').CodeMirror";

  /** Selenium warns that it has no debugging protocol for this Chromium, and none is needed. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  public final RemoteWebDriver driver;
  private final Path downloads;

  private Browser(RemoteWebDriver driver, Path downloads) {
    this.driver = driver;
    this.downloads = downloads;
    driver.manage().timeouts().scriptTimeout(PATIENCE);
  }

  public static Browser chromium(Path folder) {
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1280,900",
                "--user-data-dir=" + folder.resolve("profile"))
            .setExperimentalOption(
                "prefs",
                Map.of(
                    "download.default_directory",
                    folder.toString(),
                    "profile.default_content_setting_values.automatic_downloads",
                    1));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium will not start its sandbox as root.
      options.addArguments("--no-sandbox");
    }
    // With both programs named, Selenium Manager is never run.
    ChromeDriverService service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(program("chromedriver"))
            .withTimeout(PATIENCE)
            .build();
    return new Browser(new ChromeDriver(service, options), folder);
  }

  public static Browser firefox(Path folder) throws IOException {
    SELENIUM.setLevel(Level.SEVERE);
    // Debian's name. Ubuntu's `firefox` is a snap, which cannot read a profile in /tmp.
    Marionette firefox = new Marionette(program("firefox-esr"), folder, PATIENCE);
    return new Browser(new RemoteWebDriver(firefox, new ImmutableCapabilities()), folder);
  }

  private static File program(String name) {
    List<File> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> new File(folder, name))
            .filter(File::canExecute)
            .toList();
    if (found.isEmpty()) {
      String why = "These browser tests need " + name + " on the PATH";
      if ("true".equals(System.getenv("CI"))) {
        throw new AssertionError(why + ".");
      }
      System.err.println(why + ", so they are skipped.");
      assumeTrue(false, why);
    }
    return found.get(0);
  }

  public void await(String what, BooleanSupplier condition) {
    new WebDriverWait(driver, PATIENCE, Duration.ofMillis(50))
        .ignoring(StaleElementReferenceException.class, NoSuchElementException.class)
        .withMessage(() -> what + ", on a page that says: " + text("#notice, #panel"))
        .until(unused -> condition.getAsBoolean());
  }

  public void awaitText(String selector, String wanted) {
    await(selector + " to hold " + wanted, () -> text(selector).contains(wanted));
  }

  /** Waits for results that are current and hold the text. */
  public void awaitResults(String wanted) {
    awaitText("#results[data-state=current]", wanted);
  }

  /** Waits for a download, and takes it out of the folder. */
  public String downloaded(String name) throws IOException {
    Path file = downloads.resolve(name);
    await(name, () -> file.toFile().length() > 0);
    String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    Files.delete(file);
    return text;
  }

  /** The text of all that match, a line each. */
  public String text(String selector) {
    return script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join('\\n')",
        selector);
  }

  public String script(String script, Object... arguments) {
    return String.valueOf(driver.executeScript(script, arguments));
  }

  /** What the page's own way of computing answers, or else the problems for which it refuses. */
  public String ask(String route, String request) {
    return String.valueOf(
        driver.executeAsyncScript(
            "const [route, request, done] = arguments; askRollbook(route, JSON.parse(request))"
                + ".then(done, ({ problems }) => done(JSON.stringify({ problems })))",
            route,
            request));
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Clicks the button within an element that has these words, once it can be clicked. */
  public void click(String id, String words) {
    By button = By.xpath("//*[@id='" + id + "']//button[normalize-space(text())='" + words + "']");
    await(words, () -> driver.findElement(button).isEnabled());
    driver.findElement(button).click();
  }

  /** Picks the entry of the "open" or "download" menu that has these words. */
  public void choose(String menu, String entry) {
    find("#" + menu + "-menu summary").click();
    click(menu + "-menu", entry);
  }

  /** The name of the control that has the keyboard. */
  public String focused() {
    return script("const e = document.activeElement; return e.ariaLabel ?? e.textContent");
  }

  public String rules() {
    return script("return " + EDITOR + ".getValue()");
  }

  /** Pastes rules over those there are, and leaves the cursor at their end. */
  public void paste(String rules) {
    script(
        "const e = " + EDITOR + "; e.setValue(arguments[0]); e.focus(); e.execCommand('goDocEnd')",
        rules);
  }

  /** Pastes over what a box of a form holds. */
  public void fill(String selector, String text) {
    await(selector, () -> find(selector).isEnabled());
    script(
        "const e = document.querySelector(arguments[0]); e.value = arguments[1];"
            + " for (const type of ['input', 'change']) e.dispatchEvent(new Event(type))",
        selector,
        text);
  }

  public void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  public void pressWithControl(CharSequence key) {
    new Actions(driver).keyDown(Keys.CONTROL).sendKeys(key).keyUp(Keys.CONTROL).perform();
  }

  /** Chromium's console since this was last asked, where it also reports what it blocked. */
  public List<String> log() {
    return driver instanceof ChromeDriver
        ? driver.manage().logs().get("browser").getAll().stream().map(LogEntry::getMessage).toList()
        : List.of();
  }

  /** Gives Chromium a screen of this size. */
  public void resize(int width, int height) {
    assumeTrue(driver instanceof ChromeDriver, "only Chromium's window can be made narrow");
    ((ChromeDriver) driver)
        .executeCdpCommand(
            "Emulation.setDeviceMetricsOverride",
            Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
