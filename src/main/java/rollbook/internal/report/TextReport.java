package rollbook.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;

/** Results as text for a terminal or a projector. */
public final class TextReport {
  /** A sweep of more runs than this leaves out their {@code say} lines. */
  private static final int MOST_SPEAKING_RUNS = 4;

  private final Results results;
  private final Ink ink;
  private final double confidence;
  private final List<String> blocks = new ArrayList<>();

  private TextReport(Results results, List<String> remarks, Ink ink) {
    this.results = results;
    this.ink = ink;
    this.confidence =
        results.runs().isEmpty() ? Run.USUAL_CONFIDENCE : results.runs().get(0).confidence();
    StringBuilder heading = new StringBuilder(ink.bold(Printable.of(results.game()))).append('\n');
    if (!results.runs().isEmpty()) {
      heading.append(Printable.of(conditions(results))).append('\n');
    }
    for (String remark : remarks) {
      heading.append(AnswerText.paragraph(remark, ""));
    }
    blocks.add(heading.toString());
  }

  /**
   * Each answer of a lone run, or one table across several runs.
   *
   * @param remarks what must be read with the figures, such as that they are partial
   */
  public static String of(Results results, List<String> remarks, Ink ink) {
    TextReport report = new TextReport(results, remarks, ink);
    if (results.runs().size() == 1) {
      report.run(results.runs().get(0));
    } else if (!results.runs().isEmpty()) {
      report.runs();
    }
    return report.finish();
  }

  /** Likewise, but a run that has only tables of numbers shows them on shared rows. */
  public static String sideBySide(Results results, List<String> remarks, Ink ink) {
    List<Answer> answers = results.runs().size() == 1 ? results.runs().get(0).answers() : List.of();
    if (answers.size() < 2 || !answers.stream().allMatch(TableText::isOfNumbers)) {
      return of(results, remarks, ink);
    }
    TextReport report = new TextReport(results, remarks, ink);
    List<Answer.Table> tables = answers.stream().map(Answer.Table.class::cast).toList();
    report.blocks.add(new TableText(report.confidence, ink).sideBySide(tables));
    List<Answer.Figure> summaries = new ArrayList<>();
    for (Answer.Table table : tables) {
      addSummary(summaries, table.mean(), "mean of " + table.columns().get(0));
    }
    for (Answer.Table table : tables) {
      addSummary(summaries, table.deviation(), "standard deviation of " + table.columns().get(0));
    }
    report.blocks.add(new AnswerText(report.confidence, ink).figures(summaries, "  "));
    return report.finish();
  }

  /** The runs' notes, each once, saying so where only some runs have one. */
  public static List<String> notes(Results results) {
    Map<String, Integer> runs = new LinkedHashMap<>();
    for (Run run : results.runs()) {
      for (String note : new LinkedHashSet<>(run.notes())) {
        runs.put(note, runs.getOrDefault(note, 0) + 1);
      }
    }
    int all = results.runs().size();
    List<String> notes = new ArrayList<>();
    for (Map.Entry<String, Integer> note : runs.entrySet()) {
      String where =
          " (In " + Figures.count(note.getValue()) + " of " + Figures.count(all, "run") + ".)";
      notes.add(note.getKey() + (note.getValue() == all ? "" : where));
    }
    return notes;
  }

  /** The inputs that all runs share, and how they were run. */
  static String conditions(Results results) {
    Run first = results.runs().get(0);
    Map<String, Long> shared = new LinkedHashMap<>(first.inputs());
    long least = Long.MAX_VALUE;
    long most = 0;
    for (Run run : results.runs()) {
      shared.entrySet().retainAll(run.inputs().entrySet());
      if (run.sampling() != null) {
        least = Math.min(least, run.sampling().trials());
        most = Math.max(most, run.sampling().trials());
      }
    }

    Run.Sampling sampling = first.sampling();
    if (sampling == null) {
      return Inputs.before(shared, "computed, not simulated");
    }
    return Inputs.before(
        shared,
        (least == most ? "" : Figures.count(least) + " to ")
            + Figures.count(most, "trial")
            + (results.runs().size() > 1 ? " a run" : "")
            + ", seed "
            + sampling.seed());
  }

  private void run(Run run) {
    AnswerText text = new AnswerText(confidence, ink);
    List<Answer.Figure> figures = new ArrayList<>();
    for (Answer answer : run.answers()) {
      if (answer instanceof Answer.Figure figure) {
        figures.add(figure);
        continue;
      }
      blocks.add(text.figures(figures, ""));
      figures.clear();
      blocks.add(ink.bold(Printable.of(answer.label())) + "\n" + body(answer, text));
    }
    blocks.add(text.figures(figures, ""));
    said(run);
  }

  private String body(Answer answer, AnswerText text) {
    if (answer instanceof Answer.Table table) {
      List<Answer.Figure> summaries = new ArrayList<>();
      addSummary(summaries, table.mean(), "mean");
      addSummary(summaries, table.deviation(), "standard deviation");
      String below = table.rows().isEmpty() ? "" : text.figures(summaries, "  ");
      return new TableText(confidence, ink).alone(table) + (below.isEmpty() ? "" : "\n" + below);
    }
    if (answer instanceof Answer.Samples samples) {
      return text.samples(samples);
    }
    if (answer instanceof Answer.Comparison comparison) {
      return text.comparison(comparison);
    }
    if (answer instanceof Answer.Ways ways) {
      return text.ways(ways);
    }
    return AnswerText.paragraph(
        "Not answered: " + ((Answer.Unanswered) answer).reason() + ".", "  ");
  }

  static void addSummary(
      List<Answer.Figure> summaries, Answer.@Nullable Figure figure, String label) {
    if (figure != null) {
      summaries.add(
          new Answer.Figure(
              figure.kind(), label, figure.exact(), figure.simulated(), figure.caveat()));
    }
  }

  private void said(Run run) {
    StringBuilder lines = new StringBuilder();
    for (String line : run.said()) {
      lines.append(Printable.of(line)).append('\n');
    }
    blocks.add(lines.toString());
  }

  private void runs() {
    Comparison table = Comparison.of(results);
    blocks.add(new ComparisonText(table, confidence, ink).render());
    List<String> omitted = new ArrayList<>(table.omitted());
    if (results.runs().size() <= MOST_SPEAKING_RUNS && !table.hasVariants()) {
      results.runs().forEach(this::said);
    } else if (!results.runs().get(0).said().isEmpty()) {
      omitted.add("the `say` lines");
    }
    if (!omitted.isEmpty()) {
      String list = String.join("; ", omitted);
      blocks.add(
          AnswerText.paragraph("Shown only for a single run, or in JSON: " + list + ".", ""));
    }
  }

  private String finish() {
    approximation(results).ifPresent(line -> blocks.add(line + "\n"));
    blocks.removeAll(List.of(""));
    return String.join("\n", blocks);
  }

  /** What ≈ means, if any figure has it. */
  static Optional<String> approximation(Results results) {
    double unresolved = -1;
    for (Run run : results.runs()) {
      for (Answer answer : run.answers()) {
        for (Exact exact : computed(answer)) {
          if (exact != null && exact.approximate()) {
            unresolved = Math.max(unresolved, exact.unresolved());
          }
        }
      }
    }
    if (unresolved >= 0) {
      String why =
          unresolved == 0
              ? "it was computed in floating point."
              : "up to " + Figures.atMost(unresolved) + " of the probability is unresolved.";
      return Optional.of("≈ marks an approximate figure: " + why);
    }
    return Optional.empty();
  }

  /** Enough of an answer's computed figures to tell whether it is approximate. */
  private static List<@Nullable Exact> computed(Answer answer) {
    List<@Nullable Exact> figures = new ArrayList<>();
    if (answer instanceof Answer.Figure figure) {
      figures.add(figure.exact());
    } else if (answer instanceof Answer.Table table && !table.rows().isEmpty()) {
      figures.add(table.rows().get(0).exact());
      figures.add(table.mean() == null ? null : table.mean().exact());
    } else if (answer instanceof Answer.Comparison comparison && comparison.exact() != null) {
      figures.add(comparison.exact().first());
      figures.add(comparison.exact().second());
    }
    return figures;
  }
}
