package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Run;
import rollbook.internal.answer.Snapshot;
import rollbook.internal.calculate.Correlations;
import rollbook.internal.check.Lowered;
import rollbook.internal.check.Rulebook;
import rollbook.internal.core.Derivation;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.exact.Solver;
import rollbook.internal.simulate.Simulator;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** Takes each set of inputs through the evaluators that the settings choose. */
final class Runner {
  private static final long PROGRESS_STEPS = 1_000_000;

  private final Rulebook book;
  private final Settings settings;
  private final Limits limits;
  private final Monitor monitor;
  private final Solver solver;
  private final List<Run> runs = new ArrayList<>();
  private int overruns;
  private boolean first = true;

  Runner(Rulebook book, Settings settings, Limits limits, Monitor monitor) {
    this.book = book;
    this.settings = settings;
    this.limits = limits;
    this.monitor = monitor;
    this.solver = new Solver(limits);
  }

  List<Run> run(List<Map<String, InputValue>> sweep) {
    for (Map<String, InputValue> inputs : sweep) {
      if (!runs.isEmpty() && monitor.cancelled()) {
        break;
      }
      try {
        Derivations lines = new Derivations(book, inputs, solver, limits, new Part(0, 1, false));
        if (first) {
          lines.checkSearches(sweep);
        }
        Run run = run(lines, inputs, new Part(runs.size(), sweep.size(), true));
        if (run == null) {
          break;
        }
        runs.add(run);
        first = false;
        if (runs.size() < sweep.size()) {
          show(() -> List.copyOf(runs));
        }
      } catch (Refusal refusal) {
        if (monitor.cancelled() && refusal.code().equals(Rules.OVER_BUDGET)) {
          break;
        }
        throw sweep.size() == 1 ? refusal : inRun(refusal, inputs);
      }
      monitor.progress(runs.size() * PROGRESS_STEPS, sweep.size() * PROGRESS_STEPS);
    }

    return runs;
  }

  /** Null if it was cancelled before it had a figure. */
  private @Nullable Run run(Derivations lines, Map<String, InputValue> inputs, Monitor part) {
    PlayedRules rules = lines.rules();
    Program program = rules.asking(lines.questions());
    List<String> notes = new ArrayList<>(book.notes());
    List<@Nullable Answer> exact = new ArrayList<>();
    List<Answer> answers;
    Run.Sampling sampling = null;
    if (settings.mode() == Settings.Mode.EXACT) {
      Solver.Result solved = rules.solve(program.questions(), limits.fullWork(), part);
      if (solved.overBudget() != null) {
        if (monitor.cancelled()) {
          return null;
        }
        throw tooLarge(program, solved);
      }
      exact.addAll(solved.answers());
      answers = lines.assemble(solved.answers(), line -> Correlations.unknown());
    } else {
      exact.addAll(solveQuickly(rules, program.questions(), notes));
      Simulator.Result simulated =
          Simulator.run(
              program,
              options(),
              limits,
              part,
              soFar -> show(() -> withRunSoFar(lines, inputs, exact, soFar.get())));
      notes.addAll(simulated.notes());
      for (Question unmet : simulated.unmet()) {
        if (!isProvedPossible(program, unmet)) {
          notes.add(unmet.label() + ": Its condition may be rare or impossible.");
        }
      }
      Function<Derivation.Calculation, Correlations> correlations =
          correlations(program, simulated.sampling().trials());
      answers = lines.assemble(sideBySide(exact, simulated), correlations);
      sampling =
          simulated
              .sampling()
              .withSnapshots(
                  seen ->
                      new Snapshot(seen.trials(), lines.assemble(seen.answers(), correlations)));
    }
    // A search plays with other inputs than these.
    if (answers.isEmpty() || !answers.stream().allMatch(Runner::isSearch)) {
      notes.addAll(rules.notes(program.questions(), exact, new Part(0, 1, false)));
    }
    List<String> said = Sayings.say(rules.lowered().sayings(), answers, sampling, notes);
    return new Run(
        inputs, null, sampling, answers.subList(0, rules.lowered().shown()), said, notes);
  }

  private static boolean isSearch(Answer answer) {
    return answer instanceof Answer.Figure figure && figure.kind() == Answer.Kind.SEARCH;
  }

  private List<Answer> sideBySide(List<@Nullable Answer> exact, Simulator.Result simulated) {
    List<Answer> both = new ArrayList<>();
    for (int at = 0; at < exact.size(); at++) {
      both.add(SideBySide.of(exact.get(at), simulated.answers().get(at), settings.confidence()));
    }
    return both;
  }

  private void show(Supplier<List<Run>> soFar) {
    if (monitor instanceof Watcher watcher) {
      watcher.grown(soFar);
    }
  }

  private List<Run> withRunSoFar(
      Derivations lines,
      Map<String, InputValue> inputs,
      List<@Nullable Answer> exact,
      Simulator.Result soFar) {
    List<Answer> answers = lines.assemble(sideBySide(exact, soFar), line -> Correlations.unknown());
    List<Run> all = new ArrayList<>(runs);
    all.add(
        new Run(
            inputs,
            null,
            soFar.sampling(),
            answers.subList(0, lines.rules().lowered().shown()),
            List.of(),
            List.of()));
    return all;
  }

  /** Each calculation's are measured once, by as many trials again. */
  private Function<Derivation.Calculation, Correlations> correlations(
      Program program, long trials) {
    Simulator.Options options =
        new Simulator.Options(
            Math.max(1, trials),
            settings.seed(),
            settings.threads(),
            settings.confidence(),
            settings.maxTrials(),
            0,
            0);
    IdentityHashMap<Derivation.Calculation, Correlations> known = new IdentityHashMap<>();
    return line ->
        known.computeIfAbsent(
            line,
            unseen ->
                new Correlations(
                    line.questions(),
                    asked ->
                        Simulator.run(program.asking(asked), options, limits, new Part(0, 1, false))
                            .answers()));
  }

  /**
   * A simulation cannot tell a rare {@code given} from an impossible one. The exact engine may, and
   * refuses an impossible one.
   */
  private boolean isProvedPossible(Program program, Question question) {
    Question.Ask certain = new Question.Chance(new Expr.Const(1));
    Question probe = new Question(question.label(), certain, question.given(), question.span());
    Solver.Result solved =
        solver.solve(program.asking(List.of(probe)), limits.quickWork(), new Part(0, 1, false));
    return solved.answers().get(0) instanceof Answer.Figure figure && figure.exact() != null;
  }

  /** What the exact engine can answer at once, and null for the rest. */
  private List<@Nullable Answer> solveQuickly(
      PlayedRules rules, List<Question> questions, List<String> notes) {
    List<@Nullable Answer> answers = new ArrayList<>(Collections.nCopies(questions.size(), null));
    // Each overrun shrinks the budget, so a sweep wastes only the logarithm of its length.
    long work = limits.quickWork() / (1 + overruns);
    String why = null;
    if (settings.mode() == Settings.Mode.BOTH) {
      why = solve(rules, questions, ask -> !(ask instanceof Question.Ways), work, answers);
    }
    String whyNoWays = solve(rules, questions, ask -> ask instanceof Question.Ways, work, answers);
    why = why == null ? whyNoWays : why;
    if (why == null || monitor.cancelled()) {
      return answers;
    }
    overruns++;
    // The questions that only a saying needs stand between the shown ones and the calculations'.
    Lowered lowered = rules.lowered();
    long shown =
        lowered.shown()
            - lowered.derived().keySet().stream().filter(place -> place < lowered.shown()).count();
    for (int at = 0; at < answers.size(); at++) {
      if (answers.get(at) instanceof Answer.Unanswered
          && (at < shown || at >= lowered.program().questions().size())) {
        notes.add(
            "No exact answer, as "
                + why
                + (lowered.choices() == null ? "; --exact tries with a larger budget." : "."));
        break;
      }
    }
    return answers;
  }

  /** Fills in the answers to the chosen questions, and says why if some were over the budget. */
  private @Nullable String solve(
      PlayedRules rules,
      List<Question> questions,
      Predicate<Question.Ask> chosen,
      long work,
      List<@Nullable Answer> answers) {
    List<Integer> places = new ArrayList<>();
    List<Question> asked = new ArrayList<>();
    for (int at = 0; at < answers.size(); at++) {
      Question question = questions.get(at);
      if (chosen.test(question.ask())) {
        places.add(at);
        asked.add(question);
      }
    }
    if (asked.isEmpty()) {
      return null;
    }
    Solver.Result solved = rules.solve(asked, work, new Part(0, 1, false));
    for (int at = 0; at < asked.size(); at++) {
      if (!asked.get(at).needsTrials()) {
        answers.set(places.get(at), solved.answers().get(at));
      }
    }
    return solved.overBudget();
  }

  private Simulator.Options options() {
    return new Simulator.Options(
        Objects.requireNonNullElse(settings.trials(), book.trials()),
        settings.seed(),
        settings.threads(),
        settings.confidence(),
        settings.maxTrials(),
        settings.precision(),
        first ? settings.snapshots() : 0);
  }

  private static Refusal tooLarge(Program program, Solver.Result solved) {
    Span span = null;
    for (int at = program.questions().size() - 1; at >= 0; at--) {
      Question question = program.questions().get(at);
      if (solved.answers().get(at) instanceof Answer.Unanswered && !question.needsTrials()) {
        span = question.span();
      }
    }
    return Refusal.running(
        Diagnostic.error(
            Rules.OVER_BUDGET,
            solved.culprit() == null ? span : solved.culprit(),
            "The exact answer is past the limit of the exact engine's budget, as "
                + solved.overBudget()
                + ".",
            "Leave out --exact to simulate it, or make the game smaller."));
  }

  private static Refusal inRun(Refusal refusal, Map<String, InputValue> inputs) {
    String where = " That is in the run with " + Inputs.text(inputs) + ".";
    return refusal.map(one -> one.saying(one.message() + where));
  }

  /** Watches one run, and reports its progress, if at all, as a part of the whole sweep's. */
  private final class Part implements Monitor {
    private final long before;
    private final long runs;
    private final boolean reports;

    Part(long before, long runs, boolean reports) {
      this.before = before;
      this.runs = runs;
      this.reports = reports;
    }

    @Override
    public boolean cancelled() {
      return monitor.cancelled();
    }

    @Override
    public void progress(long done, long total) {
      if (reports && total > 0) {
        long steps = (long) (PROGRESS_STEPS * Math.min(1, (double) done / total));
        monitor.progress(before * PROGRESS_STEPS + steps, runs * PROGRESS_STEPS);
      }
    }
  }
}
