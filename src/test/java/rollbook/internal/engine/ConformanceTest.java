package rollbook.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.core.Monitor;
import rollbook.internal.report.text.Diagnostics;
import rollbook.internal.report.text.Ink;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/**
 * Runs the rule files of {@code conformance/*.cases} through both evaluators.
 *
 * <p>{@code #--- name} starts a file. After a question, {@code #=> 5/9} is its answer, {@code #=>
 * ~4.2} one that may be approximate, and {@code #=> 0: 1/2, 4: 9/20} some of its rows. {@code #! 2:
 * a, b} marks the line of an error, with its exit code (0 for a warning) and words that it has. The
 * answers are published figures, or were worked out apart from this code.
 */
class ConformanceTest {
  private static final Pattern ROW = Pattern.compile("(\\[.*?]|\"[^\"]*\"|-?\\d+|true): ([^,]+)");
  private static final Set<Answer.Kind> PLACES =
      Set.of(Answer.Kind.MEDIAN, Answer.Kind.PERCENTILE, Answer.Kind.MODE);

  @TestFactory
  Stream<DynamicTest> exact() throws IOException {
    return cases(
        Settings.standard(Settings.Mode.EXACT, 0),
        "core",
        "typing",
        "phrases",
        "games",
        "choices",
        "pools",
        "sentences",
        "refusals",
        "game-refusals",
        "large");
  }

  @TestFactory
  Stream<DynamicTest> simulated() throws IOException {
    return cases(
        new Settings(Settings.Mode.SIMULATE, 100_000L, 1, 2, 0.999, 200_000_000, 0, 0),
        "core",
        "typing",
        "phrases",
        "games",
        "choices",
        "pools",
        "sentences",
        "refusals",
        "game-refusals");
  }

  private static Stream<DynamicTest> cases(Settings settings, String... files) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String file : files) {
      String[] cases =
          Files.readString(Path.of("src/test/resources/conformance", file + ".cases"))
              .split("(?m)^#--- ");
      for (String each : Arrays.copyOfRange(cases, 1, cases.length)) {
        String[] parts = each.split("\n", 2);
        tests.add(DynamicTest.dynamicTest(file + ": " + parts[0], () -> check(parts[1], settings)));
      }
    }
    return tests.stream();
  }

  private static void check(String text, Settings settings) {
    Matcher marked = Pattern.compile("#! (\\d): (.*)").matcher(text);
    List<Diagnostic> diagnostics;
    List<Answer> answers = List.of();
    int exit = 0;
    try {
      Rules rules =
          Rules.load(
              Source.of("case.dice", text.replaceAll(" *#(=>|!) .*", "")),
              Rules.Reach.SHIPPED_GAMES,
              Limits.STANDARD);
      answers = rules.run(List.of(Map.of()), settings, Monitor.NONE).runs().get(0).answers();
      diagnostics = text.contains("#! 0") ? rules.warnings() : List.of();
    } catch (Refusal refusal) {
      exit = refusal.whileRunning() ? 3 : 2;
      diagnostics = refusal.diagnostics();
    }
    String shown =
        Diagnostics.render(diagnostics, Ink.PLAIN).replaceAll("(?m)^\\s*\\d*\\s*\\|.*", "");
    if (marked.find()) {
      assertThat(exit).as(shown).isEqualTo(Integer.parseInt(marked.group(1)));
      assertThat(shown)
          .contains("case.dice:" + text.substring(0, marked.start()).lines().count() + ":");
      assertThat(shown.toLowerCase(Locale.ROOT))
          .contains(marked.group(2).toLowerCase(Locale.ROOT).split(", "));
      return;
    }
    List<String> wanted =
        Pattern.compile("#=> (.*)").matcher(text).results().map(found -> found.group(1)).toList();
    assertThat(answers).as(shown).hasSameSizeAs(wanted);
    for (int at = 0; at < wanted.size(); at++) {
      checkAnswer(answers.get(at), wanted.get(at));
    }
  }

  private static void checkAnswer(Answer answer, String wanted) {
    if (answer instanceof Answer.Ways ways) {
      assertThat(ways.combinations() + " combinations, " + ways.orderings() + " orderings")
          .isEqualTo(wanted);
    } else if (answer instanceof Answer.Comparison both) {
      assertThat(
              (both.exact() != null ? both.exact().verdict() : both.simulated().verdict()).name())
          .isEqualToIgnoringCase(wanted);
    } else if (answer instanceof Answer.Table table) {
      Map<String, Answer.Row> rows =
          table.rows().stream().collect(Collectors.toMap(row -> row.outcome().text(), row -> row));
      assertThat(wanted).containsPattern(ROW);
      for (Matcher row = ROW.matcher(wanted); row.find(); ) {
        Answer.Row found = rows.get(row.group(1).replaceAll("[\\[\\]\"]", ""));
        if (found != null
            || table.rows().get(0).simulated() == null
            || value(row.group(2)) > 2e-4) {
          assertThat(found).as("%s, row %s", table.label(), row.group(1)).isNotNull();
          checkFigure(table.label(), found.exact(), found.simulated(), row.group(2), 0);
        }
      }
    } else {
      Answer.Figure figure = (Answer.Figure) answer;
      checkFigure(
          figure.label(),
          figure.exact(),
          figure.simulated(),
          wanted,
          PLACES.contains(figure.kind()) ? 1 : 0);
    }
  }

  private static void checkFigure(
      String label, Exact exact, Estimate simulated, String wanted, double slack) {
    double truth = value(wanted);
    if (simulated != null) {
      double width = simulated.high() - simulated.low();
      assertThat(Math.abs(simulated.value() - truth))
          .as(label)
          .isLessThanOrEqualTo(0.8 * width + slack + 1e-9);
      assertThat(width)
          .as(label)
          .isLessThanOrEqualTo(0.15 * Math.max(1, Math.abs(truth)) + 2 * slack);
    } else if (wanted.startsWith("~")) {
      assertThat(Math.abs(exact.value() - truth))
          .as(label)
          .isLessThanOrEqualTo(1e-8 * Math.abs(truth) + 1e-10);
    } else {
      assertThat(exact.fraction()).as(label).hasToString(wanted);
    }
  }

  private static double value(String fraction) {
    String[] parts = (fraction.replace("~", "") + "/1").split("/");
    return new BigDecimal(parts[0])
        .divide(new BigDecimal(parts[1]), MathContext.DECIMAL128)
        .doubleValue();
  }
}
