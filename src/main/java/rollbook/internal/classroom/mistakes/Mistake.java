package rollbook.internal.classroom.mistakes;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.KeySolver;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.engine.Rules;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** A misreading of the rules as a program that can be solved, if it can. */
public final class Mistake {
  /** A mistake counts as seen when a program that has it fails at least this often. */
  public static final double SEEN = 0.9;

  /** One mistake may spend so many budgets, over all the inputs that it is solved for. */
  private static final int BUDGETS = 4;

  private static final String TOO_MUCH = "it is too much work to solve exactly";

  private final Mutants.Mutant misreading;
  private @Nullable KeySolver exam;
  private String obstacle = "";
  private final Set<Map<String, InputValue>> failed = new HashSet<>();
  private final long allowance;

  private Mistake(Mutants.Mutant misreading, KeySolver.Detail detail, Limits limits) {
    this.misreading = misreading;
    this.allowance = BUDGETS * limits.fullWork();
    try {
      exam =
          new KeySolver(
              RuleParser.parse(misreading.source(), limits),
              detail,
              limits,
              UnaryOperator.identity());
    } catch (Refusal refusal) {
      obstacle = "the rules then make no sense";
    }
  }

  /**
   * The likely mistakes in answering an exam.
   *
   * @param numbers by which its questions are called; none to count them from 1
   * @param notes takes a line if there are too many to try
   */
  public static List<Mistake> all(
      KeySolver right, List<Integer> numbers, Limits limits, List<String> notes) {
    List<Mutants.Mutant> found = Mutants.of(right.script(), numbers, limits);
    if (found.size() > Mutants.MOST) {
      notes.add("Only the first " + Mutants.MOST + " likely mistakes were tried.");
    }
    KeySolver.Detail detail = right.simulated() ? KeySolver.Detail.ROUGH : KeySolver.Detail.NONE;
    Limits each = thrifty(limits, right.typicalWork());
    return found.stream()
        .limit(Mutants.MOST)
        .map(misreading -> new Mistake(misreading, detail, each))
        .toList();
  }

  /** The limits with a small budget, near what the right rules took: there is much to solve. */
  public static Limits thrifty(Limits limits, long rightWork) {
    long quick = limits.quickWork();
    return limits.withWork(quick, Math.max(quick, Math.min(2 * rightWork, 4 * quick)));
  }

  public String does() {
    return misreading.does();
  }

  /** What it {@link #does}, and where. */
  public String named() {
    return misreading.named();
  }

  /** A roll that shows the mistake; null if none is found. */
  public @Nullable Counterexample roll(Rules right, Map<String, InputValue> inputs) {
    return exam == null || misreading.ofQuestion()
        ? null
        : Counterexample.find(right, exam.rules(), inputs).orElse(null);
  }

  /** About how many steps it has taken so far. */
  long work() {
    return exam == null ? 0 : exam.work();
  }

  /** Why it last could not be solved; empty if it always could. */
  public String obstacle() {
    return obstacle;
  }

  /** What a program with this mistake answers; nothing if there is an {@link #obstacle}. */
  public Optional<List<Solution>> solve(Map<String, InputValue> inputs) {
    if (exam == null || failed.contains(inputs)) {
      return Optional.empty();
    }
    if (exam.work() > allowance && !exam.knows(inputs)) {
      obstacle = TOO_MUCH;
      return Optional.empty();
    }
    try {
      return Optional.of(exam.solve(inputs));
    } catch (Refusal refusal) {
      failed.add(inputs);
      String code = refusal.code();
      if (code.equals(Rules.OVER_BUDGET)) {
        obstacle = TOO_MUCH;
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
  public static double caught(List<AnswerKey> keys, List<Solution> wrong) {
    int best = mostTelling(keys, wrong);
    return keys.get(best).catches(wrong.get(best));
  }

  static int mostTelling(List<AnswerKey> keys, List<Solution> wrong) {
    int best = 0;
    double most = -1;
    for (int at = 0; at < keys.size(); at++) {
      AnswerKey key = keys.get(at);
      double caught = key.solution().sameAs(wrong.get(at)) ? -1 : key.catches(wrong.get(at));
      if (caught > most) {
        most = caught;
        best = at;
      }
    }
    return best;
  }
}
