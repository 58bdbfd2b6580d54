package rollbook.internal.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.exact.Chances.Share;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.plan.Planner;
import rollbook.internal.exact.plan.Step;
import rollbook.internal.simulate.Simulator;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/**
 * Both evaluators give the answers that random rule files were written with. No file is skipped: a
 * refusal fails, unless it is the fault that the file was known to have. {@code
 * -Drollbook.seeds=20000} tries more of them.
 */
class RandomRulesTest {
  private static final int SEEDS = Integer.getInteger("rollbook.seeds", 120);
  private static final long FIRST_SEED = Long.getLong("rollbook.firstSeed", 0);
  private static final int TRIALS = 2000;

  @Test
  void agreeOnEveryConstruct() {
    agreeOnAll(RandomRules::game);
  }

  @Test
  void agreeOnLoopsThatShareRolledNames() {
    agreeOnAll(RandomLoops::game);
  }

  @Test
  void agreeOnPoolsThatMeet() {
    agreeOnAll(RandomPools::game);
  }

  /** The test above would be idle if its games were all solved by listing. */
  @Test
  void thosePoolsAreDeferredAndRelabelled() {
    List<Step> steps = new ArrayList<>();
    for (long seed = 0; seed < 60; seed++) {
      Program program = Solved.program(RandomPools.game(seed).text());
      for (Question question : program.questions()) {
        if (question.ask() instanceof Question.Distribution table) {
          List<Expr> values = table.columns().stream().map(Shown::value).toList();
          Budget budget = new Budget(Long.MAX_VALUE / 4, Long.MAX_VALUE / 4, Monitor.NONE);
          Planner planner = new Planner(Limits.STANDARD, question.span(), budget);
          steps.addAll(
              Step.withNested(
                  planner
                      .plan(program, new Planner.Goal(values, question.given(), 1, false))
                      .steps()));
        }
      }
    }
    assertThat(steps).filteredOn(Step.Relabel.class::isInstance).hasSizeGreaterThan(10);
    assertThat(steps)
        .filteredOn(step -> step instanceof Step.Read read && !read.observations().isEmpty())
        .hasSizeGreaterThan(10);
  }

  private static void agreeOnAll(LongFunction<Game> games) {
    List<String> failures = new ArrayList<>();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS && failures.size() < 5; seed++) {
      Game game = games.apply(seed);
      try {
        agree(game, seed);
      } catch (AssertionError | RuntimeException e) {
        String text = game.text().replace(RandomExpressions.PRELUDE, "");
        failures.add(
            "\nseed "
                + seed
                + ": "
                + e
                + Arrays.stream(e.getStackTrace()).limit(3).toList()
                + "\n"
                + text);
      }
    }
    assertThat(String.join("", failures)).isEmpty();
  }

  private static void agree(Game game, long seed) {
    Set<String> faults = new HashSet<>();
    for (Game.Asked asked : game.questions) {
      for (Chances<List<BigFraction>> table : asked.tables()) {
        faults.addAll(table.faults);
        if (table.shares.isEmpty()) {
          faults.add("impossible-given");
        }
      }
    }
    if (!faults.isEmpty()) {
      assertThat(faultOf(game.text())).isIn(faults);
      return;
    }
    Program program = Solved.program(game.text());
    Solver.Result solved = Solved.result(program);
    assertThat(solved.overBudget()).isNull();
    assertThat(solved.answers()).isNotEmpty().hasSameSizeAs(game.questions);
    for (int at = 0; at < game.questions.size(); at++) {
      Game.Asked asked = game.questions.get(at);
      check(asked, solved.answers().get(at));
      if (!asked.kind().equals("compare")) {
        checkSimulated(
            program.asking(List.of(program.questions().get(at))), asked.tables().get(0), seed);
      }
    }
  }

  private static String faultOf(String text) {
    try {
      String reason = String.valueOf(Solved.result(text).overBudget());
      // Where the states have no end, that a condition cannot happen is seldom provable.
      return reason.contains("cannot happen") ? "impossible-given" : reason;
    } catch (Refusal refusal) {
      return refusal.diagnostics().get(0).code();
    }
  }

  private static Share moment(Chances<List<BigFraction>> table, int power) {
    return table.shares.entrySet().stream()
        .map(row -> row.getValue().times(Share.of(row.getKey().get(0).pow(power))))
        .reduce(Share.ZERO, Share::plus)
        .over(table.total());
  }

  private static Share variance(Chances<List<BigFraction>> table) {
    Share mean = moment(table, 1);
    return moment(table, 2).plus(mean.times(mean).times(Share.of(BigFraction.of(-1))));
  }

  private static void same(@Nullable Exact actual, Share expected) {
    assertThat(actual).isNotNull();
    BigFraction fraction = expected.fraction();
    if (fraction != null && actual.fraction() != null) {
      assertThat(actual.fraction())
          .isEqualTo(Fraction.of(fraction.getNumerator(), fraction.getDenominator()));
    }
    assertThat(actual.value())
        .isCloseTo(expected.value(), within(1e-8 * Math.max(1, Math.abs(expected.value()))));
    assertThat(actual.unresolved()).isLessThan(1e-12);
  }

  private static void check(Game.Asked asked, Answer answer) {
    Chances<List<BigFraction>> table = asked.tables().get(0);
    Exact figure = answer instanceof Answer.Figure one ? one.exact() : null;
    switch (asked.kind()) {
      case "compare" -> {
        same(((Answer.Comparison) answer).exact().first(), moment(table, 1));
        same(((Answer.Comparison) answer).exact().second(), moment(asked.tables().get(1), 1));
      }
      case "distribution" -> checkTable((Answer.Table) answer, table);
      case "variance" -> same(figure, variance(table));
      case "standard deviation" ->
          same(Exact.irrational(Math.pow(figure.value(), 2)), variance(table));
      case "chance", "mean" -> same(figure, moment(table, 1));
      default -> assertThat(figure.value()).isCloseTo(picked(asked.kind(), table), within(1e-12));
    }
  }

  /** The median, the mode or the 30th percentile. */
  private static double picked(String kind, Chances<List<BigFraction>> table) {
    TreeMap<Double, Double> sorted = new TreeMap<>();
    table.shares.forEach(
        (values, share) -> sorted.merge(values.get(0).doubleValue(), share.value(), Double::sum));
    boolean mode = kind.equals("mode");
    double wanted =
        mode
            ? Collections.max(sorted.values())
            : (kind.equals("median") ? 0.5 : 0.3) * table.total().value();
    double reached = 0;
    for (Map.Entry<Double, Double> row : sorted.entrySet()) {
      reached = row.getValue() + (mode ? 0 : reached);
      if (reached >= wanted * (1 - 1e-12)) {
        return row.getKey();
      }
    }
    throw new AssertionError("no value reaches " + wanted);
  }

  /** The shares of the trials that are kept, by the text of their rows. */
  private static Map<String, Share> rows(Chances<List<BigFraction>> table) {
    Map<String, Share> rows = new HashMap<>();
    Share total = table.total();
    table.shares.forEach(
        (values, share) ->
            rows.merge(
                values.stream()
                    .map(
                        value ->
                            Fraction.of(value.getNumerator(), value.getDenominator()).toString())
                    .collect(Collectors.joining(", ")),
                share.over(total),
                Share::plus));
    return rows;
  }

  private static String text(Answer.Row row) {
    return row.outcome().text().replace("true", "1").replace("false", "0").replace("none", "");
  }

  private static void checkTable(Answer.Table actual, Chances<List<BigFraction>> table) {
    Map<String, Share> left = rows(table);
    for (Answer.Row row : actual.rows()) {
      same(row.exact(), Objects.requireNonNullElse(left.remove(text(row)), new Share(0, null)));
    }
    assertThat(left.values())
        .allMatch(share -> share.value() < 1e-12 && actual.rows().get(0).exact().approximate());
    assertThat(actual.rows().stream().map(Answer.Row::outcome).toList()).isSorted();
    if (actual.mean() != null) {
      same(actual.mean().exact(), moment(table, 1));
    }
  }

  /** Each simulated count must be within six standard deviations, and a little, of the true one. */
  private static void checkSimulated(Program program, Chances<List<BigFraction>> table, long seed) {
    double trials = TRIALS * table.total().value();
    if (trials < 200) {
      return;
    }
    Simulator.Options options = new Simulator.Options(TRIALS, seed, 1, 0.95, TRIALS, 0, 0);
    Answer answer = Simulator.run(program, options, Limits.STANDARD, Monitor.NONE).answers().get(0);
    if (answer instanceof Answer.Table simulated) {
      Map<String, Share> rows = rows(table);
      for (Answer.Row row : simulated.rows()) {
        assertThat(rows).containsKey(text(row));
        double chance = rows.get(text(row)).value();
        assertThat(row.simulated().value())
            .isCloseTo(chance, within(6 * Math.sqrt(chance / trials) + 6 / trials));
      }
    } else if (answer instanceof Answer.Figure figure
        && (figure.kind() == Answer.Kind.CHANCE || figure.kind() == Answer.Kind.MEAN)) {
      double deviation = Math.sqrt(Math.max(0, variance(table).value()));
      assertThat(figure.simulated().value())
          .isCloseTo(
              moment(table, 1).value(), within(7 * deviation / Math.sqrt(trials) + 20 / trials));
    }
  }
}
