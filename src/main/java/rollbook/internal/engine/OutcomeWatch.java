package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Inputs;
import rollbook.internal.check.Lowered;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.exact.Solver;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** Finds the outcomes that the rules name but that can happen in none of the runs. */
final class OutcomeWatch {
  /** A warning is worth only this part of the quick budget. */
  private static final int THRIFT = 8;

  private final Solver solver;
  private final long work;

  /** Null before the first run; empty once nothing is left to suspect, or nothing can be known. */
  private @Nullable Map<String, Span> suspects;

  OutcomeWatch(Solver solver, Limits limits) {
    this.solver = solver;
    this.work = limits.quickWork() / THRIFT;
  }

  void see(Lowered lowered, Monitor monitor) {
    Lowered.Outcomes outcomes = lowered.outcomes();
    if (outcomes == null || lowered.choices() != null) {
      return;
    }
    Map<String, Span> left = suspects == null ? new HashMap<>(outcomes.places()) : suspects;
    suspects = left;
    if (left.isEmpty()) {
      return;
    }
    Answer answer;
    try {
      Program program = lowered.program().asking(List.of(outcomes.table()));
      answer = solver.solve(program, work, monitor).answers().get(0);
    } catch (Refusal failingTrial) {
      // Running the rules reports that; it settles nothing about their outcomes.
      left.clear();
      return;
    }
    if (!(answer instanceof Answer.Table table)) {
      left.clear();
      return;
    }
    for (Answer.Row row : table.rows()) {
      left.remove(row.outcome().text());
      if (row.exact() == null || row.exact().approximate()) {
        left.clear();
      }
    }
  }

  List<Diagnostic> warnings(Map<String, Long> inputs, int runs) {
    List<Diagnostic> warnings = new ArrayList<>();
    if (suspects == null || suspects.isEmpty()) {
      return warnings;
    }
    String when =
        inputs.isEmpty() ? "" : runs > 1 ? " in any of these runs" : " with " + Inputs.text(inputs);
    suspects.forEach(
        (outcome, span) ->
            warnings.add(
                Diagnostic.warning(
                    "impossible-outcome",
                    span,
                    "The outcome \"" + outcome + "\" can never happen" + when + ".",
                    "Check its condition, and whether a line above always ends the trial first.")));
    warnings.sort(Comparator.comparingInt(w -> Objects.requireNonNull(w.span()).start()));
    return warnings;
  }
}
