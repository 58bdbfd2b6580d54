package rollbook.internal.classroom;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rollbook.internal.engine.Rules;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** A misreading of the rules as a program that can be solved, if it can. */
final class Mistake {
  /** A mistake counts as seen when a program that has it fails at least this often. */
  static final double SEEN = 0.9;

  /** After so many failures to solve it, a mistake is not tried with further inputs. */
  private static final int MOST_FAILURES = 3;

  private final Misreadings.Misreading misreading;
  private @Nullable Exam exam;
  private String obstacle = "";
  private final Set<Map<String, Long>> failed = new HashSet<>();
  private int overruns;

  private Mistake(Misreadings.Misreading misreading, boolean simulated, Limits limits) {
    this.misreading = misreading;
    try {
      exam =
          new Exam(
              RuleParser.parse(misreading.source(), limits),
              simulated,
              limits,
              UnaryOperator.identity());
    } catch (Refusal refusal) {
      obstacle = "the rules then make no sense";
    }
  }

  /**
   * The likely mistakes in answering an exam.
   *
   * @param notes takes a line if there are too many to try
   */
  static List<Mistake> all(Exam right, Limits limits, List<String> notes) {
    List<Misreadings.Misreading> found = Misreadings.of(right.script(), limits);
    if (found.size() > Misreadings.MOST) {
      notes.add("Only the first " + Misreadings.MOST + " likely mistakes were tried.");
    }
    return found.stream()
        .limit(Misreadings.MOST)
        .map(misreading -> new Mistake(misreading, right.simulated(), thrifty(limits)))
        .toList();
  }

  /** The limits with the small budget, since there are many mistakes to solve. */
  static Limits thrifty(Limits l) {
    return new Limits(
        l.fileBytes(),
        l.nesting(),
        l.dice(),
        l.sides(),
        l.passes(),
        l.sweepRuns(),
        l.tableRows(),
        l.quickWork(),
        l.quickWork(),
        l.exactBytes());
  }

  Misreadings.Misreading misreading() {
    return misreading;
  }

  String named() {
    return misreading.named();
  }

  /** Null if the changed rules do not check. */
  @Nullable Rules rules() {
    return exam == null ? null : exam.rules();
  }

  /** Why it last could not be solved; empty if it always could. */
  String obstacle() {
    return obstacle;
  }

  /** What a program with this mistake answers; nothing if there is an {@link #obstacle}. */
  Optional<List<Solution>> solve(Map<String, Long> inputs) {
    if (exam == null
        || failed.contains(inputs)
        || (overruns >= MOST_FAILURES && !exam.knows(inputs))) {
      return Optional.empty();
    }
    try {
      return Optional.of(exam.solve(inputs));
    } catch (Refusal refusal) {
      failed.add(inputs);
      String code = refusal.diagnostics().get(0).code();
      if (Exam.isOverBudget(refusal)) {
        overruns++;
        obstacle = "it is too much work to solve exactly";
      } else if (code.startsWith("endless")) {
        obstacle = "the game then may never end";
      } else {
        obstacle = "the game then breaks down, or the question has no answer";
      }
      return Optional.empty();
    }
  }

  /**
   * How often the most telling of the questions fails a program that computes the wrong answers.
   */
  static double caught(List<Key> keys, List<Solution> wrong) {
    int best = mostTelling(keys, wrong);
    return keys.get(best).catches(wrong.get(best));
  }

  static int mostTelling(List<Key> keys, List<Solution> wrong) {
    int best = 0;
    double most = -1;
    for (int at = 0; at < keys.size(); at++) {
      Key key = keys.get(at);
      double caught = key.solution().sameAs(wrong.get(at)) ? -1 : key.catches(wrong.get(at));
      if (caught > most) {
        most = caught;
        best = at;
      }
    }
    return best;
  }
}
