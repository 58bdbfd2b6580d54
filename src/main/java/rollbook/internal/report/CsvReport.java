package rollbook.internal.report;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.text.Printable;

/**
 * Results as tidy CSV: a row a figure, and nothing but numbers in a column of numbers. A fraction
 * takes two columns, since a spreadsheet reads 1/6 as a date.
 */
public final class CsvReport {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
  private static final Pattern FORMULA = Pattern.compile("(?U)\\s*+[-=+@＝＋－＠]|[\\t\\r\\n]");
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

  private final CSVPrinter csv;
  private final boolean hasVariants;
  private final Set<String> inputs = new LinkedHashSet<>();
  private int outcomes = 1;

  private CsvReport(List<Run> runs, CSVPrinter csv) {
    this.csv = csv;
    this.hasVariants = runs.stream().anyMatch(run -> run.variant() != null);
    for (Run run : runs) {
      inputs.addAll(run.inputs().keySet());
      for (Answer answer : run.answers()) {
        if (answer instanceof Answer.Table table) {
          outcomes = Math.max(outcomes, table.columns().size());
        } else if (answer instanceof Answer.Samples samples) {
          outcomes = Math.max(outcomes, samples.columns().size());
        }
      }
    }
  }

  public static String of(Results results) {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter csv = new CSVPrinter(text, FORMAT)) {
      CsvReport report = new CsvReport(results.runs(), csv);
      csv.printRecord(report.header());
      for (Run run : results.runs()) {
        report.print(run);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Any rows, in the same dialect. Users' text in them must have been through {@link #text}. */
  public static String table(List<List<String>> rows) {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter csv = new CSVPrinter(text, FORMAT)) {
      csv.printRecords(rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A user's text as a cell, with an apostrophe before what a spreadsheet would compute. */
  public static String text(String text) {
    return (FORMULA.matcher(text).lookingAt() ? "'" : "") + Printable.of(text);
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
  private record Line(
      String kind,
      List<Outcome> outcome,
      @Nullable Exact exact,
      @Nullable Estimate simulated,
      String note) {}

  private void print(Run run) throws IOException {
    for (Answer answer : run.answers()) {
      for (Line line : lines(answer)) {
        print(run, answer.label(), line);
      }
    }
    for (String said : run.answers().isEmpty() ? run.said() : List.<String>of()) {
      print(run, "", new Line("said", List.of(), null, null, said));
    }
  }

  private static List<Line> lines(Answer answer) {
    List<Line> lines = new ArrayList<>();
    if (answer instanceof Answer.Figure figure) {
      lines.add(line(figure));
    } else if (answer instanceof Answer.Table table) {
      for (Answer.Row row : table.rows()) {
        lines.add(
            new Line(
                "distribution", TableText.parts(row.outcome()), row.exact(), row.simulated(), ""));
      }
    } else if (answer instanceof Answer.Samples samples) {
      samples
          .samples()
          .forEach(one -> lines.add(new Line("first", TableText.parts(one), null, null, "")));
    } else if (answer instanceof Answer.Comparison comparison) {
      addVerdicts(comparison, lines);
    } else if (answer instanceof Answer.Ways ways) {
      lines.add(count("combinations", ways.combinations()));
      lines.add(count("orderings", ways.orderings()));
    } else if (answer instanceof Answer.Unanswered unanswered) {
      lines.add(new Line(unanswered.kind(), List.of(), null, null, unanswered.reason()));
    }
    return lines;
  }

  private static Line line(Answer.Figure figure) {
    String note = Objects.toString(figure.caveat(), "");
    return new Line(lower(figure.kind()), List.of(), figure.exact(), figure.simulated(), note);
  }

  private static Line count(String kind, BigInteger count) {
    return new Line(kind, List.of(), Exact.of(Fraction.of(count, BigInteger.ONE)), null, "");
  }

  private static void addVerdicts(Answer.Comparison comparison, List<Line> lines) {
    for (Answer.Figure side : AnswerText.sides(comparison)) {
      lines.add(new Line("chance", word(side.label()), side.exact(), side.simulated(), ""));
    }
    Answer.Proof proof = comparison.exact();
    if (proof != null) {
      lines.add(new Line("exact_verdict", word(lower(proof.verdict())), null, null, ""));
    }
    Answer.Evidence seen = comparison.simulated();
    if (seen != null) {
      String note = seen.verdict() == Answer.Verdict.EQUAL ? "to within " + seen.within() : "";
      lines.add(
          new Line(
              "simulated_verdict", word(lower(seen.verdict())), null, seen.difference(), note));
    }
  }

  private void print(Run run, String question, Line line) throws IOException {
    List<@Nullable Object> cells = new ArrayList<>();
    if (hasVariants) {
      cells.add(text(run.variantName()));
    }
    inputs.forEach(input -> cells.add(run.inputs().get(input)));
    cells.add(text(question));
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
          .forEach(value -> cells.add(number(value)));
      boolean counted = List.of("chance", "times", "distribution").contains(line.kind());
      cells.add(counted ? Long.valueOf(seen.count()) : null);
      cells.add(seen.trials());
    }
    cells.add(sampling == null ? null : Long.valueOf(sampling.seed()));
    boolean partial = sampling != null && sampling.partial();
    cells.add(text(((partial ? "Stopped early. " : "") + line.note()).strip()));
    csv.printRecord(cells);
  }

  private static void addExact(@Nullable Exact exact, List<@Nullable Object> cells) {
    Fraction fraction = exact == null ? null : exact.fraction();
    if (exact == null || fraction == null) {
      cells.add(exact == null ? null : number(exact.value()));
      cells.addAll(Collections.nCopies(2, null));
    } else {
      double size = Math.abs(exact.value());
      boolean fitsADouble = size >= Double.MIN_NORMAL && size <= Double.MAX_VALUE;
      cells.add(
          fraction.isWhole()
              ? fraction.toString()
              : fitsADouble ? number(exact.value()) : fraction.toDecimal(MathContext.DECIMAL64));
      cells.add(fraction.numerator());
      cells.add(fraction.denominator());
    }
    cells.add(exact != null && exact.approximate() ? number(exact.unresolved()) : null);
  }

  private static String cell(Outcome outcome) {
    if (outcome instanceof Outcome.Numeric number) {
      return number.denominator() == 1 ? number.text() : number(number.toDouble());
    }
    return text(outcome.text());
  }

  /** The shortest digits that give the double back, as JSON has them; nothing for an open end. */
  private static String number(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(NumberOutput.toString(value, true).replaceFirst("\\.0$", "")).toString()
        : "";
  }

  private static List<Outcome> word(String text) {
    return List.of(new Outcome.Word(text));
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
