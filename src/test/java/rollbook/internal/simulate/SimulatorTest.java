package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Snapshot;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Type;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.stats.Confidence;
import rollbook.internal.simulate.stats.Tallies;
import rollbook.internal.simulate.stats.Tally;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** How a simulation runs: threads, snapshots, precision, cancelling and limits. */
@Timeout(120)
class SimulatorTest {
  private static final String GAME =
      """
      deck Bag = 1 to 4 weight 3
      draw 2 from Bag as cards
      repeat
        add 1 to rolls
      until d6 = 6
      x = rolls + sum of cards
      show chance of x > 9 given rolls > 1
      show mean of x / 3
      show variance of x
      show median of x
      show distribution of x, rolls > 3
      show first 5 of x given rolls > 35
      """;

  private static Refusal refusal(String text, long trials, int threads, Limits limits) {
    Program program = Games.program(text);
    return catchThrowableOfType(
        Refusal.class,
        () -> Simulator.run(program, Games.options(trials, 1, threads), limits, Monitor.NONE));
  }

  private static int line(Refusal refusal) {
    return Objects.requireNonNull(refusal.diagnostics().get(0).span()).line();
  }

  /** The first number of trials rolls from small tables, and the second from large ones. */
  @ParameterizedTest
  @ValueSource(longs = {16_501, 200_003})
  void threadsChangeNothing(long trials) {
    String text = GAME + "compare x = 7 versus x = 8";
    Simulator.Result alone = Games.run(text, Games.options(trials, 5, 1));
    assertThat(alone.sampling().trials()).isEqualTo(trials);
    assertThat(Games.run(text, Games.options(trials, 5, 2))).isEqualTo(alone);
    assertThat(Games.run(text, Games.options(trials, 5, 7))).isEqualTo(alone);
    assertThat(Games.run(text, Games.options(trials, 6, 1)).answers())
        .isNotEqualTo(alone.answers());
  }

  @Test
  void threadsDoNotChangeWhichFaultIsReported() {
    String text = "x = 1 / (d50000 - 1)\ny = 1 / (d50000 - 1)\nshow mean of x + y";
    Refusal alone = refusal(text, 10_000_000, 1, Limits.STANDARD);
    assertThat(alone.whileRunning()).isTrue();
    assertThat(alone.getMessage())
        .matches("This divides by zero. It happened in trial [0-9,]+ with seed 1.");
    for (int threads = 2; threads < 9; threads += 3) {
      Refusal together = refusal(text, 10_000_000, threads, Limits.STANDARD);
      assertThat(together).hasMessage(alone.getMessage());
      assertThat(line(together)).isEqualTo(line(alone));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1000, 2_000_000})
  void theHostChangesNoFigure(long trials) {
    Program program =
        Games.program("roll 10d6; each 6 deals 1; pairs of 5 deal 4; show mean of damage - d4");
    Confidence confidence = new Confidence(0.95);
    List<Answer> answers = new ArrayList<>();
    for (Host host : List.of(Host.PORTABLE, JvmHost.get())) {
      FigureRule rule = new FigureRule(Games.options(trials, 1, 2), confidence, program.words());
      TrialPlan plan = Series.plan(program, rule, Limits.STANDARD);
      Tallies tallies = new Series(plan, rule, 1, 0, host, Monitor.NONE).run(2, soFar -> {});
      answers.add(tallies.each().get(0).answer(confidence, program.words()));
    }
    assertThat(answers.get(0)).isEqualTo(answers.get(1));
  }

  @Test
  void theResultSoFarIsOfferedAfterEachBlock() {
    List<Simulator.Result> offered = new ArrayList<>();
    Simulator.Result result =
        Simulator.run(
            Games.program(GAME),
            Games.options(40_000, 1, 1),
            Limits.STANDARD,
            Monitor.NONE,
            soFar -> offered.add(soFar.get()));
    assertThat(offered.stream().map(each -> each.sampling().trials()))
        .containsExactly(16_384L, 32_768L, 40_000L);
    assertThat(offered.get(2).answers()).isEqualTo(result.answers());
  }

  /** Each is far larger than one method may be, and stops or breaks across its methods. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x = 0 | add d6 to x | | 3500",
        "repeat | add 1 to x; win if d1000000000 = 0 or x = 1700 | end | 1700",
        "repeat 3 times | add (if d2 = 1 then 2d6 else d4!) to y; add 1 to x | end | 3000"
      })
  void aLongFileIsCompiled(String start, String repeated, @Nullable String end, double mean) {
    String text = start + "\n" + (repeated + "\n").repeat(1000) + Objects.toString(end, "");
    Program program = Games.program(text + "\nshow distribution of x");
    Tally table = DeepStack.call(() -> Samples.fast(program, 100, Limits.STANDARD)).each().get(0);
    Answer answer = table.answer(new Confidence(0.95), program.words());
    assertThat(Games.estimate(Objects.requireNonNull(((Answer.Table) answer).mean())).value())
        .isBetween(0.99 * mean, 1.01 * mean);
  }

  @Test
  void moreConstantsThanOneClassCanHoldAreNoObstacle() {
    StringBuilder text = new StringBuilder();
    for (int name = 0; name < 130; name++) {
      text.append("define f").append(name).append("(n) = n");
      for (int i = 0; i < 280; i++) {
        text.append(" mod ").append(1000 + 280 * name + i);
      }
      text.append("\nadd f").append(name).append("(d10000) + 1 to x\n");
    }
    Program program = Games.program(text + "show distribution of x >= 130");
    Tallies tallies = DeepStack.call(() -> Samples.fast(program, 10, Limits.STANDARD));
    assertThat(Samples.counts(tallies, program.words()))
        .containsExactly(Map.of(new Outcome.Truth(true), 10L));
  }

  @ParameterizedTest
  @ValueSource(longs = {1000, 100_000})
  void snapshotsChangeNoFigure(long trials) {
    Simulator.Result watched = Games.run(GAME, new Simulator.Options(trials, 2, 2, 0.95, 0, 0, 20));
    assertThat(watched.answers()).isEqualTo(Games.run(GAME, Games.options(trials, 2, 1)).answers());
    List<Snapshot> snapshots = watched.sampling().convergence();
    assertThat(snapshots.stream().map(Snapshot::trials))
        .hasSize(20)
        .isSorted()
        .doesNotHaveDuplicates()
        .startsWith(10L)
        .endsWith(trials);
    for (Snapshot snapshot : snapshots) {
      assertThat(Games.estimate(snapshot.answers().get(1)).trials()).isEqualTo(snapshot.trials());
    }
    assertThat(snapshots.get(19).answers().subList(0, 5))
        .isEqualTo(watched.answers().subList(0, 5));
  }

  @Test
  void aSnapshotIsWhatAShorterRunGives() {
    Snapshot snapshot =
        Games.run(GAME, new Simulator.Options(1000, 2, 1, 0.95, 0, 0, 5))
            .sampling()
            .convergence()
            .get(2);
    assertThat(snapshot.answers().subList(0, 5))
        .isEqualTo(Games.run(GAME, Games.options(snapshot.trials(), 2, 1)).answers().subList(0, 5));
  }

  @Test
  void precisionGoesOnUntilEachIntervalIsThatNarrow() {
    String text = "x = d6\nshow chance of x = 1\nshow chance of x > 3\nshow times x = 2";
    Simulator.Result result =
        Games.run(text, new Simulator.Options(1000, 3, 2, 0.95, 1L << 40, 0.001, 0));
    // An even chance needs (1.96 / 2 / 0.001)^2 trials.
    assertThat(result.sampling().trials()).isBetween(960_000L, 1_050_000L);
    assertThat(Tally.reach(Games.estimate(result.answers().get(1)))).isLessThanOrEqualTo(0.001);
    assertThat(result.notes()).isEmpty();
    assertThat(Games.run(text, new Simulator.Options(1000, 3, 1, 0.95, 1L << 40, 0.001, 0)))
        .isEqualTo(result);
  }

  @Test
  void aPrecisionThatIsOutOfReachIsSaid() {
    Simulator.Result result =
        Games.run("show mean of d6", new Simulator.Options(1000, 3, 2, 0.95, 50_000, 0.001, 0));
    assertThat(result.sampling().trials()).isEqualTo(50_000);
    assertThat(result.notes()).singleElement().asString().contains("not reached in 50,000 trials");
  }

  private static Monitor cancellingAfter(int polls) {
    AtomicInteger left = new AtomicInteger(polls);
    return new Monitor() {
      @Override
      public boolean cancelled() {
        return left.decrementAndGet() < 0;
      }
    };
  }

  @ParameterizedTest
  @CsvSource({
    "show mean of 2d6, 7",
    "show mean of 1000000d6, 3500000",
    "show mean of 9000d9kl1, 1"
  })
  void cancellingGivesTheFiguresSoFar(String text, double mean) {
    Simulator.Options endless = Games.options(Long.MAX_VALUE, 1, 2);
    Simulator.Result result =
        Simulator.run(
            Games.program(text),
            endless,
            Limits.STANDARD,
            cancellingAfter(20_000 / (mean == 7 ? 1 : 100)));
    Estimate estimate = Games.estimate(result.answers().get(0));
    assertThat(result.sampling().partial()).isTrue();
    assertThat(estimate.trials()).isEqualTo(result.sampling().trials());
    assertThat(estimate.value()).isBetween(0.99 * mean, 1.01 * mean);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1_000_000})
  void aTrialThatWouldTakeHoursCanBeCancelled(long trials) {
    Program slow = Games.program("repeat 9000000 times\nadd 100000d6 to x\nend\nshow mean of x");
    Simulator.Result result =
        Simulator.run(slow, Games.options(trials, 1, 2), Limits.STANDARD, cancellingAfter(20));
    assertThat(result.sampling().trials()).isZero();
    assertThat(result.answers())
        .containsExactly(
            new Answer.Figure(Answer.Kind.MEAN, "mean of x", null, null, "No trial was finished."));
  }

  @Test
  void progressNeverGoesBackAndEndsAtTheTotal() {
    List<long[]> reports = Collections.synchronizedList(new ArrayList<>());
    Monitor monitor =
        new Monitor() {
          @Override
          public void progress(long done, long total) {
            reports.add(new long[] {done, total});
          }
        };
    Simulator.run(Games.program(GAME), Games.options(500_000, 1, 2), Limits.STANDARD, monitor);
    assertThat(reports.stream().map(report -> report[0])).isSorted().endsWith(500_000L);
    assertThat(reports).allMatch(report -> report[1] == 500_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"median", "mode", "distribution"})
  void aTableStopsAtItsLimit(String question) {
    Limits limits = Games.limits(1000, 1000, 500);
    assertThat(refusal("show " + question + " of d500", 50_000, 2, limits)).isNull();
    assertThat(refusal("show " + question + " of d501", 50_000, 2, limits))
        .hasMessageContaining("limit of 500 different outcomes");
    assertThat(refusal("show " + question + " of d1000000000", Long.MAX_VALUE, 2, limits))
        .hasMessageContaining("limit of 500 different outcomes");
  }

  @Test
  void manyTablesShareALimit() {
    assertThat(refusal("show mode of d500\n".repeat(4), 50_000, 2, Games.limits(1000, 1000, 500)))
        .hasMessageContaining("limit of 1,500");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 20_000})
  void passesAreAllowedUpToTheLimit(long trials) {
    Limits limits = Games.limits(1000, 400, 1000);
    assertThat(refusal("while x < 400; add d1 to x; end", trials, 1, limits)).isNull();
    assertThat(refusal("while x < 401; add d1 to x; end", trials, 1, limits))
        .hasMessageContaining("limit of 400 passes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "define f(n) = n * d1; repeat until x = 1; x = f(0); end | 2",
        "x = 0; repeat until x = 1; repeat 900 times; x = 0; end; end | 2",
        "x = 0; repeat 3 times; repeat until x = 1; x = 0; end; end | 3",
        "repeat 1000 times; x = 0; end; repeat until x = 1; x = 0; end | 4"
      })
  void theLoopThatDoesNotEndIsBlamed(String statements, int line) {
    for (long trials : new long[] {1, 1_000_000}) {
      Limits limits = Games.limits(1000, 100_000, 1000);
      Refusal refusal = refusal(statements.replace(';', '\n'), trials, 1, limits);
      assertThat(refusal.diagnostics().get(0).code()).isEqualTo("endless-loop");
      assertThat(line(refusal)).isEqualTo(line);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x = d(d2)! | never end",
        "x = d(d6)rr<=2 | never end",
        "x = (d2 + 999) d6 | limit of 1,000 dice",
        "x = 900d6! | limit of 1,000 dice",
        "x = [(d2 + 499) d6, 500d6] | limit of 1,000 dice",
        "x = d(d2 - 1) | at least one side",
        "x = (d2 - 2) d6 | cannot be negative",
        "x = 9223372036854775805 + d3 | too large"
      })
  void bothEvaluatorsReportAFault(String text, String message) {
    for (long trials : new long[] {200, 10_000_000}) {
      assertThat(refusal(text, trials, 1, Games.limits(1000, 100_000, 1000)))
          .hasMessageContaining(message);
    }
  }

  @Test
  void aConditionThatNoTrialMetGivesNoNumber() {
    Simulator.Result result =
        Games.run(
            "x = d1000000000\nshow mean of x given x = 7\nshow distribution of x given x = 7",
            Games.options(1000, 1, 1));
    Answer.Figure mean = (Answer.Figure) result.answers().get(0);
    assertThat(mean.simulated()).isNull();
    assertThat(mean.caveat()).contains("No simulated trial met");
    assertThat(((Answer.Table) result.answers().get(1)).rows()).isEmpty();
    assertThat(result.notes()).singleElement().asString().contains("No simulated trial met");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mean of sum", "times sum = 2", "first 3 of sum", "distribution of sum"})
  void aConditionThatCannotHappenIsRefusedWithoutAnExactColumn(String question) {
    Rules rules = Games.rules("trials 100; roll 2d6; show " + question + " given sum > 12");
    Settings simulate = Settings.standard(Settings.Mode.SIMULATE, 1);
    assertThatThrownBy(() -> rules.run(List.of(Map.of()), simulate, Monitor.NONE))
        .hasMessageContaining("can never happen");
  }

  @ParameterizedTest
  @ValueSource(longs = {3000, 40_000})
  void fractionsOutgrowALongOnBothSides(long trials) {
    String text =
        """
        m = 100
        repeat 22 times; m = m * (if d2 = 1 then 1.1 otherwise 0.9); end
        show mean of m; show distribution of m; show first 2 of m; show median of m rounded down
        """;
    Settings both = Settings.standard(Settings.Mode.BOTH, 1);
    Rules rules = Games.rules("trials " + trials + "\n" + text);
    List<Answer> answers = rules.run(List.of(Map.of()), both, Monitor.NONE).runs().get(0).answers();
    assertThat(Objects.requireNonNull(((Answer.Figure) answers.get(0)).exact()).value())
        .isEqualTo(100);
    assertThat(Games.estimate(answers.get(0)).value()).isBetween(97.0, 103.0);
    List<Answer.Row> rows = ((Answer.Table) answers.get(1)).rows();
    assertThat(rows).hasSize(23);
    assertThat(rows.get(11).outcome().text())
        .isEqualTo(BigInteger.valueOf(99).pow(11) + "/" + BigInteger.TEN.pow(20));
    // Eleven heads in 22 have the chance 705432 / 2^22.
    assertThat(Objects.requireNonNull(rows.get(11).simulated()).value()).isBetween(0.15, 0.19);
    assertThat(rows.stream().map(Answer.Row::outcome))
        .containsAll(((Answer.Samples) answers.get(2)).samples());
    assertThat(Games.estimate(answers.get(3)).value()).isEqualTo(89);
  }

  @Test
  void diceMadeOfDiceArePlannedOnceForEachLevel() {
    Die die = new Die.Numbered(1, new Expr.Const(2));
    Program empty = Games.program("show mean of d6");
    Span span = empty.questions().get(0).span();
    Expr roll = new Expr.Const(0);
    for (int level = 0; level <= 40; level++) {
      roll = new Expr.Measure(new Expr.Dice(new Expr.Const(1), die, span), Reading.SUM, span);
      Expr more = new Expr.Binary(BinaryOp.ADD, roll, new Expr.Const(1), Type.WHOLE, span);
      Stream<Die.Side> sides =
          Stream.of(roll, more).map(face -> new Die.Side(new Die.Computed(face), BigInteger.ONE));
      die = new Die.Custom("Level", sides.toList());
    }
    Program deep = empty.asking(List.of(new Question("mean", new Question.Mean(roll), null, span)));
    Simulator.Result result =
        Simulator.run(deep, Games.options(2000, 1, 1), Limits.STANDARD, Monitor.NONE);
    // A d2, and a half for each level.
    assertThat(Games.estimate(result.answers().get(0)).value()).isBetween(21.2, 21.8);
  }

  @Test
  void waysAreNotSimulated() {
    assertThat(Games.run("roll 3d6\nshow ways to sum = 9", Games.options(10, 1, 1)).answers())
        .singleElement()
        .isInstanceOf(Answer.Unanswered.class);
  }
}
