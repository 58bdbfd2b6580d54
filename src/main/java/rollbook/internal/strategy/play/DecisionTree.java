package rollbook.internal.strategy.play;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;

/**
 * Writes a decision table as nested comparisons in the core, so that the evaluators play a strategy
 * as they would any other rules.
 */
final class DecisionTree {
  private final DecisionTable table;
  private final Span span;
  private final List<CodeColumn> keys = new ArrayList<>();
  private final int[] rows;

  DecisionTree(DecisionTable table) {
    this.table = table;
    this.span = table.choice.span();
    for (CodeColumn factor : table.factors) {
      keys.addAll(factor.type() == Type.POOL ? counts(factor) : List.of(factor));
    }
    rows = CodeColumn.sorted(table.options.ranks.length, keys);
  }

  /** A pool is told from others by how many of each face it has. */
  private List<CodeColumn> counts(CodeColumn pools) {
    List<CodeColumn> counts = new ArrayList<>();
    for (long face :
        Arrays.stream(pools.values)
            .flatMap(code -> table.codes.pool(code).faces())
            .distinct()
            .sorted()
            .toArray()) {
      Expr.Const one = new Expr.Const(face);
      Expr count =
          new Expr.Measure(pools.meaning.value(), new Reading.Count(Faces.between(one, one)), span);
      long[] column =
          Arrays.stream(pools.ranks)
              .mapToLong(rank -> table.codes.pool(pools.values[rank]).count(face))
              .toArray();
      counts.add(CodeColumn.of(new Shown("", count, Shown.Style.NUMBER), column, table.codes));
    }
    return counts;
  }

  Expr build() {
    return rows.length == 0
        ? table.codes.constant(0, table.options.type(), span)
        : build(0, rows.length, 0);
  }

  private Expr build(int from, int to, int level) {
    int[] options = table.options.ranks;
    int alike = from;
    while (alike < to && options[rows[alike]] == options[rows[from]]) {
      alike++;
    }
    if (alike == to) {
      return table.codes.constant(table.options.code(rows[from]), table.options.type(), span);
    }
    CodeColumn key = keys.get(level);
    List<Expr> branches = new ArrayList<>();
    List<Long> starts = new ArrayList<>();
    for (int start = from, end = from; start < to; start = end) {
      while (end < to && key.ranks[rows[end]] == key.ranks[rows[start]]) {
        end++;
      }
      Expr branch = build(start, end, level + 1);
      if (branches.isEmpty() || !branches.get(branches.size() - 1).equals(branch)) {
        branches.add(branch);
        starts.add(key.code(rows[start]));
      }
    }
    return search(key, branches, starts);
  }

  /** A binary search for the branch whose run of values holds the key's. */
  private Expr search(CodeColumn key, List<Expr> branches, List<Long> starts) {
    int size = branches.size();
    if (size == 1) {
      return branches.get(0);
    }
    int half = size / 2;
    Expr below =
        new Expr.Binary(
            BinaryOp.LESS,
            key.meaning.value(),
            table.codes.constant(starts.get(half), key.type(), span),
            Type.WHOLE,
            span);
    Expr lower = search(key, branches.subList(0, half), starts.subList(0, half));
    Expr upper = search(key, branches.subList(half, size), starts.subList(half, size));
    return new Expr.Choose(
        below, lower, upper, lower.type() == Type.WHOLE ? upper.type() : lower.type());
  }
}
