package rollbook.internal.core;

/** A way to read one whole number from a pool. Each gives 0 for the empty pool. */
public sealed interface Reading {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  interface Visitor<R> {
    R visitCount(Count count);

    R visitSum(Sum sum);

    R visitRank(Rank rank);

    R visitGroups(Groups groups);

    R visitShape(Shape shape);
  }

  Reading SUM = new Sum(Faces.ALL);
  Reading SIZE = new Count(Faces.ALL);

  /** The total of {@link Faces#copies} over the dice. */
  record Count(Faces faces) implements Reading {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCount(this);
    }
  }

  /** The sum of the dice that show one of the faces; never asked of word faces. */
  record Sum(Faces faces) implements Reading {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSum(this);
    }
  }

  /** The face at a place, counted from 1, from one end; 0 when there is no such die. */
  record Rank(End end, int place) implements Reading {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRank(this);
    }
  }

  /**
   * How many groups of equal dice, which do not overlap, show the faces. A size below 1 is a fault.
   */
  record Groups(Faces faces, Expr.Atom size) implements Reading {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGroups(this);
    }
  }

  /** Readings of how the faces fall into sets and runs. */
  enum Shape implements Reading {
    /** The most dice that show one face. */
    LARGEST_SET,
    /** The most consecutive faces that all show. */
    LONGEST_STRAIGHT,
    /** The face that most dice show; the highest on a tie. */
    MOST_COMMON,
    /** 1 if some face shows exactly three times and another exactly twice. */
    FULL_HOUSE;

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitShape(this);
    }
  }
}
