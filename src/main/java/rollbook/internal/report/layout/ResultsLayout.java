package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Document;

/** Results as the document that every format shows. */
public final class ResultsLayout {
  private ResultsLayout() {}

  public static Document of(Results results, View view) {
    if (results.runs().isEmpty()) {
      return new Document(
          results.game(), "", List.of(Block.note("Stopped before there was any figure.")));
    }
    List<Block> blocks = new ArrayList<>(notes(results).stream().map(Block::note).toList());
    List<Block.Item> variants = new ArrayList<>();
    results
        .variants()
        .forEach(
            (name, changes) -> {
              variants.add(new Block.Item(0, name + ":"));
              changes.forEach(change -> variants.add(new Block.Item(1, change)));
            });
    if (!variants.isEmpty()) {
      blocks.add(
          new Block.Section("How the variants differ", List.of(new Block.Outline(variants))));
    }
    Map<Boolean, List<Run>> parts =
        results.runs().stream().collect(Collectors.partitioningBy(Run::isCase));
    if (parts.values().stream().anyMatch(List::isEmpty)) {
      blocks.addAll(runs(results, view));
    } else {
      blocks.add(part("The cases", results, Objects.requireNonNull(parts.get(true)), view));
      blocks.add(part("The sweep", results, Objects.requireNonNull(parts.get(false)), view));
    }
    approximation(results).map(Block::note).ifPresent(blocks::add);
    return new Document(results.game(), conditions(results), blocks);
  }

  private static List<Block> runs(Results results, View view) {
    return results.runs().size() == 1 ? RunLayout.of(results, view) : SweepLayout.of(results, view);
  }

  private static Block part(String heading, Results all, List<Run> runs, View view) {
    Results own = all.withRuns(runs);
    var inputs = own.sharedInputs();
    inputs.keySet().removeAll(all.sharedInputs().keySet());
    return new Block.Section(
        heading + (inputs.isEmpty() ? "" : ", with " + Inputs.text(inputs)), runs(own, view));
  }

  /** Whether the view makes a difference. */
  public static boolean hasViews(Results results) {
    return results.runs().stream()
        .flatMap(run -> run.answers().stream())
        .anyMatch(answer -> answer instanceof Answer.Table table && Shares.areOfNumbers(table));
  }

  /**
   * The runs' notes, each once, saying so where only some runs have one. Those that say the same of
   * several questions are joined.
   */
  public static List<String> notes(Results results) {
    Map<String, Set<String>> subjects = new LinkedHashMap<>();
    Map<String, Set<Integer>> runs = new HashMap<>();
    for (int at = 0; at < results.runs().size(); at++) {
      Run run = results.runs().get(at);
      for (String note : run.notes()) {
        String label =
            run.answers().stream()
                .map(Answer::label)
                .filter(one -> note.startsWith(one + ": "))
                .findFirst()
                .orElse("");
        String rest = note.substring(label.length());
        subjects.computeIfAbsent(rest, unused -> new LinkedHashSet<>()).add(label);
        runs.computeIfAbsent(rest, unused -> new HashSet<>()).add(at);
      }
    }
    int all = results.runs().size();
    List<String> notes = new ArrayList<>();
    subjects.forEach(
        (rest, labels) -> {
          int some = Objects.requireNonNull(runs.get(rest)).size();
          String where = " (In " + Figures.count(some) + " of " + Figures.count(all, "run") + ".)";
          notes.add(SweptQuestion.listed(List.copyOf(labels)) + rest + (some == all ? "" : where));
        });
    return notes;
  }

  /** The inputs that all runs share, and how they were run. */
  private static String conditions(Results results) {
    List<Run.Sampling> samplings =
        results.runs().stream().flatMap(run -> Stream.ofNullable(run.sampling())).toList();
    boolean onlyWorking =
        results.runs().stream()
            .allMatch(
                run ->
                    run.said().isEmpty()
                        && !run.answers().isEmpty()
                        && run.answers().stream().allMatch(Answer.Worked.class::isInstance));
    if (samplings.isEmpty() || onlyWorking) {
      return Inputs.before(results.sharedInputs(), "computed, not simulated");
    }
    long[] trials = samplings.stream().mapToLong(Run.Sampling::trials).sorted().toArray();
    long most = trials[trials.length - 1];
    return Inputs.before(
        results.sharedInputs(),
        (trials[0] == most ? "" : Figures.count(trials[0]) + " to ")
            + Figures.count(most, "trial")
            + (trials.length > 1 ? " a run" : "")
            + ", seed "
            + samplings.get(0).seed());
  }

  /** What ≈ means, if any figure has it. */
  private static Optional<String> approximation(Results results) {
    List<Exact> figures =
        results.runs().stream()
            .flatMap(run -> run.answers().stream())
            .flatMap(answer -> answer.computed().stream())
            .filter(Exact::approximate)
            .toList();
    double error =
        figures.stream().allMatch(figure -> figure.error() > 0)
            ? figures.stream().mapToDouble(Exact::error).max().orElse(0)
            : 0;
    return figures.stream()
        .map(Exact::unresolved)
        .max(Comparator.naturalOrder())
        .map(
            unresolved ->
                "≈ marks an approximate figure: "
                    + (unresolved > 0
                        ? "up to "
                            + Figures.atMost(unresolved)
                            + " of the probability is unresolved."
                        : "it was computed in floating point"
                            + (error > 0
                                ? ", and its error is below " + Figures.atMost(error) + "."
                                : ".")));
  }
}
