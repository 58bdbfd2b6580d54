package rollbook.internal.core;

import java.util.List;

/** What a {@link Stmt.Choice} picks among, in the order that settles ties. */
public sealed interface Options {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  interface Visitor<R> {
    R visitBetween(Between between);

    R visitListed(Listed listed);

    R visitSubsets(Subsets subsets);
  }

  /** The whole numbers from one to another, both included. */
  record Between(Expr low, Expr high) implements Options {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBetween(this);
    }
  }

  /** The values of some numbers, truths or words, each of which is evaluated before the choice. */
  record Listed(List<Expr> values) implements Options {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitListed(this);
    }
  }

  /** Any of a pool's dice, or none: the fewest dice first, and then the lowest. */
  record Subsets(Expr pool) implements Options {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSubsets(this);
    }
  }
}
