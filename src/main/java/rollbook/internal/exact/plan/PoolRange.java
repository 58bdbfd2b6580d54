package rollbook.internal.exact.plan;

import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Interval;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.exact.pool.Symmetry;

/** Bounds on the faces of a pool, and on the number of its dice. */
record PoolRange(Interval faces, Interval size) {
  static final PoolRange EMPTY = new PoolRange(Interval.EMPTY, Interval.ZERO);

  PoolRange plus(PoolRange other) {
    return new PoolRange(faces.join(other.faces), size.apply(BinaryOp.ADD, other.size));
  }

  /** A bound on the number of different pools. */
  double lists() {
    if (faces.isEmpty() || size.isEmpty()) {
      return 1;
    }
    double others = (double) faces.high() - faces.low() + (size.low() < size.high() ? 1 : 0);
    double lists = 1;
    for (long step = 1; step <= Math.min(others, (double) size.high()) && lists < 1e30; step++) {
      lists *= (Math.max(others, (double) size.high()) + step) / step;
    }
    return lists;
  }

  /** The size, if some of the dice are left out. */
  private Interval some() {
    return size.isEmpty() ? size : size.join(Interval.ZERO);
  }

  /** What comes through a sieve, given bounds on its count and on its second pool. */
  PoolRange through(Sieve sieve, Interval count, PoolRange other) {
    Interval kept = count.apply(BinaryOp.MAX, Interval.ZERO);
    return switch (sieve.op()) {
      case ORIGINS, VARIABLE -> other;
      case KEEP -> new PoolRange(faces, size.apply(BinaryOp.MIN, kept));
      case DROP ->
          new PoolRange(
              faces, size.apply(BinaryOp.SUBTRACT, kept).apply(BinaryOp.MAX, Interval.ZERO));
      case ONLY, DISTINCT, SINGLES, MATCHED, WITHOUT, WINS, TIES, LOSSES ->
          new PoolRange(faces, some());
      case SET_SIZES -> new PoolRange(some().meet(new Interval(1, Long.MAX_VALUE)), some());
      case SPREAD ->
          new PoolRange(
              Symmetry.bounds(sieve.faces()),
              new Interval(0, Math.max(0, Interval.product(size.high(), faces.high()))));
      case JOIN -> plus(other);
    };
  }

  /** Bounds on what a probe reads from these dice, or on their faces if it lists them. */
  Interval fold(Probe probe) {
    Interval some = size.join(Interval.ZERO);
    Interval shown = faces.isEmpty() ? Interval.ZERO : faces;
    int copies = 1;
    for (int each : probe.faces().words().values()) {
      copies = Math.max(copies, each);
    }
    return switch (probe.fold()) {
      case LIST -> faces;
      case SUM -> shown.apply(BinaryOp.MULTIPLY, probe.takesEveryFace() ? size : some);
      case COUNT -> some.apply(BinaryOp.MULTIPLY, Interval.of(copies));
      case MOST_COMMON -> shown.join(Interval.ZERO);
      case FULL_HOUSE -> Interval.TRUTH;
      case GROUPS, LARGEST_SET, LONGEST_STRAIGHT -> some;
    };
  }
}
