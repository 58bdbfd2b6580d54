package rollbook.internal.fit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;
import rollbook.internal.report.model.Document;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/**
 * Recorded results beside those that some rules expect, and whether luck can explain the
 * difference.
 */
public final class Fit {
  private final String game;
  private final Run run;
  private final Expected expected;
  private final Observations seen;
  private final double confidence;
  private final List<Category> rows;
  private final GoodnessOfFit test;

  /**
   * The outcome whose bias stands for any other's: the last of the likeliest, such as a die's 6.
   */
  private final int example;

  /**
   * What to compare.
   *
   * @param question the label of the question that the results answer, or what it is of; empty to
   *     work that out
   * @param column the heading of the only column to read; empty to work that out
   */
  public record Choices(String question, String column, double confidence) {
    public static final Choices USUAL = new Choices("", "", Run.USUAL_CONFIDENCE);
  }

  private Fit(Results results, Expected expected, Observations seen, double confidence) {
    this.game = results.ofExpressions() ? "Results of " + expected.subject() : results.game();
    this.run = results.runs().get(0);
    this.expected = expected;
    this.seen = seen;
    this.confidence = confidence;
    this.rows = Category.of(expected, seen.counts());
    if (rows.size() < 2) {
      throw Refusal.of(
          "data",
          "These rules give "
              + expected.subject()
              + " only one likely outcome, so there is nothing to test.");
    }
    this.test =
        new GoodnessOfFit(
            rows.stream().mapToDouble(Category::chance).toArray(),
            rows.stream().mapToLong(Category::observed).toArray(),
            1 - confidence);
    this.example =
        IntStream.range(0, rows.size())
            .reduce(
                (best, at) ->
                    rows.get(at).chance() >= rows.get(best).chance() * (1 - 1e-9) ? at : best)
            .orElseThrow();
  }

  /**
   * Throws a {@link Refusal} if the rules or the results will not do.
   *
   * @param inputs those of one run
   * @param data a list or a tally, as delimited or typed text
   */
  public static Fit of(
      Rules rules, Map<String, InputValue> inputs, Source data, Choices choices, Monitor monitor) {
    Results results = solve(rules, inputs, monitor);
    List<Expected> questions =
        results.runs().stream().flatMap(run -> Expected.in(run).stream()).toList();
    String wanted = choices.question();
    List<Expected> named =
        questions.stream()
            .filter(
                one ->
                    wanted.isEmpty()
                        || one.label().equalsIgnoreCase(wanted)
                        || one.subject().equalsIgnoreCase(wanted))
            .toList();
    if (named.isEmpty()) {
      throw Refusal.of(
          "data",
          "These rules ask for no distribution or chance"
              + (wanted.isEmpty() ? "." : " called `" + wanted + "`."),
          questions.isEmpty()
              ? "Add a line that asks for what was recorded, such as `show distribution of sum`."
              : "They ask for " + listed(questions) + ".");
    }
    Map<Expected, Observations> readable = new LinkedHashMap<>();
    List<Refusal> refusals = new ArrayList<>();
    for (Expected one : named) {
      try {
        readable.put(one, new Observations(data, one, choices.column()));
      } catch (Refusal refusal) {
        refusals.add(refusal);
      }
    }
    // A slip in the results must not be what picks one table of numbers over another.
    List<Expected> rivals =
        named.stream()
            .filter(
                one ->
                    readable.containsKey(one)
                        || readable.keySet().stream()
                            .anyMatch(other -> other.isOfNumbers() && one.isOfNumbers()))
            .toList();
    if (rivals.isEmpty()) {
      throw refusals.get(0);
    }
    if (rivals.size() > 1 && wanted.isEmpty()) {
      throw Refusal.of(
          "data",
          "The results could be of " + listed(rivals) + ".",
          "Keep only the question that they answer in the rules; or --question names it.");
    }
    Map.Entry<Expected, Observations> chosen = readable.entrySet().iterator().next();
    return new Fit(results, chosen.getKey(), chosen.getValue(), choices.confidence());
  }

  private static Results solve(Rules rules, Map<String, InputValue> inputs, Monitor monitor) {
    try {
      return rules.run(List.of(inputs), Settings.standard(Settings.Mode.EXACT, 0), monitor);
    } catch (Refusal refusal) {
      if (refusal.code().equals(Rules.OVER_BUDGET)) {
        throw Refusal.of(
            Rules.OVER_BUDGET,
            "The test needs exact chances, and these rules are too large for those.",
            "Leave out their other questions, or make the game smaller.");
      }
      throw refusal;
    }
  }

  private static String listed(List<Expected> questions) {
    return questions.stream()
        .map(one -> "`" + one.label() + "`")
        .collect(Collectors.joining(" or "));
  }

  public Document document() {
    List<Block> blocks = new ArrayList<>(List.of(Block.note(seen.how())));
    run.warnings().forEach(warning -> blocks.add(Block.warning(warning.message())));
    blocks.add(chart());
    DataTable.Builder table =
        new DataTable.Builder()
            .column(expected.subject(), expected.isOfNumbers() ? Holds.COUNTS : Holds.WORDS)
            .column("observed", Holds.COUNTS)
            .column("expected", Holds.FIGURES)
            .column("difference", Holds.FIGURES)
            .column(luck(), Holds.INTERVALS)
            .column("", Holds.BARS);
    double tallest = rows.stream().mapToLong(Category::observed).max().orElseThrow();
    for (Category row : rows) {
      Chart.Point point = point(row);
      double gap = point.simulated() - point.exact();
      table.row(
          List.of(
              Cell.of(row.name()),
              Cell.of(Figures.count(row.observed()), point.simulated()),
              Cell.of(tenths(point.exact()), point.exact()),
              Cell.of((gap >= 0.05 ? "+" : "") + tenths(gap), gap),
              Cell.of(range(point.low(), point.high()), point.low(), point.high()),
              Cell.of("", point.simulated() / tallest)));
    }
    blocks.add(table.build());
    blocks.add(
        new Block.Section(
            test.isPastLuck()
                ? "Luck is unlikely to explain the difference"
                : "Luck can explain the difference",
            verdict().stream().map(Block::text).toList()));
    return new Document(
        game, Inputs.before(run.inputs(), expected.label() + ", observed and expected"), blocks);
  }

  private String luck() {
    return "by luck, " + Figures.share(confidence) + " of the time";
  }

  private static String tenths(double count) {
    return count > 1e-9 && count < 0.05
        ? "0.0"
        : BigDecimal.valueOf(Math.round(count * 10), 1).toPlainString();
  }

  private static String range(double low, double high) {
    return Figures.count((long) low) + " to " + Figures.count((long) high);
  }

  private Chart.Point point(Category row) {
    BinomialDistribution luck = BinomialDistribution.of((int) seen.total(), row.chance());
    double low = luck.inverseCumulativeProbability((1 - confidence) / 2);
    double high = luck.inverseSurvivalProbability((1 - confidence) / 2);
    double mean = seen.total() * row.chance();
    String text = Figures.count(row.observed()) + " (expected " + tenths(mean) + ")";
    return new Chart.Point(
        Category.areInARow(List.of(row)) ? Double.parseDouble(row.name()) : 0,
        row.name(),
        mean,
        (double) row.observed(),
        low,
        high,
        seen.total(),
        text,
        "observed " + text,
        false);
  }

  private Chart chart() {
    List<Chart.Trace> traces =
        List.of(new Chart.Trace("", rows.stream().map(this::point).toList()));
    return new Chart(
        Category.areInARow(rows) ? Chart.Shape.HISTOGRAM : Chart.Shape.BARS,
        "observed and expected",
        expected.subject(),
        Chart.Scale.of("times", false, traces),
        traces,
        new Chart.Key("observed", luck(), "expected"),
        List.of(
            "From " + Figures.count(seen.total(), "result") + ".",
            test.isPastLuck()
                ? "Luck is unlikely to explain the difference."
                : "Luck can explain the difference."));
  }

  private List<String> verdict() {
    double least = test.method() == GoodnessOfFit.Method.SIMULATED ? 1e-3 : 1e-6;
    String often =
        test.pValue() < least
            ? "less than once in " + Figures.count(Math.round(1 / least)) + " tries"
            : (test.pValue() > 0.995 ? "nearly all" : "about " + percent(test.pValue(), 2))
                + " of the time";
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "If the rules are right, "
            + Figures.count(seen.total(), "result")
            + " would be at least this far from what is expected "
            + often
            + ".");
    if (test.isPastLuck()) {
      Category odd =
          Collections.max(
              rows,
              Comparator.comparingDouble(
                  row ->
                      Math.abs(row.observed() - seen.total() * row.chance())
                          / Math.sqrt(row.chance() * (1 - row.chance()))));
      sentences.add(
          "Furthest out is "
              + odd.name()
              + ", which came up "
              + Figures.count(odd.observed(), "time")
              + " where "
              + tenths(seen.total() * odd.chance())
              + " were expected. The dice, the way that they were thrown or the recording may be at"
              + " fault, or the rules may not be those that were played.");
    } else {
      Category row = rows.get(example);
      sentences.add(
          "That does not show that the dice are fair, only that they have not been shown to be"
              + " unfair.");
      sentences.add(
          test.missable(example)
              .map(
                  truth ->
                      "If "
                          + row.name()
                          + " really came up "
                          + percent(truth, digits(truth, row.chance()))
                          + " of the time, and not "
                          + percent(row.chance(), digits(truth, row.chance()))
                          + ", this many results would still miss that one time in five. They would"
                          + " miss a smaller bias more often.")
              .orElse(
                  "So few results could miss any bias towards " + row.name() + ", however large."));
    }
    sentences.add(method());
    return sentences;
  }

  private String method() {
    String chiSquared =
        "χ² = " + new BigDecimal(test.statistic()).setScale(2, RoundingMode.HALF_UP);
    return "The test: "
        + switch (test.method()) {
          case BINOMIAL -> "the exact binomial test";
          case CHI_SQUARED ->
              "Pearson's, with " + chiSquared + " on " + (rows.size() - 1) + " degrees of freedom";
          case SIMULATED ->
              "Pearson's "
                  + chiSquared
                  + " among "
                  + Figures.count(GoodnessOfFit.SIMULATIONS)
                  + " simulated sets of results, as some counts are small";
        }
        + ", at the "
        + Figures.share(
            BigDecimal.ONE
                .subtract(new BigDecimal(confidence))
                .round(new MathContext(9))
                .doubleValue())
        + " level."
        + (rows.stream().allMatch(Category::single) ? "" : " Rare outcomes are counted together.");
  }

  /** As many digits as tell two chances apart. */
  private static int digits(double larger, double smaller) {
    return 2 + (int) Math.log10(larger / (larger - smaller));
  }

  private static String percent(double share, int digits) {
    return new BigDecimal(100 * share)
            .round(new MathContext(digits))
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }

  /** One document and a line end. Fields may be added, but none ever changes. */
  public String json() {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeStringField("game", game);
      json.writeStringField("question", expected.label());
      json.writeNumberField("results", seen.total());
      json.writeArrayFieldStart("rows");
      for (Category row : rows) {
        json.writeStartObject();
        json.writeStringField("outcome", row.name());
        json.writeNumberField("observed", row.observed());
        json.writeNumberField("expected", seen.total() * row.chance());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeStringField(
          "test",
          switch (test.method()) {
            case BINOMIAL -> "binomial";
            case CHI_SQUARED -> "chi-squared";
            case SIMULATED -> "simulated chi-squared";
          });
      json.writeNumberField("statistic", test.statistic());
      json.writeNumberField("p", test.pValue());
      json.writeBooleanField("luck", !test.isPastLuck());
      json.writeStringField("verdict", String.join(" ", verdict()));
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }
}
