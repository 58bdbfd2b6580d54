package rollbook.internal.report.export;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.ChoiceTable;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.layout.WorkingLayout;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.InputValue;

/**
 * Results as tidy CSV: a row a figure, and nothing but numbers in a column of numbers. A fraction
 * takes two columns, since a spreadsheet reads 1/6 as a date.
 */
public final class CsvReport implements Answer.Visitor<List<CsvReport.Line>> {
  private static final List<String> AFTER_OUTCOMES =
      List.of(
          "exact",
          "numerator",
          "denominator",
          "unresolved",
          "simulated",
          "low",
          "high",
          "confidence",
          "count",
          "trials",
          "seed",
          "note");

  private final boolean hasVariants;
  private final Set<String> inputs = new LinkedHashSet<>();
  private int outcomes = 1;

  private CsvReport(List<Run> runs) {
    this.hasVariants = runs.stream().anyMatch(run -> run.variant() != null);
    for (Run run : runs) {
      inputs.addAll(run.inputs().keySet());
      for (Answer answer : run.answers()) {
        if (answer instanceof Answer.Table table) {
          outcomes = Math.max(outcomes, table.columns().size());
        } else if (answer instanceof Answer.Samples samples) {
          outcomes = Math.max(outcomes, samples.columns().size());
        } else if (answer instanceof Answer.Strategy strategy) {
          strategy
              .choices()
              .forEach(choice -> outcomes = Math.max(outcomes, 1 + choice.factors().size()));
        }
      }
    }
  }

  public static String of(Results results) {
    CsvReport report = new CsvReport(results.runs());
    Stream<List<? extends @Nullable Object>> rows =
        Stream.concat(Stream.of(report.header()), results.runs().stream().flatMap(report::rows));
    return Csv.table(rows.toList());
  }

  private List<String> header() {
    List<String> own = new ArrayList<>(List.of("question", "kind", "outcome"));
    for (int column = 2; column <= outcomes; column++) {
      own.add("outcome_" + column);
    }
    own.addAll(AFTER_OUTCOMES);
    List<String> header = new ArrayList<>(hasVariants ? List.of("variant") : List.of());
    for (String input : inputs) {
      String lower = input.toLowerCase(Locale.ROOT);
      // No name has a full stop in it, so this cannot meet another input.
      header.add(own.contains(lower) || lower.equals("variant") ? "input." + input : input);
    }
    header.addAll(own);
    return header;
  }

  /** One row, but for what its run gives it. */
  public record Line(
      String kind,
      List<Outcome> outcome,
      @Nullable Exact exact,
      @Nullable Estimate simulated,
      String note) {}

  private Stream<List<@Nullable Object>> rows(Run run) {
    if (run.answers().isEmpty()) {
      return run.said().stream()
          .map(said -> row(run, "", new Line("said", List.of(), null, null, said), List.of()));
    }
    return IntStream.range(0, run.answers().size())
        .boxed()
        .flatMap(
            at -> {
              Answer answer = run.answers().get(at);
              return answer.accept(this).stream()
                  .map(line -> row(run, answer.label(), line, run.warningsOf(at)));
            });
  }

  @Override
  public List<Line> figure(Answer.Figure figure) {
    return List.of(
        new Line(
            JsonReport.name(figure.kind()),
            List.of(),
            figure.exact(),
            figure.simulated(),
            Objects.toString(figure.caveat(), "")));
  }

  @Override
  public List<Line> table(Answer.Table table) {
    return table.rows().stream()
        .map(
            row ->
                new Line("distribution", row.outcome().parts(), row.exact(), row.simulated(), ""))
        .toList();
  }

  @Override
  public List<Line> samples(Answer.Samples samples) {
    return samples.samples().stream()
        .map(one -> new Line("first", one.parts(), null, null, ""))
        .toList();
  }

  @Override
  public List<Line> ways(Answer.Ways ways) {
    return List.of(
        count("combinations", ways.combinations()), count("orderings", ways.orderings()));
  }

  @Override
  public List<Line> worked(Answer.Worked worked) {
    List<Line> lines = new ArrayList<>();
    TextRenderer.render(new Document("", "", WorkingLayout.of(worked.working())), Ink.PLAIN)
        .lines()
        .filter(line -> !line.isBlank())
        .forEach(line -> lines.add(new Line("working", List.of(), null, null, line)));
    lines.addAll(worked.result() == null ? List.of() : figure(worked.result()));
    return lines;
  }

  @Override
  public List<Line> unanswered(Answer.Unanswered unanswered) {
    return List.of(new Line(unanswered.kind(), List.of(), null, null, unanswered.reason()));
  }

  /** The first outcome is the option, and the others the position; the note names them. */
  @Override
  public List<Line> strategy(Answer.Strategy strategy) {
    List<Line> lines = new ArrayList<>();
    for (ChoiceTable choice : strategy.choices()) {
      String note =
          choice.name()
              + " ("
              + choice.place()
              + ")"
              + choice.factors().stream()
                  .map(factor -> "; " + factor.label())
                  .collect(Collectors.joining());
      for (int row = 0; row < choice.rows(); row++) {
        lines.add(
            new Line(
                "choices",
                Stream.concat(Stream.of(choice.best().value(row)), choice.position(row).stream())
                    .toList(),
                null,
                null,
                note));
      }
    }
    return lines;
  }

  private static Line count(String kind, BigInteger count) {
    return new Line(kind, List.of(), Exact.of(Fraction.of(count, BigInteger.ONE)), null, "");
  }

  @Override
  public List<Line> comparison(Answer.Comparison comparison) {
    List<Line> lines = new ArrayList<>();
    for (Answer.Figure side : comparison.sides()) {
      lines.add(new Line("chance", word(side.label()), side.exact(), side.simulated(), ""));
    }
    Answer.Proof proof = comparison.exact();
    if (proof != null) {
      lines.add(new Line("exact_verdict", word(JsonReport.name(proof.verdict())), null, null, ""));
    }
    Answer.Evidence seen = comparison.simulated();
    if (seen != null) {
      String note = seen.verdict() == Answer.Verdict.EQUAL ? "to within " + seen.within() : "";
      lines.add(
          new Line(
              "simulated_verdict",
              word(JsonReport.name(seen.verdict())),
              null,
              seen.difference(),
              note));
    }
    return lines;
  }

  private List<@Nullable Object> row(Run run, String question, Line line, List<String> warnings) {
    List<@Nullable Object> cells = new ArrayList<>();
    if (hasVariants) {
      cells.add(Csv.text(run.variantName()));
    }
    inputs.forEach(input -> cells.add(cell(run.inputs().get(input))));
    cells.add(Csv.text(question));
    cells.add(line.kind());
    for (int at = 0; at < outcomes; at++) {
      cells.add(at < line.outcome().size() ? cell(line.outcome().get(at)) : null);
    }
    addExact(line.exact(), cells);
    Estimate seen = line.simulated();
    Run.Sampling sampling = run.sampling();
    if (seen == null || sampling == null) {
      cells.addAll(Collections.nCopies(6, null));
    } else {
      Stream.of(seen.value(), seen.low(), seen.high(), sampling.confidence())
          .forEach(value -> cells.add(Csv.number(value)));
      boolean counted = List.of("chance", "times", "distribution").contains(line.kind());
      cells.add(counted ? Long.valueOf(seen.count()) : null);
      cells.add(seen.trials());
    }
    cells.add(sampling == null ? null : Long.valueOf(sampling.seed()));
    boolean partial = sampling != null && sampling.partial();
    cells.add(
        Csv.text(
            ((partial ? "Stopped early. " : "") + line.note() + " " + String.join(" ", warnings))
                .strip()));
    return cells;
  }

  private static void addExact(@Nullable Exact exact, List<@Nullable Object> cells) {
    Fraction fraction = exact == null ? null : exact.fraction();
    if (exact == null || fraction == null) {
      cells.add(exact == null ? null : Csv.number(exact.value()));
      cells.addAll(Collections.nCopies(2, null));
    } else {
      double size = Math.abs(exact.value());
      boolean fitsADouble = size >= Double.MIN_NORMAL && size <= Double.MAX_VALUE;
      cells.add(
          fraction.isWhole()
              ? fraction.toString()
              : fitsADouble
                  ? Csv.number(exact.value())
                  : fraction.toDecimal(MathContext.DECIMAL64));
      cells.add(fraction.numerator());
      cells.add(fraction.denominator());
    }
    cells.add(exact != null && exact.approximate() ? Csv.number(exact.unresolved()) : null);
  }

  private static String cell(Outcome outcome) {
    if (outcome instanceof Outcome.Numeric number) {
      return number.denominator() == 1 ? number.text() : Csv.number(number.toDouble());
    }
    return Csv.text(outcome.text());
  }

  private static List<Outcome> word(String text) {
    return List.of(new Outcome.Word(text));
  }

  /** A percentage is given as its share, so that a spreadsheet in any language reads a number. */
  private static @Nullable String cell(@Nullable InputValue value) {
    if (value == null) {
      return null;
    }
    BigDecimal number = value.decimal();
    return number == null ? Csv.text(value.text()) : number.toPlainString();
  }
}
