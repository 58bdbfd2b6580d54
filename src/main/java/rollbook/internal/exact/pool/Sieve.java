package rollbook.internal.exact.pool;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;

/**
 * One stage of a multiset expression: it turns the dice that reach it into other dice. The parts
 * that its operator does not name are neutral.
 *
 * @param other the stages that make the second pool of a binary operator, from a source
 */
public record Sieve(
    Op op, Faces faces, End end, Expr.Atom count, List<Sieve> other, int from, int to) {
  private static final Expr.Atom ZERO = new Expr.Const(0);

  /** What a sieve gives. */
  public enum Op {
    /** A source, which stands first: the dice of the origins from {@code from} up to {@code to}. */
    ORIGINS,
    /** A source, which stands first: the pool in the variable {@code count}. */
    VARIABLE,
    /** The dice that show one of the faces. */
    ONLY,
    /** That count of dice at the end. */
    KEEP,
    DROP,
    /** One die of each face, or up to the count if that is a larger constant. */
    DISTINCT,
    SINGLES,
    /** The dice that are not singles. */
    MATCHED,
    SET_SIZES,
    /** Takes the dice as sizes of sets, and gives those sets on the faces, the largest lowest. */
    SPREAD,
    JOIN,
    WITHOUT,
    /** A die, which may only be counted, for each pair that is won when both are paired off. */
    WINS,
    TIES,
    LOSSES
  }

  public static Sieve of(Op op) {
    return of(op, List.of());
  }

  public static Sieve of(Op op, List<Sieve> other) {
    return new Sieve(op, Faces.ALL, End.HIGHEST, ZERO, other, 0, 0);
  }

  public static Sieve only(Faces faces) {
    return new Sieve(Op.ONLY, faces, End.HIGHEST, ZERO, List.of(), 0, 0);
  }

  public static Sieve keep(End end, Expr.Atom count, boolean drop) {
    return new Sieve(drop ? Op.DROP : Op.KEEP, Faces.ALL, end, count, List.of(), 0, 0);
  }

  public static Sieve atMostOfEach(long dice) {
    return new Sieve(Op.DISTINCT, Faces.ALL, End.HIGHEST, new Expr.Const(dice), List.of(), 0, 0);
  }

  public static Sieve origins(int from, int to) {
    return new Sieve(Op.ORIGINS, Faces.ALL, End.HIGHEST, ZERO, List.of(), from, to);
  }

  /** A binary operator whose second pool is in a variable. */
  public static Sieve with(Op op, Expr.Atom pool) {
    return of(op, List.of(new Sieve(Op.VARIABLE, Faces.ALL, End.HIGHEST, pool, List.of(), 0, 0)));
  }

  public boolean isRanked() {
    return op == Op.KEEP || op == Op.DROP;
  }

  boolean pairsOff() {
    return op == Op.WINS || op == Op.TIES || op == Op.LOSSES;
  }

  /** The end at which the dice that a ranked sieve lets through lie. */
  End keptEnd() {
    return (op == Op.DROP) == (end == End.LOWEST) ? End.HIGHEST : End.LOWEST;
  }

  /** The sieves, each followed by all those that make its second pool. */
  public static List<Sieve> withNested(List<Sieve> sieves) {
    List<Sieve> all = new ArrayList<>();
    for (Sieve sieve : sieves) {
      all.add(sieve);
      all.addAll(withNested(sieve.other));
    }
    return all;
  }

  /** What comes of known dice. A source's dice are given as the second pool. */
  Multiset apply(Multiset dice, Multiset second, long[] frame) {
    return switch (op) {
      case ORIGINS, VARIABLE -> second;
      case KEEP, DROP -> dice.keep(end, count.valueIn(frame), op == Op.DROP);
      case ONLY -> dice.only(faces, frame);
      case DISTINCT, SINGLES, MATCHED -> dice.thinned(this);
      case SET_SIZES -> dice.setSizes();
      case SPREAD -> Symmetry.spread(dice, faces);
      case JOIN -> dice.plus(second);
      case WITHOUT -> dice.minus(second);
      case WINS, TIES, LOSSES -> Multiset.of(0, dice.pairOff(second, this));
    };
  }

  /** What a sieve that looks only at how many dice show a face leaves of them. */
  long thin(long dice) {
    return op == Op.DISTINCT
        ? Math.min(Math.max(1, ((Expr.Const) count).value()), dice)
        : (dice == 1) == (op == Op.SINGLES) ? dice : 0;
  }

  /**
   * The pairs that it counts among those completed on one face, going down.
   *
   * @param lead how many more dice the first pool has above this face than the second
   */
  long pairs(long lead, long mine, long theirs) {
    long wins = Math.min(Math.max(lead, 0), theirs);
    long losses = Math.min(Math.max(-lead, 0), mine);
    return op == Op.WINS ? wins : op == Op.LOSSES ? losses : Math.min(mine - losses, theirs - wins);
  }
}
