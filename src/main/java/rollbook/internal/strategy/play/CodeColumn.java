package rollbook.internal.strategy.play;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.strategy.graph.ValueCodes;

/** A column of codes, held as their ranks among its different values. */
final class CodeColumn {
  /** What the column stands for in the program that is played. */
  final Shown meaning;

  /** The different codes, in the order of their values. */
  final long[] values;

  final int[] ranks;

  private CodeColumn(Shown meaning, long[] values, int[] ranks) {
    this.meaning = meaning;
    this.values = values;
    this.ranks = ranks;
  }

  static CodeColumn of(Shown meaning, long[] rows, ValueCodes codes) {
    Map<Long, Integer> places = new HashMap<>();
    for (long code : rows) {
      places.put(code, 0);
    }
    long[] values =
        places.keySet().stream()
            .sorted(codes.order(meaning.value().type()))
            .mapToLong(code -> code)
            .toArray();
    for (int at = 0; at < values.length; at++) {
      places.put(values[at], at);
    }
    int[] ranks = new int[rows.length];
    Arrays.setAll(ranks, row -> Objects.requireNonNull(places.get(rows[row])));
    return new CodeColumn(meaning, values, ranks);
  }

  Type type() {
    return meaning.value().type();
  }

  long code(int row) {
    return values[ranks[row]];
  }

  CodeColumn select(int[] rows) {
    return new CodeColumn(meaning, values, Arrays.stream(rows).map(row -> ranks[row]).toArray());
  }

  /** The rows in the order of the columns, the first changing slowest: a radix sort. */
  static int[] sorted(int size, List<CodeColumn> columns) {
    int[] rows = IntStream.range(0, size).toArray();
    for (int at = columns.size() - 1; at >= 0; at--) {
      CodeColumn column = columns.get(at);
      int[] starts = new int[column.values.length + 1];
      for (int rank : column.ranks) {
        starts[rank + 1]++;
      }
      for (int rank = 1; rank < starts.length; rank++) {
        starts[rank] += starts[rank - 1];
      }
      int[] next = new int[size];
      for (int row : rows) {
        next[starts[column.ranks[row]]++] = row;
      }
      rows = next;
    }
    return rows;
  }

  static boolean agree(List<CodeColumn> columns, int row, int other) {
    for (CodeColumn column : columns) {
      if (column.ranks[row] != column.ranks[other]) {
        return false;
      }
    }
    return true;
  }
}
