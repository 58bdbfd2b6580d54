package rollbook.internal.answer;

import java.util.List;

/**
 * What is best at one choice, in every state that its chooser can meet. The rows are sorted by the
 * factors, the first changing slowest. The last is the one along which the option changes least.
 *
 * @param name what is chosen
 * @param use which call of its definition this is, counted from 1; 0 if it stands only once
 * @param factors what the best option depends on
 */
public record ChoiceTable(
    int line, int use, String name, boolean opponent, List<Column> factors, Column best) {
  /**
   * A column that holds each of its different values once, since a table may have a million rows.
   */
  public static final class Column {
    private final String label;
    private final List<Outcome> values;
    private final int[] ranks;

    public Column(String label, List<Outcome> values, int[] ranks) {
      this.label = label;
      this.values = values;
      this.ranks = ranks;
    }

    public String label() {
      return label;
    }

    /** In ascending order. A pool is a joint outcome of its faces. */
    public List<Outcome> values() {
      return values;
    }

    /** The place of a row's value among {@link #values}. */
    public int rank(int row) {
      return ranks[row];
    }

    public Outcome value(int row) {
      return values.get(ranks[row]);
    }
  }

  public int rows() {
    return best.ranks.length;
  }

  /** The factors' values in a row. */
  public List<Outcome> position(int row) {
    return factors.stream().map(factor -> factor.value(row)).toList();
  }

  /** Where it stands: "line 12", or "line 12, call 2". */
  public String place() {
    return "line " + line + (use == 0 ? "" : ", call " + use);
  }

  /** An option or a factor's value as a person writes it. */
  public static String text(Outcome value) {
    return value.text().isEmpty() ? "nothing" : value.text();
  }
}
