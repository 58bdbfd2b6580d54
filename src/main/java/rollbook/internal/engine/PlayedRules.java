package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.ChoiceTable;
import rollbook.internal.check.Lowered;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.exact.Solver;
import rollbook.internal.source.Limits;
import rollbook.internal.strategy.BestPlay;

/** The rules for one set of inputs, with any choices made by the best strategy. */
final class PlayedRules {
  private final Lowered lowered;
  private final Solver solver;
  private final @Nullable BestPlay play;

  /** Throws a {@link Refusal} if the rules have choices and no best play can be found. */
  PlayedRules(Lowered lowered, Solver solver, Limits limits, Monitor monitor) {
    this.lowered = lowered;
    this.solver = solver;
    this.play = lowered.choices() == null ? null : new BestPlay(lowered.choices(), limits, monitor);
  }

  Lowered lowered() {
    return lowered;
  }

  /** A program that either evaluator can run. */
  Program asking(List<Question> questions) {
    return (play == null ? lowered.program() : play.program()).asking(questions);
  }

  /** Rules with choices get the large budget, whatever is given here. */
  Solver.Result solve(List<Question> questions, long work, Monitor monitor) {
    return play == null
        ? solver.solve(asking(questions), work, monitor)
        : play.solve(questions, solver, monitor);
  }

  List<ChoiceTable> strategy() {
    return play == null ? List.of() : play.strategy();
  }

  /**
   * What each choice depends on, and which answers turn on how ties are settled.
   *
   * @param exact the exact answers to the questions; null for each that was not sought
   */
  List<String> notes(List<Question> questions, List<@Nullable Answer> exact, Monitor monitor) {
    List<String> notes = new ArrayList<>();
    for (ChoiceTable choice : strategy()) {
      String factors =
          choice.factors().stream()
              .map(ChoiceTable.Column::label)
              .collect(Collectors.joining("; "));
      if (choice.rows() > 0) {
        notes.add(
            (choice.opponent() ? "The opponent's" : "The")
                + " best "
                + choice.name()
                + " ("
                + choice.place()
                + ") "
                + (factors.isEmpty() ? "is always the same." : "depends on: " + factors + "."));
      }
    }
    if (play != null) {
      play.turningOnTies(questions, exact, solver, monitor)
          .forEach(
              label ->
                  notes.add(
                      label
                          + ": Some options are equally good, and the first was taken. Another"
                          + " can change this answer."));
    }
    return notes;
  }
}
