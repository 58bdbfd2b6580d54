package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import rollbook.internal.answer.Outcome;

/**
 * Chooses the lines of a printed table, so that it fits a screen or two.
 *
 * @param hidden how many outcomes, all less likely than those shown, have no line
 */
record Folding(List<Bin> bins, int hidden) {
  private static final int NEVER_FOLDED = 30;
  private static final int MOST_LINES = 110;
  private static final int MOST_RANGES = 50;
  private static final int MOST_WITH_GAPS = 60;
  private static final double THIN_TAIL = 0.0005;

  /** A line: the outcomes from the first to the last, both included. */
  record Bin(String text, Outcome first, Outcome last) {
    static Bin of(Outcome outcome) {
      return new Bin(outcome.text(), outcome, outcome);
    }
  }

  /** The rows of a table that each line holds. */
  List<Shares.Stretch> stretches(Shares table) {
    return bins.stream().map(bin -> table.between(bin.first(), bin.last())).toList();
  }

  /** The lines for one table, or for several that stand side by side. */
  static Folding of(List<Shares> tables) {
    TreeMap<Outcome, Double> merged = new TreeMap<>();
    tables.stream()
        .flatMap(table -> table.rows().stream())
        .forEach(row -> merged.merge(row.outcome(), Shares.weight(row), Double::sum));
    List<Outcome> outcomes = new ArrayList<>(merged.keySet());
    List<Double> weights = new ArrayList<>(merged.values());
    if (!(outcomes.get(0) instanceof Outcome.Numeric)) {
      return likeliest(outcomes, weights);
    }
    int size = outcomes.size();
    boolean folds = size > NEVER_FOLDED || tables.get(0).isApproximate();
    int start = folds ? tail(weights, 0, 1) : 0;
    int end = folds ? size - tail(weights, size - 1, -1) : size;
    List<Bin> bins = new ArrayList<>();
    if (start > 0) {
      Outcome last = outcomes.get(start - 1);
      bins.add(new Bin(last.text() + " or less", outcomes.get(0), last));
    }
    bins.addAll(middle(outcomes.subList(start, end)));
    if (end < size) {
      Outcome first = outcomes.get(end);
      bins.add(new Bin(first.text() + " or more", first, outcomes.get(size - 1)));
    }
    return new Folding(bins, 0);
  }

  /** How many rows from one end are together too thin to see; 0 if too few to be worth a fold. */
  private static int tail(List<Double> weights, int from, int step) {
    int rows = 0;
    double sum = weights.get(from);
    while (sum < THIN_TAIL && rows < weights.size() - 1) {
      rows++;
      sum += weights.get(from + rows * step);
    }
    // A flat table has no tail, however thin its rows are.
    boolean thinner = rows >= 3 && (sum / (rows + 1)) * weights.size() < 0.5;
    return thinner ? rows : 0;
  }

  private static List<Bin> middle(List<Outcome> outcomes) {
    List<Bin> bins = new ArrayList<>();
    boolean whole = true;
    for (Outcome outcome : outcomes) {
      whole &= ((Outcome.Numeric) outcome).denominator() == 1;
    }
    long least = ((Outcome.Numeric) outcomes.get(0)).numerator();
    long most = ((Outcome.Numeric) outcomes.get(outcomes.size() - 1)).numerator();
    double span = (double) most - least + 1;
    boolean counted = whole && Math.max(Math.abs((double) least), Math.abs((double) most)) < 1e15;
    if (counted && span <= MOST_WITH_GAPS && span <= 3.0 * outcomes.size()) {
      for (long value = least; value <= most; value++) {
        bins.add(range(value, value));
      }
    } else if (outcomes.size() <= MOST_LINES) {
      outcomes.forEach(outcome -> bins.add(Bin.of(outcome)));
    } else if (counted) {
      long width = roundWidth(span / MOST_RANGES);
      // Faces start at 1, so a d1000 reads 1 to 20, 21 to 40.
      long offset = least == 1 ? 1 : 0;
      long from = Math.floorDiv(least - offset, width) * width + offset;
      for (; from <= most; from += width) {
        bins.add(range(Math.max(from, least), Math.min(from + width - 1, most)));
      }
    } else {
      int each = (outcomes.size() + MOST_RANGES - 1) / MOST_RANGES;
      for (int at = 0; at < outcomes.size(); at += each) {
        bins.add(range(outcomes.get(at), outcomes.get(Math.min(at + each, outcomes.size()) - 1)));
      }
    }
    return bins;
  }

  private static Bin range(long first, long last) {
    return range(new Outcome.Numeric(first, 1), new Outcome.Numeric(last, 1));
  }

  private static Bin range(Outcome first, Outcome last) {
    return first.compareTo(last) == 0
        ? Bin.of(first)
        : new Bin(first.text() + " to " + last.text(), first, last);
  }

  /** The first of 1, 2, 5, 10, 20, 50 and so on that is at least this wide. */
  private static long roundWidth(double least) {
    long power = 1;
    while (5 * power < least) {
      power *= 10;
    }
    return power >= least ? power : 2 * power >= least ? 2 * power : 5 * power;
  }

  private static Folding likeliest(List<Outcome> outcomes, List<Double> weights) {
    List<Integer> rows = new ArrayList<>();
    for (int row = 0; row < outcomes.size(); row++) {
      rows.add(row);
    }
    if (rows.size() > MOST_LINES) {
      rows.sort(Comparator.comparing(weights::get, Comparator.reverseOrder()));
      rows = new ArrayList<>(rows.subList(0, MOST_RANGES));
      Collections.sort(rows);
    }
    List<Bin> bins = new ArrayList<>();
    for (int row : rows) {
      bins.add(Bin.of(outcomes.get(row)));
    }
    return new Folding(bins, outcomes.size() - bins.size());
  }
}
