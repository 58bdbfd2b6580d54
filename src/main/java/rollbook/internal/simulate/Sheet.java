package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;

/**
 * Where trials write what the questions ask of them: a row a trial, and a column for each whole
 * value, or two for a fraction.
 */
final class Sheet {
  private static final int MOST_ROWS = 1024;
  private static final int MOST_CELLS = 1 << 18;

  /**
   * The columns of one question, from {@code start} up to {@code end}. The condition of its {@code
   * given}, if it has one, is in the column before them.
   */
  record Entry(Question question, List<Expr> values, int start, int end) {}

  private final List<Entry> entries = new ArrayList<>();
  private final int width;

  Sheet(List<Question> questions) {
    int column = 0;
    for (Question question : questions) {
      column += question.given() == null ? 0 : 1;
      int start = column;
      List<Expr> values = valuesOf(question.ask());
      for (Expr value : values) {
        column += value.type() == Type.FRACTION ? 2 : 1;
      }
      entries.add(new Entry(question, values, start, column));
    }
    width = column;
  }

  List<Entry> entries() {
    return entries;
  }

  /** How many trials are run at a time. */
  int rows() {
    return Math.max(1, Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, width)));
  }

  long[][] newColumns() {
    return new long[width][rows()];
  }

  private static List<Expr> valuesOf(Question.Ask ask) {
    if (ask instanceof Question.Chance chance) {
      return List.of(chance.condition());
    } else if (ask instanceof Question.Times times) {
      return List.of(times.condition());
    } else if (ask instanceof Question.Mean mean) {
      return List.of(mean.value());
    } else if (ask instanceof Question.Spread spread) {
      return List.of(spread.value());
    } else if (ask instanceof Question.Quantile quantile) {
      return List.of(quantile.value());
    } else if (ask instanceof Question.Mode mode) {
      return List.of(mode.value());
    } else if (ask instanceof Question.Compare compare) {
      return List.of(compare.first().value(), compare.second().value());
    }
    List<Expr> values = new ArrayList<>();
    for (Shown column :
        ask instanceof Question.First first
            ? first.columns()
            : ((Question.Distribution) ask).columns()) {
      values.add(column.value());
    }
    return values;
  }
}
