package rollbook.internal.syntax;

import java.util.List;
import java.util.stream.Stream;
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

  /** The faces in it that are not made of others. */
  default Stream<Face> leaves() {
    return this instanceof Combined all
        ? all.faces().stream().flatMap(Face::leaves)
        : Stream.of(this);
  }

  <R> R accept(Visitor<R> visitor);

  /** Has a method for each form. */
  interface Visitor<R> {
    R visitSingle(Single node);

    R visitRange(Range node);

    R visitParity(Parity node);

    R visitBare(Bare node);

    R visitProperty(Property node);

    R visitCombined(Combined node);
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

  /** A kind of number; {@code of} is null for those that name no other number. */
  record Property(Kind kind, @Nullable Expression of, Span span) implements Face {
    /** Which kind, with the words that say it. */
    public enum Kind {
      ABOVE("more than "),
      BELOW("less than "),
      MULTIPLE("a multiple of "),
      FACTOR("a factor of "),
      PRIME("a prime number"),
      SQUARE("a square number"),
      CUBE("a cube number");

      private final String words;

      Kind(String words) {
        this.words = words;
      }

      public String words() {
        return words;
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitProperty(this);
    }
  }

  /** What fits all, any or none of some faces. A die counts once, however many of them it shows. */
  record Combined(Logic logic, List<Face> faces, Span span) implements Face {
    /** How many of the faces must fit. */
    public enum Logic {
      ALL,
      ANY,
      NONE
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCombined(this);
    }
  }
}
