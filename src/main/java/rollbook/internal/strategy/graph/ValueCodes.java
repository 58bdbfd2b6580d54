package rollbook.internal.strategy.graph;

import java.util.Comparator;
import rollbook.internal.core.ConstantFolder;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;

/**
 * Gives every value a {@code long}, so that a state is a row of them. A whole number is its own
 * code, and the code 0 is what a slot of any type starts with.
 */
public final class ValueCodes {
  private final Interner<Ratio> fractions;
  private final Interner<SortedPool> pools;

  ValueCodes(SearchBudget budget) {
    fractions = new Interner<>(Ratio.ZERO, budget, fraction -> 32);
    pools = new Interner<>(SortedPool.EMPTY, budget, pool -> 32 + 8L * pool.size());
  }

  long of(Ratio fraction) {
    return fractions.number(fraction);
  }

  long of(SortedPool pool) {
    return pools.number(pool);
  }

  public Ratio number(long code, Type type) {
    return type == Type.FRACTION ? fractions.get(code) : Ratio.of(code);
  }

  public SortedPool pool(long code) {
    return pools.get(code);
  }

  /** Orders the codes of one type as their values are ordered. */
  public Comparator<Long> order(Type type) {
    return switch (type) {
      case WHOLE -> Comparator.naturalOrder();
      case FRACTION -> Comparator.comparing(fractions::get);
      case POOL -> Comparator.comparing(pools::get);
    };
  }

  /** An expression that has the value. */
  public Expr constant(long code, Type type, Span span) {
    return type == Type.POOL
        ? new Expr.Join(pool(code).faces().<Expr>mapToObj(Expr.Const::new).toList(), span)
        : ConstantFolder.constant(number(code, type), span);
  }
}
