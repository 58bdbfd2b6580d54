package rollbook.internal.classroom.mark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.KeySolver;
import rollbook.internal.classroom.key.Queries;
import rollbook.internal.classroom.key.SayPattern;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mistakes.Counterexample;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.classroom.mistakes.NearbyInputs;
import rollbook.internal.experiment.Revision;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Query;

/** The inputs that a program is given, and how often, chosen so that the likely mistakes show. */
public final class MarkingPlan {
  /** Shared among all the tests. The rest of the 0.3% is for taking honest runs for repeats. */
  private static final double RISK = AnswerKey.RISK - RepeatedOutput.RISK;

  private static final double POWER = 0.99;
  private static final int LEAST_RUNS = 8;
  private static final int MOST_RUNS = 40;
  private static final int MOST_ADDED_CASES = 6;
  private static final int VARIED_CASES = 3;
  private static final int CHOSEN_AMONG = 6;

  /** One set of inputs, with a test for each figure. */
  record Case(Map<String, InputValue> inputs, int runs, List<HypothesisTest> tests) {
    /** Small where the figures vary from run to run, and so have something to tell. */
    double chanceOfATie() {
      return tests.stream().mapToDouble(HypothesisTest::chanceOfATie).min().orElse(1);
    }
  }

  private final MarkingScheme scheme;
  private final KeySolver solver;
  private final List<Mistake> mistakes;
  private final List<Case> cases = new ArrayList<>();
  private final Map<Map<String, InputValue>, Optional<Case>> tried = new HashMap<>();
  private final Map<Mistake, Optional<Counterexample>> rolls = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  /** Throws a {@link Refusal} if the lines hold no figure, or one that has no exact answer. */
  public MarkingPlan(MarkingScheme scheme, Limits limits) {
    this.scheme = scheme;
    if (scheme.figures().isEmpty()) {
      throw Refusal.of(
          "no-question",
          "These rules have no `say` line with a figure, so there is nothing to look for in a"
              + " program's output.",
          "Add one, such as `say \"Won {times win} of {trials}\"`, or list it under `say` in a"
              + " marking set-up.");
    }
    List<Revision.Written> questions = new ArrayList<>();
    for (SayPattern.Slot slot : scheme.figures()) {
      Query query = Objects.requireNonNull(slot.query());

      questions.add(Queries.question(slot.name(), query.span(), scheme.game(), limits));
    }
    this.solver = KeySolver.of(scheme.game(), questions, true, limits);
    Map<String, InputValue> standard = scheme.game().inputs(Map.of());
    (scheme.cases().isEmpty() ? List.of(standard) : scheme.cases())
        .forEach(inputs -> cases.add(solved(solver, inputs)));
    this.mistakes = Mistake.all(solver, List.of(), limits, notes);
    KeySolver thrifty = solver.within(Mistake.thrifty(limits, solver.typicalWork()));
    List<Map<String, InputValue>> near = NearbyInputs.of(scheme.game(), cases.get(0).inputs());
    // Inputs that are further off catch the bugs that nobody listed.
    for (int part = 1;
        part <= VARIED_CASES && scheme.cases().isEmpty() && !near.isEmpty();
        part++) {
      int end = near.size() * part / VARIED_CASES;
      near.subList(Math.max(0, end - CHOSEN_AMONG), end).stream()
          .flatMap(inputs -> candidate(thrifty, inputs).stream())
          .min(Comparator.comparingDouble(Case::chanceOfATie))
          .ifPresent(one -> add(one, LEAST_RUNS));
    }
    int most = cases.size() + MOST_ADDED_CASES;
    for (Mistake mistake : mistakes) {
      expose(mistake, cases.size() < most ? near : List.of(), thrifty);
    }
    List<String> missed = mistakes.stream().filter(this::mayPass).map(Mistake::named).toList();
    if (!missed.isEmpty()) {
      notes.add(
          "These runs may pass a program that "
              + String.join("; or that ", missed)
              + ". More trials or other cases may help.");
    }
  }

  private Case solved(KeySolver by, Map<String, InputValue> inputs) {
    List<HypothesisTest> tests = new ArrayList<>();
    for (Solution solution : by.solve(inputs)) {
      SayPattern.Slot slot = scheme.figures().get(tests.size());
      if (solution.kind() != Query.Kind.TIMES
          && solution.kept() * scheme.trials() < 25
          && solution.kept() < 1) {
        throw Refusal.of(
            "trials",
            "A correct program may find too few trials that count for `" + slot.name() + "`.",
            "Set more `trials`.");
      }
      tests.add(HypothesisTest.of(solution, scheme.trials(), slot.format()));
    }
    return new Case(inputs, LEAST_RUNS, tests);
  }

  private Optional<Case> candidate(KeySolver thrifty, Map<String, InputValue> inputs) {
    return tried.computeIfAbsent(
        inputs,
        unused -> {
          try {
            return Optional.of(solved(thrifty, inputs));
          } catch (Refusal unsuitable) {
            return Optional.empty();
          }
        });
  }

  /**
   * Makes sure of a case that shows the mistake: one that is there, or else the nearest that does.
   */
  private void expose(Mistake mistake, List<Map<String, InputValue>> near, KeySolver thrifty) {
    Case best =
        Collections.min(
            cases, Comparator.comparingDouble(one -> runsToTell(mistake, one) / one.runs()));
    double least = runsToTell(mistake, best);
    for (int at = 0;
        at < near.size() && least > 2 * LEAST_RUNS && mistake.obstacle().isEmpty();
        at++) {
      Case other = candidate(thrifty, near.get(at)).orElse(best);
      if (runsToTell(mistake, other) < least) {
        best = other;
        least = runsToTell(mistake, other);
      }
    }
    if (least <= MOST_RUNS) {
      add(best, (int) Math.ceil(least));
    }
  }

  private void add(Case one, int runs) {
    if (cases.stream().noneMatch(other -> other.inputs().equals(one.inputs()))) {
      cases.add(one);
    }
    cases.replaceAll(
        other ->
            other.inputs().equals(one.inputs())
                ? new Case(one.inputs(), Math.max(runs, other.runs()), one.tests())
                : other);
  }

  private static double runsToTell(Mistake mistake, Case one) {
    List<Solution> wrong = mistake.solve(one.inputs()).orElse(List.of());
    return IntStream.range(0, wrong.size())
        .mapToDouble(at -> one.tests().get(at).runsToTell(wrong.get(at)))
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** Whether it changes a figure, yet no test is sure to catch it. */
  private boolean mayPass(Mistake mistake) {
    boolean matters = false;
    for (Case one : cases) {
      List<Solution> wrong = mistake.solve(one.inputs()).orElse(List.of());
      for (int at = 0; at < wrong.size(); at++) {
        HypothesisTest test = one.tests().get(at);
        if (!test.solution().sameAs(wrong.get(at))) {
          matters = true;
          if (test.power(wrong.get(at), one.runs(), riskOfATest()) >= POWER) {
            return false;
          }
        }
      }
    }
    return matters;
  }

  /** By Bonferroni's inequality, which holds though the figures of one run depend on each other. */
  double riskOfATest() {
    return RISK / cases.size() / scheme.figures().size();
  }

  /** A roll that shows the mistake, on the first case that has one. */
  Optional<Counterexample> roll(Mistake mistake) {
    return rolls.computeIfAbsent(
        mistake,
        unused ->
            cases.stream()
                .map(one -> mistake.roll(scheme.game(), one.inputs()))
                .filter(Objects::nonNull)
                .findFirst());
  }

  MarkingScheme scheme() {
    return scheme;
  }

  List<Case> cases() {
    return cases;
  }

  List<Mistake> mistakes() {
    return mistakes;
  }

  /** What the teacher should know, a line each. */
  public List<String> notes() {
    return notes;
  }
}
