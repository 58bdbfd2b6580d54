package rollbook.internal.exact.pool;

import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;

/** Where some of a pool's dice come from. */
public sealed interface Origin {
  /** Like dice, whose count has been checked. */
  record Rolled(Expr.Atom count, Die die) implements Origin {}

  /** Like dice that an earlier reading of the same roll has shown not to be some faces. */
  record Remaining(Expr.Atom count, Die die, Faces excluded) implements Origin {}

  /** The pool in a variable. */
  record Held(Expr.Atom pool) implements Origin {}

  /** One die, whose face is a number. */
  record Fixed(Expr.Atom face) implements Origin {}

  /** A constant pool: a full deck. */
  record Listed(Multiset dice) implements Origin {}

  /** The pool in a variable, with the sum of one roll of a die added into each of its dice. */
  record Boosted(Expr.Atom pool, Die extra) implements Origin {}

  /** Cards from the pool in a variable, which has enough. */
  record Dealt(Expr.Atom count, Expr.Atom deck) implements Origin {}

  /** Whether no chance is involved. */
  default boolean isKnown() {
    return this instanceof Held || this instanceof Fixed || this instanceof Listed;
  }

  /** The dice of a known origin. */
  default Multiset dice(long[] frame, Values values) {
    if (this instanceof Held held) {
      return values.pool(held.pool().valueIn(frame));
    }
    return this instanceof Fixed fixed
        ? Multiset.of(fixed.face().valueIn(frame), 1)
        : ((Listed) this).dice();
  }

  default void sign(Signature signature) {
    if (this instanceof Rolled rolled) {
      signature.add("roll").add(rolled.count()).add(rolled.die());
    } else if (this instanceof Remaining rest) {
      signature.add("rest").add(rest.count()).add(rest.die()).add(rest.excluded());
    } else if (this instanceof Held held) {
      signature.add("held").add(held.pool());
    } else if (this instanceof Fixed fixed) {
      signature.add("fixed").add(fixed.face());
    } else if (this instanceof Listed listed) {
      signature.add(listed.dice().toString());
    } else if (this instanceof Boosted boosted) {
      signature.add("boost").add(boosted.pool()).add(boosted.extra());
    } else if (this instanceof Dealt dealt) {
      signature.add("deal").add(dealt.count()).add(dealt.deck());
    }
  }
}
