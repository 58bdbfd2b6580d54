package rollbook.internal.report.layout;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.report.model.Cell;

/** The verdicts of a {@code compare}, in words. */
final class Verdicts {
  private Verdicts() {}

  /** A sentence for each evaluator that ran. */
  static List<String> sentences(Answer.Comparison comparison, double confidence) {
    List<String> sentences = new ArrayList<>();
    Answer.Evidence seen = comparison.simulated();
    if (seen != null) {
      String trials = Figures.count(seen.trials(), "trial");
      String sure = Figures.share(confidence) + " confidence";
      String claim = claim(comparison, seen.verdict());
      String how = " (" + sure + ", after " + trials + ").";
      sentences.add(
          "Simulated: "
              + switch (seen.verdict()) {
                case MORE, LESS -> claim + how;
                case EQUAL -> claim + ", to within " + within(seen) + how;
                case UNDECIDED ->
                    ("undecided after " + trials + ". At " + sure + " the difference lies from ")
                        + Figures.percentInterval(seen.difference())
                        + (", and equal would mean within "
                            + within(seen)
                            + ". More trials may settle it.");
              });
    }
    if (comparison.exact() != null) {
      sentences.add("Exact: " + claim(comparison, comparison.exact().verdict()) + ".");
    }
    return sentences;
  }

  /** The simulated verdict, its trials and the exact verdict. */
  static List<Cell> cells(Answer.@Nullable Comparison comparison) {
    Answer.Evidence seen = comparison == null ? null : comparison.simulated();
    Answer.Proof proof = comparison == null ? null : comparison.exact();
    return List.of(
        Cell.of(
            seen == null
                ? ""
                : words(seen.verdict())
                    + (seen.verdict() == Answer.Verdict.EQUAL ? " to within " + within(seen) : "")),
        seen == null ? Cell.EMPTY : Cell.of(Figures.count(seen.trials()), (double) seen.trials()),
        Cell.of(proof == null ? "" : words(proof.verdict())));
  }

  private static String claim(Answer.Comparison comparison, Answer.Verdict verdict) {
    return switch (verdict) {
      case MORE, LESS ->
          comparison.first() + " is " + words(verdict) + " than " + comparison.second();
      case EQUAL -> comparison.first() + " and " + comparison.second() + " are equally likely";
      case UNDECIDED -> "undecided, as the approximate chances are too close to tell apart";
    };
  }

  private static String words(Answer.Verdict verdict) {
    return switch (verdict) {
      case MORE -> "more likely";
      case LESS -> "less likely";
      case EQUAL -> "equal";
      case UNDECIDED -> "undecided";
    };
  }

  /** How close counts as equal: "0.1%", or "1/216, or 0.463%". */
  private static String within(Answer.Evidence seen) {
    Exact exact = Exact.of(seen.within());
    String percent = Figures.percent(exact);
    return BigInteger.TEN.pow(6).mod(seen.within().denominator()).signum() == 0
        ? Figures.share(exact.value())
        : Figures.shortFraction(exact).map(text -> text + ", or " + percent).orElse(percent);
  }
}
