package rollbook.internal.core;

/** A way to read one whole number from a pool. Each gives 0 for the empty pool. */
public sealed interface Reading {
  Reading SUM = new Sum(Faces.ALL);
  Reading SIZE = new Count(Faces.ALL);

  /** The total of {@link Faces#copies} over the dice. */
  record Count(Faces faces) implements Reading {}

  /** The sum of the dice that show one of the faces; never asked of word faces. */
  record Sum(Faces faces) implements Reading {}

  /** The face at a place, counted from 1, from one end; 0 when there is no such die. */
  record Rank(End end, int place) implements Reading {}

  /**
   * How many groups of equal dice, which do not overlap, show the faces. A size below 1 is a fault.
   */
  record Groups(Faces faces, Expr.Atom size) implements Reading {}

  /** Readings of how the faces fall into sets and runs. */
  enum Shape implements Reading {
    /** The most dice that show one face. */
    LARGEST_SET,
    /** The most consecutive faces that all show. */
    LONGEST_STRAIGHT,
    /** The face that most dice show; the highest on a tie. */
    MOST_COMMON,
    /** 1 if some face shows exactly three times and another exactly twice. */
    FULL_HOUSE
  }
}
