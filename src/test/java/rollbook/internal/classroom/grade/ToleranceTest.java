package rollbook.internal.classroom.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Query;

/** Correct programs, written apart from the product, are run and then graded. */
class ToleranceTest {
  private static final int STUDENTS = 4000;
  private static final int TRIALS = 300;

  private record Trial(int damage, int sixes) {}

  private static Trial koffing(SplittableRandom random) {
    int[] faces = new int[7];
    for (int die = 0; die < 6; die++) {
      faces[random.nextInt(1, 7)]++;
    }
    return new Trial(faces[1] >= 3 ? 0 : faces[6] + faces[5] / 2 * 4, faces[6]);
  }

  private static double mean(Stream<Trial> trials, ToDoubleFunction<Trial> value) {
    return trials.mapToDouble(value).average().orElseThrow();
  }

  private static double variance(List<Trial> trials, int divisor) {
    double mean = mean(trials.stream(), Trial::damage);
    return trials.stream().mapToDouble(t -> Math.pow(t.damage() - mean, 2)).sum() / divisor;
  }

  private static double ranked(List<Trial> trials, int rank) {
    return trials.stream().mapToInt(Trial::damage).sorted().toArray()[rank - 1];
  }

  private static Map<String, ToDoubleFunction<List<Trial>>> programs() {
    Map<String, ToDoubleFunction<List<Trial>>> programs = new LinkedHashMap<>();
    programs.put("chance of win", all -> mean(all.stream(), t -> t.damage() >= 2 ? 1 : 0));
    programs.put("chance of five 6s", all -> mean(all.stream(), t -> t.sixes() >= 5 ? 1 : 0));
    programs.put("times damage >= 8", all -> all.stream().filter(t -> t.damage() >= 8).count());
    programs.put(
        "chance of damage >= 4 given three 6s",
        all -> mean(all.stream().filter(t -> t.sixes() >= 3), t -> t.damage() >= 4 ? 1 : 0));
    programs.put("mean of damage", all -> mean(all.stream(), Trial::damage));
    programs.put(
        "mean of damage given two 6s",
        all -> mean(all.stream().filter(t -> t.sixes() >= 2), Trial::damage));
    programs.put(
        "mean of (if five 6s then 500 otherwise -1)",
        all -> mean(all.stream(), t -> t.sixes() >= 5 ? 500 : -1));
    programs.put("variance of damage", all -> variance(all, TRIALS - 1));
    programs.put("standard deviation of damage", all -> Math.sqrt(variance(all, TRIALS)));
    programs.put(
        "median of damage", all -> (ranked(all, TRIALS / 2) + ranked(all, TRIALS / 2 + 1)) / 2);
    programs.put("percentile 90 of damage", all -> ranked(all, TRIALS * 9 / 10));
    return programs;
  }

  @Test
  void correctProgramsFailNoMoreOftenThanIsPromised() {
    Map<String, ToDoubleFunction<List<Trial>>> programs = programs();
    Homework homework =
        Classes.plain("" + STUDENTS, "trials: " + TRIALS, programs.keySet().toArray(new String[0]));
    List<AnswerKey> keys = homework.sheets().get(0).keys();
    SplittableRandom random = new SplittableRandom(2026);
    StringBuilder csv = new StringBuilder("Name");
    IntStream.rangeClosed(1, keys.size()).forEach(question -> csv.append(",Q").append(question));
    for (int student = 1; student <= STUDENTS; student++) {
      List<Trial> trials = Stream.generate(() -> koffing(random)).limit(TRIALS).toList();
      Iterator<AnswerKey> key = keys.iterator();
      csv.append("\n").append(student);
      for (ToDoubleFunction<List<Trial>> program : programs.values()) {
        BigDecimal answer = BigDecimal.valueOf(program.applyAsDouble(trials));
        csv.append(',')
            .append(answer.setScale(key.next().places(), RoundingMode.HALF_UP).toPlainString());
      }
    }
    int[] failures = new int[keys.size()];
    for (Grading.Mark mark :
        new Classroom(homework).grade(Source.of("a.csv", csv.toString())).marks()) {
      failures[mark.question() - 1] += mark.verdict() == Grading.Verdict.CONSISTENT ? 0 : 1;
    }
    int mostByChance = BinomialDistribution.of(STUDENTS, 0.003).inverseSurvivalProbability(0.01);
    assertThat(IntStream.of(failures).max().orElseThrow()).isLessThanOrEqualTo(mostByChance);
    assertThat(IntStream.of(failures).sum()).isLessThanOrEqualTo(STUDENTS * keys.size() * 3 / 1000);
    assertThat(failures[0]).as("a tolerance that fails nobody is too wide").isPositive();
  }

  @Test
  void koffingAtAThousandTrialsIsWithinThreeStandardErrors() {
    AnswerKey key =
        Classes.plain("1", "trials: 1000", "chance of win").sheets().get(0).keys().get(0);
    assertThat(key.centre() + ":" + key.tolerance()).isEqualTo("0.4724:0.0474");
  }

  /** Adds up the chance of every count that would be refused. */
  @ParameterizedTest
  @CsvSource({
    "1, 2, 10",
    "1, 1000, 1000",
    "1, 46656, 1000",
    "999, 1000, 700",
    "1, 6, 37",
    "1, 3, 20000"
  })
  void theRiskIsKeptWhereTheNormalCurveIsPoor(int top, int bottom, int trials) {
    Exact chance = Exact.of(Fraction.of(top, bottom));
    AnswerKey key = AnswerKey.of(new Solution(Query.Kind.CHANCE, chance, 1, null, 0), trials);
    double logarithm = trials * Math.log1p(-chance.value());
    double refused = 0;
    for (int count = 0; count <= trials; count++) {
      BigDecimal answer =
          BigDecimal.valueOf(count)
              .divide(BigDecimal.valueOf(trials), key.places(), RoundingMode.HALF_UP);
      refused += key.miss(answer).signum() > 0 ? Math.exp(logarithm) : 0;
      logarithm += Math.log((trials - count) / (count + 1.0) * top / (bottom - top));
    }
    assertThat(refused).isLessThanOrEqualTo(0.003);
    assertThat(key.tolerance().doubleValue()).isLessThan(3.2 * key.error() + 2.0 / trials);
  }
}
