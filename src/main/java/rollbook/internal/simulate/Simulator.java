package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Run;
import rollbook.internal.answer.Snapshot;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.stats.CompareTally;
import rollbook.internal.simulate.stats.Confidence;
import rollbook.internal.simulate.stats.Moments;
import rollbook.internal.simulate.stats.Tallies;
import rollbook.internal.simulate.stats.Tally;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** Answers a program's questions by running trials. */
public final class Simulator {
  /**
   * How to simulate.
   *
   * @param confidence a share, such as 0.95
   * @param maxTrials what a comparison, or reaching the precision, may spend
   * @param precision go on until each interval reaches no further than this from its figure; 0 to
   *     run just the trials
   * @param snapshots how many times, at most, to record the answers along the way
   */
  public record Options(
      long trials,
      long seed,
      int threads,
      double confidence,
      long maxTrials,
      double precision,
      int snapshots) {}

  /**
   * One answer for each question, in order; "ways" is unanswered. So has each snapshot, in which a
   * comparison is unanswered too, since it runs trials of its own.
   *
   * @param unmet the questions whose {@code given} no trial met
   */
  public record Result(
      List<Answer> answers, Run.Sampling sampling, List<String> notes, List<Question> unmet) {}

  private final Program program;
  private final Options options;
  private final Limits limits;
  private final Monitor monitor;
  private final Confidence confidence;
  private final List<String> notes = new ArrayList<>();
  private final List<Question> unmet = new ArrayList<>();
  private long spent;
  private boolean partial;

  private Simulator(Program program, Options options, Limits limits, Monitor monitor) {
    this.program = program;
    this.options = options;
    this.limits = limits;
    this.monitor = monitor;
    this.confidence = new Confidence(options.confidence());
  }

  /** Throws a {@link Refusal} when a trial fails. */
  public static Result run(Program program, Options options, Limits limits, Monitor monitor) {
    return run(program, options, limits, monitor, soFar -> {});
  }

  /**
   * Likewise, and after each block of the trials that the figures share, offers the result so far,
   * in which comparisons are unanswered. It costs nothing unless it is taken, during the call.
   */
  public static Result run(
      Program program,
      Options options,
      Limits limits,
      Monitor monitor,
      Consumer<Supplier<Result>> interim) {
    return DeepStack.call(() -> new Simulator(program, options, limits, monitor).answer(interim));
  }

  /** The caveat of a simulated figure, for when the true figure is known to exist. */
  public static String withoutDoubt(String caveat) {
    return caveat.replace(Moments.DOUBT, "");
  }

  private Result answer(Consumer<Supplier<Result>> interim) {
    List<Question> together = new ArrayList<>();
    for (Question question : program.questions()) {
      if (sharesTrials(question)) {
        together.add(question);
      }
    }
    FigureRule rule = new FigureRule(options, confidence, program.words());
    Tallies tallies = runSeries(together, rule, 0, soFar -> interim.accept(() -> interim(soFar)));
    List<Answer> figures = new ArrayList<>();
    for (Tally tally : tallies.each()) {
      figures.add(tally.answer(confidence, program.words()));
      noteShortfall(tally, tallies.trials());
    }
    List<Answer> answers = inOrder(figures);
    for (int i = 0; i < answers.size(); i++) {
      if (program.questions().get(i).ask() instanceof Question.Compare) {
        answers.set(i, compare(i));
      }
    }
    List<Snapshot> snapshots = new ArrayList<>();
    for (Snapshot snapshot : rule.snapshots(tallies)) {
      snapshots.add(new Snapshot(snapshot.trials(), inOrder(snapshot.answers())));
    }
    return new Result(
        answers,
        new Run.Sampling(
            options.seed(), tallies.trials(), options.confidence(), partial, snapshots),
        notes,
        unmet);
  }

  private Result interim(Tallies soFar) {
    List<Answer> figures =
        soFar.each().stream().map(tally -> tally.answer(confidence, program.words())).toList();
    Run.Sampling sampling =
        new Run.Sampling(options.seed(), soFar.trials(), options.confidence(), true, List.of());
    return new Result(inOrder(figures), sampling, List.of(), List.of());
  }

  private static boolean sharesTrials(Question question) {
    return !(question.ask() instanceof Question.Compare || question.ask() instanceof Question.Ways);
  }

  /** The answers of the questions that share their trials, among those of the others. */
  private List<Answer> inOrder(List<Answer> shared) {
    List<Answer> answers = new ArrayList<>();
    Iterator<Answer> next = shared.iterator();
    for (Question question : program.questions()) {
      if (sharesTrials(question)) {
        answers.add(next.next());
      } else if (question.ask() instanceof Question.Ways) {
        answers.add(
            new Answer.Unanswered(
                "ways", question.label(), "Ways are counted exactly, not simulated."));
      } else {
        answers.add(
            new Answer.Unanswered("compare", question.label(), "It runs trials of its own."));
      }
    }
    return answers;
  }

  private Answer compare(int index) {
    CompareRule rule = new CompareRule(options.maxTrials(), confidence, program.words());
    Tallies tallies =
        runSeries(List.of(program.questions().get(index)), rule, index + 1, soFar -> {});
    CompareTally tally = (CompareTally) tallies.each().get(0);
    if (tally.trials == 0) {
      notes.add(tally.label() + ": " + tally.whyEmpty());
    }
    return tally.answer(confidence, tallies.trials());
  }

  private void noteShortfall(Tally tally, long trials) {
    Question.Ask ask = tally.entry.question().ask();
    if (tally.trials == 0) {
      if (ask instanceof Question.Distribution || ask instanceof Question.First) {
        notes.add(tally.label() + ": " + tally.whyEmpty());
      }
    } else if (options.precision() > 0
        && !partial
        && tally.reach(confidence, program.words()) > options.precision()) {
      notes.add(
          tally.label()
              + ": The precision was not reached in "
              + Limits.grouped(trials)
              + " trials; `--max-trials` allows more.");
    }
  }

  private Tallies runSeries(
      List<Question> questions,
      Series.StoppingRule rule,
      int number,
      Consumer<Tallies> afterBlock) {
    long before = spent;
    Monitor overall =
        new Monitor() {
          @Override
          public boolean cancelled() {
            return monitor.cancelled();
          }

          @Override
          public void progress(long done, long total) {
            monitor.progress(before + done, before + Math.min(total, Long.MAX_VALUE - before));
          }
        };
    TrialPlan trial = Series.plan(program.asking(questions), rule, limits);
    Series series = new Series(trial, rule, options.seed(), number, JvmHost.get(), overall);
    Tallies tallies = series.run(options.threads(), afterBlock);
    for (Tally tally : tallies.each()) {
      if (tally.trials == 0 && tallies.trials() > 0) {
        unmet.add(tally.entry.question());
      }
    }
    spent += tallies.trials();
    partial |= series.partial();
    return tallies;
  }
}
