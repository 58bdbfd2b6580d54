package rollbook.internal.report;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.text.WordUtils;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.report.Grid.Align;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;

/** The answers of one run that are not tables, as text. */
final class AnswerText {
  private static final int MOST_WAYS = 12;
  private static final int LINE = 96;
  private static final int LONGEST_LABEL = 60;

  private final double confidence;
  private final Ink ink;

  AnswerText(double confidence, Ink ink) {
    this.confidence = confidence;
    this.ink = ink;
  }

  /** Single figures under one heading, with their caveats below. */
  String figures(List<Answer.Figure> figures, String indent) {
    Grid grid =
        new Grid()
            .column("", Align.LEFT)
            .column("simulated", Align.POINT)
            .column(Figures.share(confidence) + " interval", Align.INTERVAL)
            .column("exact", Align.POINT)
            .column("", Align.LEFT);
    StringBuilder caveats = new StringBuilder();
    for (Answer.Figure figure : figures) {
      Estimate seen = figure.simulated();
      Exact exact = figure.exact();
      if (seen != null || exact != null) {
        List<String> label = wrapped(figure.label(), LONGEST_LABEL);
        for (int at = 0; at < label.size() - 1; at++) {
          grid.row(at == 0 ? label.get(at) : "  " + label.get(at));
        }
        boolean chance = figure.kind() == Answer.Kind.CHANCE;
        int decimals = seen == null ? 0 : decimals(seen, figures);
        grid.row(
            (label.size() > 1 ? "  " : "") + label.get(label.size() - 1),
            seen == null
                ? ""
                : chance ? Figures.percent(seen, decimals) : Figures.simulated(figure.kind(), seen),
            seen == null
                ? ""
                : chance
                    ? Figures.percentInterval(seen, decimals)
                    : Figures.interval(figure.kind(), seen),
            exact == null ? "" : Figures.exact(figure.kind(), exact),
            exact == null ? "" : Figures.shortFraction(exact).orElse(""));
      }
      if (figure.caveat() != null) {
        caveats.append(paragraph(figure.label() + ": " + figure.caveat(), indent));
      }
    }
    return grid.render(indent, ink) + caveats;
  }

  /** Chances of a like size are easier to compare with the same decimals. */
  private static int decimals(Estimate chance, List<Answer.Figure> neighbours) {
    int decimals = Figures.percentDecimals(chance);
    for (Answer.Figure neighbour : neighbours) {
      Estimate other = neighbour.simulated();
      if (neighbour.kind() == Answer.Kind.CHANCE
          && other != null
          && other.high() - other.low() < 2 * (chance.high() - chance.low())) {
        decimals = Math.min(decimals, Figures.percentDecimals(other));
      }
    }
    return decimals;
  }

  String samples(Answer.Samples samples) {
    if (samples.samples().isEmpty()) {
      return "  None, as there is no simulated trial to show.\n";
    }
    if (samples.columns().size() == 1) {
      StringJoiner list = new StringJoiner(", ");
      samples.samples().forEach(sample -> list.add(sample.text()));
      return paragraph(list.toString(), "  ");
    }
    return grid(samples).render("  ", ink);
  }

  static Grid grid(Answer.Samples samples) {
    Grid grid = new Grid();
    samples.columns().forEach(column -> grid.column(column, Align.RIGHT));
    for (Outcome sample : samples.samples()) {
      grid.row(TableText.parts(sample).stream().map(Outcome::text).toList());
    }
    return grid;
  }

  String comparison(Answer.Comparison comparison) {
    StringBuilder out = new StringBuilder(figures(sides(comparison), "  "));
    verdicts(comparison).forEach(verdict -> out.append(paragraph(verdict, "  ")));
    return out.toString();
  }

  /** The two chances that are compared. */
  static List<Answer.Figure> sides(Answer.Comparison comparison) {
    Answer.Proof proof = comparison.exact();
    Answer.Evidence evidence = comparison.simulated();
    Answer.Figure first =
        new Answer.Figure(
            Answer.Kind.CHANCE,
            comparison.first(),
            proof == null ? null : proof.first(),
            evidence == null ? null : evidence.first(),
            null);
    Answer.Figure second =
        new Answer.Figure(
            Answer.Kind.CHANCE,
            comparison.second(),
            proof == null ? null : proof.second(),
            evidence == null ? null : evidence.second(),
            null);
    return List.of(first, second);
  }

  /** A sentence for each evaluator that ran. */
  List<String> verdicts(Answer.Comparison comparison) {
    Answer.Proof proof = comparison.exact();
    Answer.Evidence evidence = comparison.simulated();
    List<String> verdicts = new ArrayList<>();
    if (evidence != null) {
      verdicts.add("Simulated: " + evidence(comparison, evidence));
    }
    if (proof != null) {
      String verdict =
          proof.verdict() == Answer.Verdict.UNDECIDED
              ? "undecided, as the approximate chances are too close to tell apart"
              : verdict(comparison, proof.verdict());
      verdicts.add("Exact: " + verdict + ".");
    }
    return verdicts;
  }

  private String evidence(Answer.Comparison comparison, Answer.Evidence evidence) {
    String trials = Figures.count(evidence.trials(), "trial");
    String sure = Figures.share(confidence) + " confidence";
    String within = within(evidence.within());
    return switch (evidence.verdict()) {
      case MORE, LESS ->
          verdict(comparison, evidence.verdict()) + " (" + sure + ", after " + trials + ").";
      case EQUAL ->
          verdict(comparison, evidence.verdict())
              + (", to within " + within + " (" + sure + ", after " + trials + ").");
      case UNDECIDED ->
          ("undecided after " + trials + ". At " + sure + " the difference lies from ")
              + Figures.percentInterval(evidence.difference())
              + (", and equal would mean within "
                  + within
                  + ". More trials (--max-trials) may settle it.");
    };
  }

  /** How close counts as equal: 0.1%, or 1/216 (0.463%). */
  static String within(Fraction within) {
    Exact exact = Exact.of(within);
    String percent = Figures.percent(exact);
    return BigInteger.TEN.pow(6).mod(within.denominator()).signum() == 0
        ? Figures.share(exact.value())
        : Figures.shortFraction(exact).map(text -> text + ", or " + percent).orElse(percent);
  }

  private static String verdict(Answer.Comparison comparison, Answer.Verdict verdict) {
    return comparison.first()
        + switch (verdict) {
          case MORE -> " is more likely than " + comparison.second();
          case LESS -> " is less likely than " + comparison.second();
          default -> " and " + comparison.second() + " are equally likely";
        };
  }

  String ways(Answer.Ways ways) {
    return grid(ways).render("  ", ink) + paragraph(total(ways), "  ");
  }

  static Grid grid(Answer.Ways ways) {
    Grid grid = new Grid().column("combination", Align.LEFT).column("orderings", Align.RIGHT);
    List<Answer.Combination> listed = ways.listed();
    // A line that says "1 more" might as well show it.
    int shown = Math.min(listed.size(), listed.size() == MOST_WAYS + 1 ? MOST_WAYS + 1 : MOST_WAYS);
    BigInteger orderings = ways.orderings();
    for (Answer.Combination combination : listed.subList(0, shown)) {
      grid.row(faces(combination.faces()), Figures.count(combination.orderings()));
      orderings = orderings.subtract(combination.orderings());
    }
    BigInteger more = ways.combinations().subtract(BigInteger.valueOf(shown));
    if (more.signum() > 0 && shown > 0) {
      grid.row("… and " + Figures.count(more) + " more", Figures.count(orderings));
    }
    return grid;
  }

  static String total(Answer.Ways ways) {
    return Figures.count(ways.combinations())
        + (ways.combinations().equals(BigInteger.ONE) ? " combination, " : " combinations, ")
        + (Figures.count(ways.orderings()) + " of " + Figures.count(ways.rolls()))
        + " orderings ("
        + Figures.percent(Exact.of(Fraction.of(ways.orderings(), ways.rolls())))
        + ")";
  }

  /** "1, 2, 6"; many dice are counted: "40 × 1, 2 × 6". */
  private static String faces(List<Outcome> faces) {
    StringJoiner text = new StringJoiner(", ").setEmptyValue("no dice");
    for (int at = 0; at < faces.size(); ) {
      int same = 1;
      while (faces.size() > MOST_WAYS
          && at + same < faces.size()
          && faces.get(at + same).compareTo(faces.get(at)) == 0) {
        same++;
      }
      if (text.length() > LONGEST_LABEL) {
        return text + ", …";
      }
      text.add((same > 1 ? same + " × " : "") + faces.get(at).text());
      at += same;
    }
    return text.toString();
  }

  /** Indented lines no wider than a report. */
  static String paragraph(String text, String indent) {
    StringBuilder out = new StringBuilder();
    for (String line : wrapped(Printable.of(text), LINE)) {
      out.append(indent).append(line).append('\n');
    }
    return out.toString();
  }

  private static List<String> wrapped(String text, int width) {
    return text.length() <= width
        ? List.of(text)
        : WordUtils.wrap(text, width, "\n", false).lines().toList();
  }
}
