package rollbook.internal.classroom.mark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.mark.MarkedProgram.Result;
import rollbook.internal.classroom.mistakes.Counterexample;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Shipped;
import rollbook.internal.source.Limits;

/** Programs that are written apart from the product are marked many times, from fixed seeds. */
class ProgramMarkerTest {
  private static final MarkingPlan KOFFING = plan("koffing-marking.yaml");

  private static MarkingPlan plan(String setUp) {
    return new MarkingPlan(
        MarkingScheme.load(Shipped.find(setUp).orElseThrow(), Limits.STANDARD), Limits.STANDARD);
  }

  private static MarkedProgram mark(MarkingPlan plan, Function<int[], String> program) {
    return new ProgramMarker(plan)
        .mark(
            "it",
            input ->
                new StudentProgram.Execution(
                    StudentProgram.Ending.FINISHED,
                    0,
                    program.apply(input.lines().mapToInt(Integer::parseInt).toArray()),
                    ""));
  }

  /** Whether so many 1s, 5s and 6s win. */
  private static boolean wins(int ones, int fives, int sixes, int health, String bug) {
    double pairs =
        bug.equals("one pair")
            ? Math.min(1, fives / 2)
            : bug.equals("half pairs") ? fives / 2.0 : fives / 2;
    double damage =
        (bug.equals("exactly three") ? ones == 3 : ones >= 3)
            ? 0
            : sixes + (bug.equals("pairs deal 5") ? 5 : 4) * pairs;
    return bug.equals("more than") ? damage > health : damage >= health;
  }

  /** By the multinomial formula. */
  private static double chance(int dice, int health, String bug) {
    double[] factorial = new double[dice + 1];
    Arrays.setAll(factorial, n -> n == 0 ? 1 : n * factorial[n - 1]);
    double chance = 0;
    for (int ones = 0; ones <= dice; ones++) {
      for (int fives = 0; ones + fives <= dice; fives++) {
        for (int sixes = 0; ones + fives + sixes <= dice; sixes++) {
          int rest = dice - ones - fives - sixes;
          double ways =
              factorial[dice]
                  / factorial[ones]
                  / factorial[fives]
                  / factorial[sixes]
                  / factorial[rest];
          chance +=
              wins(ones, fives, sixes, health, bug)
                  ? ways * Math.pow(3, rest) / Math.pow(6, dice)
                  : 0;
        }
      }
    }
    return chance;
  }

  private static String said(int[] in, long won) {
    return "How many dice? How much health? Pikachu rolled %d dice against a Koffing with %d health.\r\nPIKACHU won %d out of 1,000 times (%s%%)\r\n"
        .formatted(in[0], in[1], won, won / 10.0);
  }

  private static Function<int[], String> koffing(String bug, Supplier<SplittableRandom> source) {
    Map<List<Integer>, Double> chances = new HashMap<>();
    return in -> {
      double chance =
          chances.computeIfAbsent(List.of(in[0], in[1]), unused -> chance(in[0], in[1], bug));
      SplittableRandom random = source.get();
      int won = 0;
      for (int trial = 0; trial < 1000; trial++) {
        won += random.nextDouble() < chance ? 1 : 0;
      }
      return said(in, won);
    };
  }

  private static List<MarkedProgram> marks(String bug, int times) {
    SplittableRandom random = new SplittableRandom(2026);
    Function<int[], String> program = koffing(bug, () -> random);
    return Stream.generate(() -> mark(KOFFING, program)).limit(times).toList();
  }

  /** Adds up the chance of every total of wins that would fail some case. */
  @Test
  void aCorrectProgramFailsNoMoreOftenThanIsPromised() {
    double risk = 0;
    for (MarkingPlan.Case one : KOFFING.cases()) {
      BinomialDistribution total =
          BinomialDistribution.of(
              1000 * one.runs(),
              chance(
                  (int) one.inputs().get("dice").whole(),
                  (int) one.inputs().get("health").whole(),
                  ""));
      for (int wins = total.inverseCumulativeProbability(1e-9);
          wins <= total.inverseSurvivalProbability(1e-9);
          wins++) {
        for (int figure = 0; figure < 2; figure++) {
          double[] values = new double[one.runs()];
          Arrays.fill(values, (double) wins / one.runs() / (figure == 0 ? 1 : 1000));
          risk +=
              one.tests().get(figure).accepts(values, KOFFING.riskOfATest())
                  ? 0
                  : total.probability(wins);
        }
      }
    }
    assertThat(risk).isBetween(0.002, 0.0029);
  }

  @Test
  void noiseIsNeitherNotedNorBlamedOnAMistake() {
    assertThat(marks("", 1000))
        .allMatch(
            one ->
                one.result() != Result.UNREADABLE
                    && one.mistakes().isEmpty()
                    && one.notes().isEmpty());
  }

  @Test
  void aWrongPercentageBesideARightCountFails() {
    Function<int[], String> whole =
        in -> said(in, Math.round(1000 * chance(in[0], in[1], ""))).replaceFirst("\\(.*%", "(0%");
    assertThat(mark(KOFFING, whole).result()).isEqualTo(Result.WRONG);
  }

  @ParameterizedTest
  @CsvSource({
    "one pair, only the first pair",
    "exactly three, as “exactly three 1s”",
    "more than, as “damage > health”",
    "half pairs, as half a pair"
  })
  void aCommonBugIsCaughtAndNamedWithARollThatShowsIt(String bug, String named) {
    List<MarkedProgram> marks = marks(bug, 100);
    assertThat(marks).extracting(MarkedProgram::result).containsOnly(Result.WRONG);
    List<Mistake> blamed = marks.stream().flatMap(one -> one.mistakes().stream()).toList();
    assertThat(blamed).hasSizeGreaterThanOrEqualTo(98).allMatch(one -> one.named().contains(named));
    Counterexample roll = KOFFING.roll(blamed.get(0)).orElseThrow();
    int[] counts =
        Stream.of("1", "5", "6")
            .mapToInt(face -> Collections.frequency(roll.faces(), face))
            .toArray();
    int health = (int) roll.inputs().get("health").whole();
    int damage = counts[0] >= 3 ? 0 : counts[2] + counts[1] / 2 * 4;
    assertThat(Map.of("damage", "" + damage, "outcome", damage >= health ? "win" : "lose"))
        .containsAllEntriesOf(roll.right());
    assertThat(IntStream.rangeClosed(1, 40))
        .anyMatch(other -> wins(counts[0], counts[1], counts[2], other, bug) != damage >= other);
  }

  @Test
  void inputsMayBeDiceOrPercentagesAndFiguresAnyAverage() {
    Rules rules =
        Classes.rules(
            "input weapon = 2d6\n"
                + "input luck = 25%\n"
                + "x = weapon + luck\n"
                + "trials 500\n"
                + "say \"{weapon} at {luck}: mean {mean of x as 0.00}, spread {standard deviation"
                + " of x}, median {median of x}\"");
    MarkingPlan plan = new MarkingPlan(MarkingScheme.of(rules), Limits.STANDARD);
    SplittableRandom random = new SplittableRandom(1);
    for (double luck : List.of(0.25, 0.75)) {
      StudentProgram program =
          input -> {
            double[] x =
                IntStream.range(0, 500)
                    .mapToDouble(n -> random.nextInt(1, 7) + random.nextInt(1, 7) + luck)
                    .sorted()
                    .toArray();
            double mean = Arrays.stream(x).average().orElseThrow();
            double spread =
                Math.sqrt(Arrays.stream(x).map(one -> (one - mean) * (one - mean)).sum() / 499);
            String line =
                input.strip().replace("\n", " at ")
                    + ": mean "
                    + mean
                    + ", spread "
                    + spread
                    + ", median "
                    + x[250];
            return new StudentProgram.Execution(StudentProgram.Ending.FINISHED, 0, line, "");
          };
      assertThat(new ProgramMarker(plan).mark("it", program).result())
          .isEqualTo(luck == 0.25 ? Result.PASSED : Result.WRONG);
    }
  }

  @Test
  void aBugThatNobodyListedIsCaughtAndNotMisnamed() {
    assertThat(marks("pairs deal 5", 20))
        .allMatch(one -> !one.passed() && one.mistakes().isEmpty());
  }

  @Test
  void aProgramThatDoesNotReallyRollPassesWithANote() {
    MarkedProgram exact =
        mark(KOFFING, in -> said(in, Math.round(1000 * chance(in[0], in[1], ""))));
    assertThat(exact.passed()).isTrue();
    assertThat(exact.notes()).singleElement().asString().contains("exact answer");
    for (int seed = 0; seed < 20; seed++) {
      int fixed = seed;
      int[] runs = {0};
      IntSupplier clock = () -> fixed + 100 * (runs[0]++ / 5);
      assertThat(
              Stream.of(
                      koffing("", () -> new SplittableRandom(fixed)),
                      koffing("", () -> new SplittableRandom(clock.getAsInt())))
                  .map(program -> mark(KOFFING, program)))
          .allMatch(one -> one.passed() && one.notes().get(0).contains("same “random” figures"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "won, wins, won {times win} out of 1000 times ( {chance of win} %)",
    "'1,000', 100, out of 1000 times",
    "rolled 6, rolled 7, rolled 6 dice"
  })
  void otherOutputIsShownBesideWhatWasWanted(String right, String wrong, String wanted) {
    MarkedProgram marked = mark(KOFFING, in -> said(in, 472).replace(right, wrong));
    assertThat(marked.result()).isEqualTo(Result.UNREADABLE);
    assertThat(marked.reason()).contains(wanted);
    assertThat(marked.lastLines()).contains(wrong);
  }

  @ParameterizedTest
  @CsvSource({"2, 2, %.2f, PASSED, ''", "1, 2, %.2f, WRONG, only once", "2, 0, %.2f, WRONG, + 2"})
  void advantageIsMarked(int rolls, int bonus, String format, Result result, String mistake) {
    SplittableRandom random = new SplittableRandom(1);
    MarkedProgram marked =
        mark(
            plan("advantage-marking.yaml"),
            in -> {
              int hits = 0;
              int defeats = 0;
              for (int trial = 0; trial < 10_000; trial++) {
                boolean hit =
                    Math.max(random.nextInt(1, 21), rolls > 1 ? random.nextInt(1, 21) : 0) >= in[0];
                hits += hit ? 1 : 0;
                defeats += hit && random.nextInt(1, 9) + bonus >= in[1] ? 1 : 0;
              }
              // This computer writes decimal commas.
              return String.format(
                  Locale.GERMANY,
                  "The probability of hitting the Kobold Warrior is: "
                      + format
                      + "%%\n"
                      + "The probability of hitting and defeating the Kobold Warrior in a single"
                      + " turn is: "
                      + format
                      + "%%",
                  hits / 100.0,
                  defeats / 100.0);
            });
    assertThat(marked.result()).isEqualTo(result);
    assertThat(marked.mistakes().stream().map(Mistake::named).collect(Collectors.joining()))
        .contains(mistake);
  }

  @ParameterizedTest
  @CsvSource({"6, PASSED", "5, WRONG"})
  void galileoIsMarkedByLinesOfTheSameShape(int sides, Result result) {
    SplittableRandom random = new SplittableRandom(1);
    MarkedProgram marked =
        mark(
            plan("galileo-marking.yaml"),
            in -> {
              int[] counts = new int[601];
              for (int trial = 0; trial < 100_000; trial++) {
                int sum = 0;
                for (int die = 0; die < in[0]; die++) {
                  sum += random.nextInt(1, sides + 1);
                }
                counts[sum]++;
              }
              return "Sum %d came up %d times in 100000 rolls\n"
                  .repeat(2)
                  .formatted(in[2], counts[in[2]], in[1], counts[in[1]]);
            });
    assertThat(marked.result()).isEqualTo(result);
  }
}
