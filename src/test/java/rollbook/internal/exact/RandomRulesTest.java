package rollbook.internal.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Shown;
import rollbook.internal.simulate.Simulator;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/**
 * On random rule files the exact engine equals a plain enumeration, and the simulator agrees with
 * both. {@code -Drollbook.seeds=20000} tries more of them.
 */
class RandomRulesTest {
  private static final int SEEDS = Integer.getInteger("rollbook.seeds", 120);
  private static final long FIRST_SEED = Long.getLong("rollbook.firstSeed", 0);
  private static final int TRIALS = 2000;

  @Test
  void agreeOnEveryConstruct() {
    agreeOnAll(RandomRules::text);
  }

  @Test
  void agreeOnLoopsThatShareRolledNames() {
    agreeOnAll(RandomLoops::text);
  }

  private static void agreeOnAll(LongFunction<String> texts) {
    int compared = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      String text = texts.apply(seed);
      try {
        compared += agree(text, seed) ? 1 : 0;
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ":\n" + text, e);
      }
    }
    assertThat(compared)
        .as("files that were checked and could be enumerated")
        .isGreaterThan(SEEDS / 3);
  }

  /** False if the checker refuses the text, or it is too large to enumerate. */
  static boolean agree(String text, long seed) {
    Program program;
    List<List<Spread>> expected = new ArrayList<>();
    try {
      program = Solved.program(text);
      Enumeration enumeration = new Enumeration(program);
      for (Question question : program.questions()) {
        expected.add(
            values(question.ask()).stream()
                .map(values -> enumeration.ask(values, question.given()))
                .toList());
      }
    } catch (Refusal | Spread.TooLarge e) {
      return false;
    }
    Set<String> faults = new HashSet<>();
    expected.forEach(spreads -> spreads.forEach(spread -> addFaults(spread, faults)));
    if (!faults.isEmpty()) {
      assertThat(faults).contains(faultOf(program));
      return true;
    }
    List<Answer> answers = solve(program);
    for (int at = 0; at < answers.size(); at++) {
      Question question = program.questions().get(at);
      List<Map<List<?>, Spread.Share>> kept =
          expected.get(at).stream().map(RandomRulesTest::kept).toList();
      check(question, answers.get(at), kept);
      checkSimulated(program, question, expected.get(at).get(0), answers.get(at), seed);
    }
    return true;
  }

  private static String faultOf(Program program) {
    try {
      String reason =
          new Solver(Limits.STANDARD)
              .solve(program, Limits.STANDARD.fullWork(), Monitor.NONE)
              .overBudget();
      // Where the states have no end, that a condition cannot happen is seldom provable.
      return reason != null && reason.contains("cannot happen") ? "impossible-given" : "none";
    } catch (Refusal refusal) {
      return refusal.diagnostics().get(0).code();
    }
  }

  private static List<Answer> solve(Program program) {
    Solver.Result result =
        new Solver(Limits.STANDARD).solve(program, Limits.STANDARD.fullWork(), Monitor.NONE);
    assertThat(result.overBudget()).isNull();
    return result.answers();
  }

  private static List<List<Expr>> values(Question.Ask ask) {
    if (ask instanceof Question.Compare compare) {
      return List.of(List.of(compare.first().value()), List.of(compare.second().value()));
    } else if (ask instanceof Question.Distribution table) {
      return List.of(table.columns().stream().map(Shown::value).toList());
    } else if (ask instanceof Question.Chance chance) {
      return List.of(List.of(chance.condition()));
    } else if (ask instanceof Question.Mean mean) {
      return List.of(List.of(mean.value()));
    } else if (ask instanceof Question.Spread spread) {
      return List.of(List.of(spread.value()));
    }
    return List.of(
        List.of(
            ask instanceof Question.Mode mode ? mode.value() : ((Question.Quantile) ask).value()));
  }

  private static void addFaults(Spread spread, Set<String> faults) {
    for (Object outcome : spread.shares.keySet()) {
      if (outcome instanceof Spread.Failure failure) {
        faults.add(failure.code());
      }
    }
    if (spread.shares.keySet().stream().noneMatch(List.class::isInstance)) {
      faults.add("impossible-given");
    }
  }

  /** The shares of the trials that are not discarded. */
  private static Map<List<?>, Spread.Share> kept(Spread spread) {
    Map<List<?>, Spread.Share> kept = new LinkedHashMap<>();
    spread.shares.forEach(
        (outcome, share) -> {
          if (outcome instanceof List<?> values) {
            kept.put(values, share);
          }
        });
    Spread.Share total = kept.values().stream().reduce(Spread.Share.ZERO, Spread.Share::plus);
    kept.replaceAll((values, share) -> share.over(total));
    return kept;
  }

  private static Spread.Share moment(Map<List<?>, Spread.Share> shares, int power) {
    return shares.entrySet().stream()
        .map(
            row ->
                row.getValue()
                    .times(Spread.Share.of(((Ratio) row.getKey().get(0)).toBig().pow(power))))
        .reduce(Spread.Share.ZERO, Spread.Share::plus);
  }

  private static Spread.Share variance(Map<List<?>, Spread.Share> shares) {
    Spread.Share mean = moment(shares, 1);
    return moment(shares, 2).plus(mean.times(mean).times(Spread.Share.of(BigFraction.of(-1))));
  }

  private static void same(@Nullable Exact actual, Spread.Share expected) {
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

  private static void check(
      Question question, Answer answer, List<Map<List<?>, Spread.Share>> expected) {
    Map<List<?>, Spread.Share> shares = expected.get(0);
    if (answer instanceof Answer.Comparison comparison) {
      same(comparison.exact().first(), moment(shares, 1));
      same(comparison.exact().second(), moment(expected.get(1), 1));
    } else if (answer instanceof Answer.Table table) {
      checkTable(table, shares);
    } else {
      Answer.Figure figure = (Answer.Figure) answer;
      switch (figure.kind()) {
        case VARIANCE -> same(figure.exact(), variance(shares));
        case DEVIATION ->
            same(Exact.irrational(Math.pow(figure.exact().value(), 2)), variance(shares));
        case CHANCE, MEAN -> same(figure.exact(), moment(shares, 1));
        default ->
            assertThat(figure.exact().value())
                .isEqualTo(pickedValue(question.ask(), shares).toDouble());
      }
    }
  }

  private static Ratio pickedValue(Question.Ask ask, Map<List<?>, Spread.Share> shares) {
    TreeMap<Ratio, Double> sorted = new TreeMap<>();
    shares.forEach((values, share) -> sorted.put((Ratio) values.get(0), share.value()));
    double wanted =
        ask instanceof Question.Quantile quantile
            ? quantile.share().doubleValue()
            : Collections.max(sorted.values());
    double reached = 0;
    for (Map.Entry<Ratio, Double> row : sorted.entrySet()) {
      reached = row.getValue() + (ask instanceof Question.Mode ? 0 : reached);
      if (reached >= wanted - 1e-13) {
        return row.getKey();
      }
    }
    throw new AssertionError("no value reaches " + wanted);
  }

  private static void checkTable(Answer.Table table, Map<List<?>, Spread.Share> shares) {
    Map<String, Spread.Share> left = new HashMap<>();
    shares.forEach(
        (values, share) ->
            left.put(
                values.stream().map(Object::toString).collect(Collectors.joining(", ")), share));
    for (Answer.Row row : table.rows()) {
      Spread.Share share =
          left.remove(row.outcome().text().replace("true", "1").replace("false", "0"));
      same(row.exact(), share == null ? new Spread.Share(0, null) : share);
    }
    assertThat(left.values())
        .allMatch(share -> share.value() < 1e-12 && table.rows().get(0).exact().approximate());
    assertThat(table.rows().stream().map(Answer.Row::outcome).toList()).isSorted();
    if (table.mean() != null) {
      same(table.mean().exact(), moment(shares, 1));
    }
  }

  /**
   * Each simulated count must be within six standard deviations, and a little, of the exact one.
   */
  private static void checkSimulated(
      Program program, Question question, Spread spread, Answer exact, long seed) {
    if (exact instanceof Answer.Comparison) {
      return;
    }
    Simulator.Options options = new Simulator.Options(TRIALS, seed, 1, 0.95, TRIALS, 0, 0);
    Spread.Share discarded = spread.shares.getOrDefault(false, Spread.Share.ZERO);
    double trials = TRIALS * (1 - discarded.value());
    if (trials < 200) {
      return;
    }
    Answer answer =
        Simulator.run(program.asking(List.of(question)), options, Limits.STANDARD, Monitor.NONE)
            .answers()
            .get(0);
    if (answer instanceof Answer.Table table) {
      Map<Outcome, Double> chances = new HashMap<>();
      ((Answer.Table) exact).rows().forEach(row -> chances.put(row.outcome(), row.exact().value()));
      for (Answer.Row row : table.rows()) {
        assertThat(chances).containsKey(row.outcome());
        double chance = chances.get(row.outcome());
        assertThat(row.simulated().value())
            .isCloseTo(chance, within(6 * Math.sqrt(chance / trials) + 6 / trials));
      }
    } else if (answer instanceof Answer.Figure figure
        && (figure.kind() == Answer.Kind.CHANCE || figure.kind() == Answer.Kind.MEAN)) {
      double deviation = Math.sqrt(Math.max(0, variance(kept(spread)).value()));
      assertThat(figure.simulated().value())
          .isCloseTo(
              ((Answer.Figure) exact).exact().value(),
              within(7 * deviation / Math.sqrt(trials) + 20 / trials));
    }
  }
}
