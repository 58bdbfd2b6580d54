package rollbook.internal.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rollbook.internal.engine.Shipped;

/**
 * Times rollbook.html in Chromium beside bin/rollbook, and prints a table of medians. Its name
 * keeps it out of the tests; docs/performance.md says how to run it.
 */
class BrowserBenchmark {
  private static final int REPEATS = Integer.getInteger("repeats", 3);
  private static final String KOFFING = Shipped.find("koffing").orElseThrow().text();
  private static final String TEN_DICE =
      KOFFING.replace("dice = 6 from", "dice = 10 from").replaceAll("(?m)^(show|say|trials) .*", "")
          + "\nshow chance of win\n";

  private static final List<List<String>> EXACT =
      List.of(
          List.of(
              "Koffing's damage, 300 dice",
              TEN_DICE.replace("= 10 from", "= 300 from") + "show distribution of damage"),
          List.of("`300d6`", "show distribution of 300d6"),
          List.of("`100d10kh50`", "show distribution of 100d10kh50"),
          List.of("Yahtzee", Shipped.find("yahtzee").orElseThrow().text()),
          List.of("Pig, two players to 100", Shipped.find("pig").orElseThrow().text()));

  private static final String UNTIL_CURRENT =
      "const done = arguments[0]; const look = () =>"
          + " document.querySelector('#results[data-state=current]') ? done(performance.now()) :"
          + " setTimeout(look, 5); look()";

  @TempDir Path folder;

  @Test
  void print() throws IOException {
    System.out.printf(Locale.ROOT, "rollbook.html: %.2f MB%n", Files.size(Browser.PAGE) / 1e6);
    System.out.println("| Measure | Page | Command line | Ratio |\n|---|--:|--:|--:|");
    command("koffing");
    row(
        "from opening to Koffing's answer, s",
        median(this::opening),
        median(() -> command("koffing")));
    try (Browser browser = Browser.chromium(Files.createTempDirectory(folder, "browser"))) {
      visit(browser);
      row(
          "Koffing with 10 dice, million trials a second",
          median(() -> rate(20_000_000, rules -> ask(browser, rules, "simulate"))),
          median(
              () ->
                  rate(
                      300_000_000, rules -> command("-e", rules, "--simulate", "--threads", "1"))));
      for (List<String> game : EXACT) {
        DoubleSupplier inNewPage =
            () -> {
              visit(browser);
              return ask(browser, game.get(1), "exact");
            };
        row(
            "exact: " + game.get(0) + ", s",
            median(inNewPage),
            median(() -> command("-e", game.get(1), "--exact")));
      }
    }
  }

  /** A browser that has never seen the page opens it, with Koffing as its draft. */
  private double opening() {
    try (Browser browser = Browser.chromium(Files.createTempDirectory(folder, "browser"))) {
      browser.driver.get(Files.writeString(folder.resolve("blank.html"), "").toUri().toString());
      browser.script(
          "localStorage['rollbook.draft.1'] = JSON.stringify({ id: '1', rules: arguments[0] })",
          KOFFING);
      double seconds = visit(browser);
      browser.awaitResults("11021/23328");
      return seconds;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double visit(Browser browser) {
    browser.driver.get(Browser.PAGE.toUri().toString());
    return ((Number) browser.driver.executeAsyncScript(UNTIL_CURRENT)).doubleValue() / 1000;
  }

  /** From the difference between a long run and one of a tenth of its trials. */
  private static double rate(long trials, ToDoubleFunction<String> seconds) {
    double tenth = seconds.applyAsDouble(TEN_DICE + "trials " + trials / 10);
    return 0.9 * trials / 1e6 / (seconds.applyAsDouble(TEN_DICE + "trials " + trials) - tenth);
  }

  /** Until the page has the document that it would show. */
  private static double ask(Browser browser, String rules, String mode) {
    Object millis =
        browser.driver.executeAsyncScript(
            "const [request, done] = arguments; const began = performance.now();"
                + " askRollbook('show', request).then(() => done(performance.now() - began), (e) =>"
                + " done(e.message))",
            Map.of("rules", rules, "mode", mode));
    return Double.parseDouble(String.valueOf(millis)) / 1000;
  }

  private static double command(String... arguments) {
    List<String> line = new ArrayList<>(List.of("bin/rollbook", "run"));
    line.addAll(List.of(arguments));
    long began = System.nanoTime();
    try {
      Process run =
          new ProcessBuilder(line).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
      if (run.onExit().join().exitValue() != 0) {
        throw new AssertionError(line + " failed");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return (System.nanoTime() - began) / 1e9;
  }

  private static double median(DoubleSupplier measure) {
    return DoubleStream.generate(measure).limit(REPEATS).sorted().toArray()[REPEATS / 2];
  }

  private static void row(String measure, double page, double command) {
    System.out.printf(
        Locale.ROOT, "| %s | %.2f | %.2f | %.2f |%n", measure, page, command, page / command);
  }
}
