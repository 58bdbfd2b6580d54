package rollbook.internal.classroom.worksheet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Working;
import rollbook.internal.classroom.key.Queries;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.experiment.Revision;
import rollbook.internal.report.layout.WorkingLayout;
import rollbook.internal.report.model.Block;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Walk;

/** The diagrams that sheets leave blank, and the working that the key gives. */
final class WorkedSolutions {
  private final Rules game;
  private final Limits limits;
  private final Map<String, Rules> asking = new HashMap<>();
  private final Map<List<Object>, Working> known = new HashMap<>();

  WorkedSolutions(Rules game, Limits limits) {
    this.game = game;
    this.limits = limits;
  }

  /** Throws a {@link Refusal} if the question's diagram cannot be drawn for this sheet. */
  Optional<Block> blank(Exercise exercise, StudentSheet sheet) {
    return exercise
        .diagram()
        .map(
            line ->
                WorkingLayout.blank(solve(line, sheet.inputs()))
                    .orElseThrow(
                        () ->
                            Refusal.at(
                                "yaml",
                                line.origin(),
                                "Only a tree, or the sample space of two dice, spinners or draws,"
                                    + " can be left blank.",
                                "Ask for a `tree`.")));
  }

  /** The diagram filled in, and the lines that a pupil would write, where they are few enough. */
  List<Block> filled(Exercise exercise, StudentSheet sheet) {
    List<Block> blocks = new ArrayList<>();
    exercise
        .diagram()
        .ifPresent(line -> blocks.addAll(WorkingLayout.of(solve(line, sheet.inputs()))));
    Revision.Written question = exercise.question();
    if (question != null
        && exercise.choices(sheet).isEmpty()
        && (exercise.lines() > 0 || !blocks.isEmpty())) {
      try {
        String text = "show working for " + Queries.wording(Queries.query(question));
        blocks.addAll(
            WorkingLayout.of(
                solve(
                    Revision.Written.parse(text, question.origin(), game.script(), limits).get(0),
                    sheet.inputs())));
      } catch (Refusal tooLong) {
        // The key has the answer all the same.
        return blocks;
      }
    }
    return blocks;
  }

  private Working solve(Revision.Written line, Map<String, InputValue> inputs) {
    String text = line.statement().span().text();
    return known.computeIfAbsent(
        List.of(text, inputs),
        unused -> {
          try {
            Rules rules =
                asking.computeIfAbsent(
                    text,
                    again ->
                        Rules.load(
                            Queries.inPlaceOfOwn(game, List.of(line), limits).source(),
                            Rules.Reach.FILES,
                            limits));
            List<Answer> answers =
                rules
                    .run(List.of(inputs), Settings.standard(Settings.Mode.EXACT, 0), Monitor.NONE)
                    .runs()
                    .get(0)
                    .answers();
            return Walk.only(answers, Answer.Worked.class).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.of("no-key", "This cannot be drawn."))
                .working();
          } catch (Refusal refusal) {
            throw refusal.map(one -> one.at(line.origin()));
          }
        });
  }
}
