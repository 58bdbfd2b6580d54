package rollbook.internal.exact.pool;

import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;

/** A way to take some of a pool's dice. */
public sealed interface Sieve {
  /** The dice that show one of the faces. */
  record Only(Faces faces) implements Sieve {}

  /** The dice at one end, or with {@code drop} the others. */
  record Keep(End end, Expr.Atom count, boolean drop) implements Sieve {}

  /** One die for each face. */
  record Distinct() implements Sieve {}

  /** Less one die for each equal die of the pool in a variable. */
  record Without(Expr.Atom other) implements Sieve {}
}
