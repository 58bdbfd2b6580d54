package rollbook.internal.fit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import rollbook.internal.report.model.Chart;

/**
 * A row of the comparison: one outcome, or several that are each too rare to test.
 *
 * @param single whether it is one outcome
 */
record Category(String name, double chance, long observed, boolean single) {
  /** Up to this many results, small expected counts are simulated and not put together. */
  private static final int MOST_SIMULATED = 1000;

  /** Numbers in a row need no names on a chart, so there is room for more of them. */
  private static final int MOST_IN_A_ROW = 120;

  /**
   * The rows. How they are put together depends on the number of results, never on what those were.
   */
  static List<Category> of(Expected expected, long[] counts) {
    long total = LongStream.of(counts).sum();
    double all = IntStream.range(0, counts.length).mapToDouble(expected::chance).sum();
    List<Category> each =
        IntStream.range(0, counts.length)
            .mapToObj(
                at -> new Category(expected.name(at), expected.chance(at) / all, counts[at], true))
            .toList();
    boolean large = each.stream().allMatch(one -> one.chance * total >= GoodnessOfFit.SMALL - 1e-9);
    if (each.size() <= 2
        || (each.size() <= Chart.MOST_BARS
            ? large || total <= MOST_SIMULATED
            : large && each.size() <= MOST_IN_A_ROW && areInARow(each))) {
      return each;
    }
    boolean numbers = expected.isOfNumbers();
    double least =
        Math.min(
                0.25,
                Math.max(
                    GoodnessOfFit.SMALL / total,
                    each.size() > Chart.MOST_BARS ? 1.0 / Chart.MOST_BARS : 0))
            * (1 - 1e-9);
    List<List<Category>> groups = new ArrayList<>();
    double held = 1;
    for (Category one :
        numbers
            ? each
            : each.stream().sorted(Comparator.comparingDouble(one -> -one.chance)).toList()) {
      if (held >= least) {
        groups.add(new ArrayList<>());
        held = 0;
      }
      groups.get(groups.size() - 1).add(one);
      held += one.chance;
    }
    if (held < least && groups.size() > 2) {
      List<Category> rest = groups.remove(groups.size() - 1);
      groups.get(groups.size() - 1).addAll(rest);
    }
    List<Category> rows =
        new ArrayList<>(groups.stream().map(group -> joined(group, numbers)).toList());
    if (numbers && expected.isEndless()) {
      Category last = rows.remove(rows.size() - 1);
      rows.add(
          new Category(
              groups.get(rows.size()).get(0).name + " or more", last.chance, last.observed, false));
    }
    return rows;
  }

  private static Category joined(List<Category> group, boolean numbers) {
    Category first = group.get(0);
    if (group.size() == 1) {
      return first;
    }
    String last = group.get(group.size() - 1).name;
    String name =
        first.name
            + (numbers
                ? " to " + last
                : group.size() == 2 ? " or " + last : " or " + (group.size() - 1) + " others");
    return new Category(
        name,
        group.stream().mapToDouble(Category::chance).sum(),
        group.stream().mapToLong(Category::observed).sum(),
        false);
  }

  /** Whether they are whole numbers, each one more than the last. */
  static boolean areInARow(List<Category> rows) {
    return rows.stream().allMatch(row -> row.name.matches("-?\\d{1,12}"))
        && Long.parseLong(rows.get(rows.size() - 1).name) - Long.parseLong(rows.get(0).name)
            == rows.size() - 1;
  }
}
