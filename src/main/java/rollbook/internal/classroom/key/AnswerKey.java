package rollbook.internal.classroom.key;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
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
 * @param places the decimals of the value that students are asked for; a percentage shows two fewer
 * @param error the standard error; 0 if there is none
 */
public record AnswerKey(
    Solution solution,
    @Nullable Integer trials,
    AnswerForm form,
    Exact exact,
    int places,
    BigDecimal centre,
    BigDecimal tolerance,
    double error) {

  /** The most often that a correct program's answer may lie outside the tolerance. */
  public static final double RISK = 0.003;

  /** The most trials for which a tolerance is worked out. */
  public static final int MOST_TRIALS = 1_000_000_000;

  public static final String BE_SURE = "Run as many trials as it takes to be sure.";

  private static final MathContext DIGITS = new MathContext(60, RoundingMode.HALF_UP);

  /** Throws a {@link Refusal}, with no place, if so few trials may give no answer at all. */
  public static AnswerKey of(Solution solution, @Nullable Integer trials) {
    return of(solution, trials, AnswerForm.FREE);
  }

  /** Likewise, and also if the answer cannot be put in the form. */
  public static AnswerKey of(Solution solution, @Nullable Integer trials, AnswerForm form) {
    Exact exact = solution.expected(trials);
    BigDecimal value = decimal(exact);
    boolean chance = solution.kind() == Query.Kind.CHANCE;
    int plainPlaces = Math.max(chance ? 4 : 2, value.signum() == 0 ? 0 : 2 - magnitude(value));
    Integer asked = form.decimals() == null ? null : form.decimals() + form.shift();
    if (form.notation().isExact()) {
      return new AnswerKey(
          solution, trials, form, exact, plainPlaces, only(exact, form), BigDecimal.ZERO, 0);
    } else if (trials == null) {
      int places = Objects.requireNonNullElse(asked, plainPlaces);
      BigDecimal centre = value.setScale(places + 2, RoundingMode.HALF_UP);
      return new AnswerKey(solution, null, form, exact, places, centre, halfUnit(places), 0);
    }
    SamplingDistribution scatter = solution.scatter(trials);
    BigDecimal reach = new BigDecimal(reach(scatter, exact.value(), trials));
    boolean certain = reach.signum() == 0;
    int places =
        certain
            ? plainPlaces
            : Math.max(chance ? 3 : 1, -magnitude(reach.divide(BigDecimal.valueOf(20), DIGITS)));
    int lossless = losslessPlaces(solution, trials);
    places = Objects.requireNonNullElse(asked, places);
    if (lossless <= places) {
      places = Objects.requireNonNullElse(asked, Math.max(lossless, form.shift()));
    } else {
      reach = reach.add(halfUnit(places));
    }
    int digits = Math.max(places + 1, certain ? 0 : 2 - magnitude(reach));
    BigDecimal centre = value.setScale(digits, RoundingMode.HALF_UP);
    BigDecimal tolerance =
        reach.add(centre.subtract(value).abs()).setScale(digits, RoundingMode.CEILING);
    return new AnswerKey(solution, trials, form, exact, places, centre, tolerance, scatter.error());
  }

  /** The one value that is right, for a fraction or a choice. */
  private static BigDecimal only(Exact exact, AnswerForm form) {
    Fraction fraction = exact.fraction();
    if (form.notation().isFraction() && fraction != null) {
      return fraction.toDecimal(MathContext.DECIMAL128);
    } else if (form.notation().isFraction()) {
      throw Refusal.of("no-key", "This answer is not known as a fraction.", "Ask for a decimal.");
    } else if (fraction == null && Math.abs(exact.value()) < 1e-8) {
      throw Refusal.of("no-key", "These two chances are too close to tell apart exactly.");
    }
    return BigDecimal.valueOf(decimal(exact).signum());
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
  public static int losslessPlaces(Solution solution, int trials) {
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
    if (form.notation().isExact()) {
      boolean same =
          form.notation().isFraction()
              ? solution.sameAs(other)
              : decimal(other.exact()).signum() == centre.signum();
      return same ? 0 : 1;
    } else if (trials == null) {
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

  /** The right answer in the form of a student's. */
  public String shown() {
    return switch (form.notation()) {
      case FRACTION, LOWEST_TERMS -> String.valueOf(exact.fraction());
      case CHOICE -> letter(choice());
      case ANY, DECIMAL, PERCENTAGE ->
          written(trials == null ? decimal(exact).setScale(places, RoundingMode.HALF_UP) : centre);
    };
  }

  /** The range that passes, as in "0.425 to 0.519"; empty where there is only one right value. */
  public String accepted() {
    return form.notation().isExact()
        ? ""
        : ends(places).stream().map(this::written).distinct().collect(Collectors.joining(" to "));
  }

  public String written(BigDecimal value) {
    return value.movePointRight(form.shift()).toPlainString() + (form.shift() > 0 ? "%" : "");
  }

  /** Of a comparison: 0 if the first is likelier, 1 if the second is, and 2 if neither. */
  public int choice() {
    return centre.signum() > 0 ? 0 : centre.signum() < 0 ? 1 : 2;
  }

  public static String letter(int choice) {
    return Character.toString('A' + choice);
  }

  /** What a student is told about the form of the answer. */
  public String instruction() {
    if (solution.kind() == Query.Kind.TIMES) {
      return "Answer with a whole number.";
    }
    String asked = "Answer as " + form.notation().words();
    return switch (form.notation()) {
      case ANY, DECIMAL ->
          (places == 0
                  ? "Give your answer "
                  : asked + (isChance() ? " from 0 to 1 (not a percentage), " : ", "))
              + rounded(0);
      case PERCENTAGE -> asked + ", " + rounded(form.shift());
      case FRACTION, LOWEST_TERMS -> asked + "." + convention();
      case CHOICE -> "Answer A, B or C." + (trials == null ? "" : " " + BE_SURE);
    };
  }

  /** Textbooks settle ties in several ways, and a computed answer must match the key's. */
  private String convention() {
    return trials != null
        ? ""
        : switch (solution.kind()) {
          case MODE -> " If several values are the likeliest, give the least.";
          case MEDIAN, PERCENTILE ->
              " Give the least value at which the cumulative chance reaches that share.";
          case CHANCE,
              TIMES,
              MEAN,
              VARIANCE,
              DEVIATION,
              DISTRIBUTION,
              FIRST,
              WAYS,
              NUMBER,
              LEAST,
              GREATEST,
              HIGHEST,
              LOWEST ->
              "";
        };
  }

  /** How to round the answer, once it is multiplied by a power of ten. */
  public String rounded(int shift) {
    return "rounded to "
        + (places == shift ? "a whole number" : Figures.count(places - shift, "decimal place"))
        + "."
        + convention();
  }
}
