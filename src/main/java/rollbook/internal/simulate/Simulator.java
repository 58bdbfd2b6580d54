package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Run;
import rollbook.internal.answer.Snapshot;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.source.Limits;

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
    return DeepStack.call(new Simulator(program, options, limits, monitor)::answer);
  }

  /** The caveat of a simulated figure, for when the true figure is known to exist. */
  public static String withoutDoubt(String caveat) {
    return caveat.replace(Moments.DOUBT, "");
  }

  private Result answer() {
    List<Question> together = new ArrayList<>();
    for (Question question : program.questions()) {
      if (sharesTrials(question)) {
        together.add(question);
      }
    }
    FigurePlan plan = new FigurePlan(options, confidence, program.words());
    Tallies tallies = runSeries(together, plan, 0);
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
    for (Snapshot snapshot : plan.snapshots(tallies)) {
      snapshots.add(new Snapshot(snapshot.trials(), inOrder(snapshot.answers())));
    }
    return new Result(
        answers,
        new Run.Sampling(
            options.seed(), tallies.trials(), options.confidence(), partial, snapshots),
        notes,
        unmet);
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
    ComparePlan plan = new ComparePlan(options.maxTrials(), confidence, program.words());
    Tallies tallies = runSeries(List.of(program.questions().get(index)), plan, index + 1);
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

  private Tallies runSeries(List<Question> questions, Series.Plan plan, int number) {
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
    Evaluators evaluators = new Evaluators(program.asking(questions), plan.least(), limits);
    Series series = new Series(evaluators, plan, options.seed(), number, overall);
    Tallies tallies = series.run(options.threads());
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
