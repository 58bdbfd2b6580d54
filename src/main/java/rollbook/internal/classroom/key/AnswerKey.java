package rollbook.internal.classroom.key;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Query;

/**
 * What counts as the right answer to one question on one sheet: anything within the tolerance of
 * the centre. The key, the quiz files and the grader all take those two numbers from here.
 *
 * @param trials null when students compute the answer
 * @param places the decimals that students are asked for
 * @param error the standard error; 0 if there is none
 */
public record AnswerKey(
    Solution solution,
    @Nullable Integer trials,
    Exact exact,
    int places,
    BigDecimal centre,
    BigDecimal tolerance,
    double error) {

  /** The most often that a correct program's answer may lie outside the tolerance. */
  public static final double RISK = 0.003;

  /** The most trials for which a tolerance is worked out. */
  public static final int MOST_TRIALS = 1_000_000_000;

  private static final MathContext DIGITS = new MathContext(60, RoundingMode.HALF_UP);

  /** Throws a {@link Refusal}, with no place, if so few trials may give no answer at all. */
  public static AnswerKey of(Solution solution, @Nullable Integer trials) {
    Exact exact = solution.expected(trials);
    BigDecimal value = decimal(exact);
    boolean chance = solution.kind() == Query.Kind.CHANCE;
    int plainPlaces = Math.max(chance ? 4 : 2, value.signum() == 0 ? 0 : 2 - magnitude(value));
    if (trials == null) {
      BigDecimal centre = value.setScale(plainPlaces + 2, RoundingMode.HALF_UP);
      return new AnswerKey(solution, null, exact, plainPlaces, centre, halfUnit(plainPlaces), 0);
    }
    SamplingDistribution scatter = solution.scatter(trials);
    BigDecimal reach = new BigDecimal(reach(scatter, exact.value(), trials));
    boolean certain = reach.signum() == 0;
    int places =
        certain
            ? plainPlaces
            : Math.max(chance ? 3 : 1, -magnitude(reach.divide(BigDecimal.valueOf(20), DIGITS)));
    int lossless = losslessPlaces(solution, trials);
    if (lossless <= places) {
      places = lossless;
    } else {
      reach = reach.add(halfUnit(places));
    }
    int digits = Math.max(places + 1, certain ? 0 : 2 - magnitude(reach));
    BigDecimal centre = value.setScale(digits, RoundingMode.HALF_UP);
    BigDecimal tolerance =
        reach.add(centre.subtract(value).abs()).setScale(digits, RoundingMode.CEILING);
    return new AnswerKey(solution, trials, exact, places, centre, tolerance, scatter.error());
  }

  /** Three standard errors, or as much more as it takes to keep to the risk. */
  private static double reach(SamplingDistribution scatter, double value, int trials) {
    double near = 3 * scatter.error();
    if (scatter.outside(value - near, value + near) <= RISK) {
      return near;
    }
    double far = Math.max(near, 1e-9);
    while (!(scatter.outside(value - far, value + far) <= RISK)) {
      far *= 2;
      if (far > 1e60) {
        throw Refusal.of(
            "trials",
            "In "
                + Figures.count(trials, "trial")
                + ", a correct program may well find too few that count for this question.",
            "Set more `trials`, or ask about something less rare.");
      }
    }
    for (int halving = 0; halving < 30; halving++) {
      double middle = (near + far) / 2;
      if (scatter.outside(value - middle, value + middle) <= RISK) {
        far = middle;
      } else {
        near = middle;
      }
    }
    return far;
  }

  /** The decimals that hold any simulated answer in full, such as 3 for a share of 1,000. */
  private static int losslessPlaces(Solution solution, int trials) {
    if (solution.kind() == Query.Kind.TIMES) {
      return 0;
    }
    if (solution.kind() == Query.Kind.CHANCE && solution.kept() >= 1) {
      for (int places = 1; places <= 9; places++) {
        if (BigInteger.TEN.pow(places).intValueExact() % trials == 0) {
          return places;
        }
      }
    }
    return Integer.MAX_VALUE;
  }

  public static BigDecimal decimal(Exact exact) {
    Fraction fraction = exact.fraction();
    return fraction != null
        ? fraction.toDecimal(DIGITS)
        : new BigDecimal(exact.value()).round(MathContext.DECIMAL64);
  }

  public static BigDecimal halfUnit(int places) {
    return BigDecimal.valueOf(5, places + 1);
  }

  private static int magnitude(BigDecimal number) {
    return number.precision() - number.scale() - 1;
  }

  public static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  public boolean isChance() {
    return solution.kind() == Query.Kind.CHANCE;
  }

  BigDecimal low() {
    return centre.subtract(tolerance);
  }

  BigDecimal high() {
    return centre.add(tolerance);
  }

  /** How far an answer lies outside what is accepted; 0 or less if it is accepted. */
  public BigDecimal miss(BigDecimal answer) {
    return answer.subtract(centre).abs().subtract(tolerance);
  }

  /** The chance that a program which really computes the other solution is not accepted. */
  public double catches(Solution other) {
    if (trials == null) {
      BigDecimal answer = decimal(other.exact()).setScale(places, RoundingMode.HALF_UP);
      return miss(answer).signum() > 0 ? 1 : 0;
    }
    return Math.min(
        1, other.scatter(trials).likelyOutside(low().doubleValue(), high().doubleValue()));
  }

  /** The least and the greatest accepted answer that has the given decimals and is possible. */
  public List<BigDecimal> ends(int decimals) {
    BigDecimal low = low();
    BigDecimal high = high();
    if (isChance() || solution.kind() == Query.Kind.TIMES) {
      low = low.max(BigDecimal.ZERO);
      high = high.min(BigDecimal.valueOf(isChance() || trials == null ? 1 : trials));
    }
    return List.of(
        low.setScale(decimals, RoundingMode.CEILING), high.setScale(decimals, RoundingMode.FLOOR));
  }

  /** The right answer in the form of a student's: a decimal, or a count. */
  public String shown() {
    return trials == null
        ? decimal(exact).setScale(places, RoundingMode.HALF_UP).toPlainString()
        : centre.toPlainString();
  }

  /** What a student is told about the form of the answer. */
  public String instruction() {
    if (solution.kind() == Query.Kind.TIMES) {
      return "Answer with a whole number.";
    }
    return (isChance()
            ? "Answer as a decimal from 0 to 1 (not a percentage), "
            : "Answer as a decimal, ")
        + rounded(places)
        + convention();
  }

  /** Textbooks settle ties in several ways, and a computed answer must match the key's. */
  private String convention() {
    return trials != null
        ? ""
        : switch (solution.kind()) {
          case MODE -> " If several values are the likeliest, give the least.";
          case MEDIAN, PERCENTILE ->
              " Give the least value at which the cumulative chance reaches that share.";
          case CHANCE, TIMES, MEAN, VARIANCE, DEVIATION, DISTRIBUTION, FIRST, WAYS -> "";
        };
  }

  public static String rounded(int places) {
    return "rounded to " + Figures.count(places, "decimal place") + ".";
  }
}
