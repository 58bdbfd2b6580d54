package rollbook.internal.working;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Shown;
import rollbook.internal.core.WorkingQuestion;
import rollbook.internal.source.Limits;

/**
 * Every way in which a trial's dice can fall, as a tree with a fork for each throw.
 *
 * @param stage null where the trial has ended
 * @param next for each of the stage's options; null for one that cannot come up
 */
record Paths(@Nullable Stage stage, List<@Nullable Paths> next, Ending ending) {
  private static final Ending NOT_YET = new Ending(false, false, null, List.of());

  /**
   * What comes of one way.
   *
   * @param kept whether it meets the question's {@code given}; if not, nothing else is known of it
   * @param watched the values of the file's other questions, for a tree that has none of its own
   */
  record Ending(boolean kept, boolean holds, @Nullable Outcome value, List<Ratio> watched) {}

  /** Throws a {@link Refusal} if there are too many, or one of them fails. */
  static Paths of(
      Program program,
      WorkingQuestion question,
      List<Expr> watched,
      Limits limits,
      Monitor monitor) {
    try {
      return new Explorer(program, question, watched, limits, monitor).explore(1, 0);
    } catch (Fault fault) {
      throw fault.refusal("");
    }
  }

  /** The endings, in order. */
  List<Ending> endings() {
    List<Ending> endings = new ArrayList<>();
    addEndings(endings);
    return endings;
  }

  private void addEndings(List<Ending> endings) {
    if (stage == null) {
      endings.add(ending);
    }
    next.stream().filter(Objects::nonNull).forEach(way -> way.addEndings(endings));
  }

  /** Plays the trial again from its start for each fork and each ending. */
  private static final class Explorer {
    private final Program program;
    private final WorkingQuestion question;
    private final List<Expr> watched;
    private final Limits limits;
    private final Replay replay;
    private final Map<Ending, Paths> leaves = new HashMap<>();

    Explorer(
        Program program,
        WorkingQuestion question,
        List<Expr> watched,
        Limits limits,
        Monitor monitor) {
      this.program = program;
      this.question = question;
      this.watched = watched;
      this.limits = limits;
      this.replay = new Replay(question.span(), monitor);
    }

    /**
     * The ways so far multiply, as in a textbook, so that a large game is refused on its first
     * path.
     */
    Paths explore(long before, int depth) {
      Stage stage;
      try {
        return leaves.computeIfAbsent(play(), ending -> new Paths(null, List.of(), ending));
      } catch (Replay.Reached reached) {
        stage = reached.stage;
      }
      if (question.form() == WorkingQuestion.Form.SAMPLE_SPACE
          && depth == SampleSpaces.MOST_STAGES) {
        throw replay.tooLarge(
            "a sample space holds at most " + SampleSpaces.MOST_STAGES + " dice or cards");
      }
      long ways =
          before * stage.options().stream().filter(option -> option.weight().signum() > 0).count();
      if (ways > Replay.MOST_WAYS) {
        throw replay.tooLarge(
            "its dice can fall in more than the limit of "
                + Figures.count(Replay.MOST_WAYS)
                + " ways, multiplying their faces together");
      }
      List<@Nullable Paths> next = new ArrayList<>();
      for (Stage.Option option : stage.options()) {
        replay.push(next.size());
        next.add(option.weight().signum() > 0 ? explore(ways, depth + 1) : null);
        replay.pop();
      }
      return new Paths(stage, next, NOT_YET);
    }

    private Ending play() {
      replay.rewind();
      PathInterpreter trial = new PathInterpreter(program, question.names(), limits, replay);
      trial.run(program.trial());
      if (question.given() != null && trial.whole(question.given().value()) == 0) {
        return NOT_YET;
      }
      Outcome value = question.value() == null ? null : outcome(question.value(), trial);
      boolean holds =
          question.condition() != null && trial.whole(question.condition().value()) != 0;
      List<Ratio> seen = new ArrayList<>();
      for (Expr expr : watched) {
        try {
          seen.add(trial.ratio(expr));
        } catch (Replay.Reached | Fault e) {
          // A question with dice of its own, or that only its `given` guards, tells no faces apart.
          seen.add(Ratio.ZERO);
        }
      }
      return new Ending(true, holds, value, seen);
    }

    private Outcome outcome(Shown shown, PathInterpreter trial) {
      Ratio value = trial.ratio(shown.value());
      return switch (shown.style()) {
        case NUMBER -> Outcome.Numeric.of(value.top(), value.bottom());
        case TRUTH -> new Outcome.Truth(value.numerator() != 0);
        case WORD -> new Outcome.Word(value.numerator() == 0 ? "" : trial.text(value.numerator()));
      };
    }
  }
}
