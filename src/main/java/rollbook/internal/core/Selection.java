package rollbook.internal.core;

import rollbook.internal.source.Span;

/** Which dice of a pool are rolled again. */
public sealed interface Selection {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  interface Visitor<R> {
    R visitShowing(Showing showing);

    R visitRanked(Ranked ranked);

    R visitSingles(Singles singles);
  }

  /** The selected dice of the pool, as an expression that reads the pool once. */
  Expr.Pool of(Expr pool, Span span);

  /** The selection of just the other dice. */
  Selection others();

  /** The dice that show one of the faces. */
  record Showing(Faces faces) implements Selection {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitShowing(this);
    }

    @Override
    public Expr.Pool of(Expr pool, Span span) {
      return new Expr.Filter(pool, faces);
    }

    @Override
    public Selection others() {
      return new Showing(faces.negate());
    }
  }

  /** The dice that {@link Expr.Keep} leaves. */
  record Ranked(End end, Expr.Atom count, boolean drop) implements Selection {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRanked(this);
    }

    @Override
    public Expr.Pool of(Expr pool, Span span) {
      return new Expr.Keep(pool, end, count, drop, span);
    }

    @Override
    public Selection others() {
      return new Ranked(end, count, !drop);
    }
  }

  /** The dice that {@link Expr.Singles} leaves. */
  record Singles(boolean drop) implements Selection {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSingles(this);
    }

    @Override
    public Expr.Pool of(Expr pool, Span span) {
      return new Expr.Singles(pool, drop);
    }

    @Override
    public Selection others() {
      return new Singles(!drop);
    }
  }
}
