package rollbook.internal.core;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kind of die. A roll gives one face, except that {@link Exploding} may give several. */
public sealed interface Die {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  interface Visitor<R> {
    R visitNumbered(Numbered numbered);

    R visitComputed(Computed computed);

    R visitCustom(Custom custom);

    R visitClamped(Clamped clamped);

    R visitRerolled(Rerolled rerolled);

    R visitExploding(Exploding exploding);
  }

  /** Equally likely faces, counted up from the lowest: d6, dF, a range, or one fixed face. */
  record Numbered(long lowest, Expr.Atom sides) implements Die {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitNumbered(this);
    }
  }

  /** Its face is a whole expression, evaluated anew in the current frame for each die. */
  record Computed(Expr face) implements Die {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitComputed(this);
    }
  }

  /**
   * A die of the user's own, or a coin: picks a side by weight, then rolls that side's die, which
   * is numbered with constant sides, or computed without reading the frame.
   */
  record Custom(String name, List<Side> sides) implements Die {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCustom(this);
    }
  }

  /** A share of a custom die. The weight is positive, and is that of the whole share. */
  record Side(Die die, BigInteger weight) {}

  /** Counts a face outside the bounds as the nearer bound. */
  record Clamped(Die die, long least, long most) implements Die {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitClamped(this);
    }
  }

  /** Rolls again on one of the faces: once, or until it shows none of them. */
  record Rerolled(Die die, Faces faces, boolean once) implements Die {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRerolled(this);
    }
  }

  /**
   * Rolls another die on one of the faces, and so on for that one. It is always the outermost die.
   *
   * @param compound whether the extra dice add into the first, rather than join the pool
   * @param limit the most extra dice for each starting die (none if 0 or less); null for no limit
   * @param penetrating whether each extra die counts one less than it shows; what it shows still
   *     decides whether it explodes
   */
  record Exploding(
      Die die, Faces faces, boolean compound, Expr.@Nullable Atom limit, boolean penetrating)
      implements Die {
    public Exploding(Die die, Faces faces, boolean compound, Expr.@Nullable Atom limit) {
      this(die, faces, compound, limit, false);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitExploding(this);
    }
  }
}
