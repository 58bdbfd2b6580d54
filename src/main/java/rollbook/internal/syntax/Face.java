package rollbook.internal.syntax;

import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/** One item in a list of faces. */
public sealed interface Face {
  Span span();

  /** The word in quotes that it is, if it is one. */
  default @Nullable String word() {
    return this instanceof Single single && single.value() instanceof Expression.Word word
        ? word.text()
        : null;
  }

  <R> R accept(Visitor<R> visitor);

  /** Has a method for each form. */
  interface Visitor<R> {
    R visitSingle(Single node);

    R visitRange(Range node);

    R visitParity(Parity node);

    R visitBare(Bare node);
  }

  /** A literal number, a word, or anything in brackets. */
  record Single(Expression value, Span span) implements Face {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSingle(this);
    }
  }

  /** Both ends are included; a null end is open. */
  record Range(@Nullable Expression low, @Nullable Expression high, Span span) implements Face {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRange(this);
    }
  }

  /** Even or odd. */
  record Parity(boolean even, Span span) implements Face {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitParity(this);
    }
  }

  /**
   * A name without brackets, or a side of a coin.
   *
   * @param nameAllowed whether it stands where a bare name may
   */
  record Bare(Expression.Name name, boolean nameAllowed, Span span) implements Face {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBare(this);
    }
  }
}
