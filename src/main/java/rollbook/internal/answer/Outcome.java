package rollbook.internal.answer;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a row of a table stands for. Outcomes of one kind have the order of the rows. */
public sealed interface Outcome extends Comparable<Outcome> {
  /** The outcome as plain text: 7, 7/2, miss, true, or "1, 4". */
  String text();

  /** One outcome for each column of its table. */
  default List<Outcome> parts() {
    return List.of(this);
  }

  <R> R accept(Visitor<R> visitor);

  /** Handles every kind of outcome. */
  interface Visitor<R> {
    R numeric(Numeric number);

    R word(Word word);

    R truth(Truth truth);

    R joint(Joint joint);

    R hand(Hand hand);
  }

  /**
   * A number in lowest terms with a positive denominator.
   *
   * @param large the number, just when one of its parts does not fit a long; those are then 0
   */
  record Numeric(long numerator, long denominator, @Nullable Fraction large) implements Outcome {
    public Numeric(long numerator, long denominator) {
      this(numerator, denominator, null);
    }

    /** For parts of any size, which share no prime. */
    public static Numeric of(BigInteger numerator, BigInteger denominator) {
      return numerator.bitLength() < Long.SIZE && denominator.bitLength() < Long.SIZE
          ? new Numeric(numerator.longValue(), denominator.longValue())
          : new Numeric(0, 0, Fraction.of(numerator, denominator, BigInteger.ONE));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.numeric(this);
    }

    public Fraction toFraction() {
      return large != null ? large : Fraction.of(numerator, denominator);
    }

    public double toDouble() {
      return large != null ? large.toDouble() : (double) numerator / denominator;
    }

    @Override
    public String text() {
      if (large != null) {
        return large.toString();
      }
      return denominator == 1 ? Long.toString(numerator) : numerator + "/" + denominator;
    }

    @Override
    public int compareTo(Outcome outcome) {
      // In a hand, bare numbers come before faces with words.
      if (!(outcome instanceof Numeric other)) {
        return -1;
      }
      return large == null && denominator == other.denominator
          ? Long.compare(numerator, other.numerator)
          : toFraction().compareTo(other.toFraction());
    }
  }

  /** A word. */
  record Word(String text) implements Outcome {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.word(this);
    }

    @Override
    public int compareTo(Outcome other) {
      return other instanceof Numeric ? 1 : text.compareTo(other.text());
    }
  }

  /** True or false. */
  record Truth(boolean value) implements Outcome {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.truth(this);
    }

    @Override
    public String text() {
      return Boolean.toString(value);
    }

    @Override
    public int compareTo(Outcome other) {
      return Boolean.compare(value, ((Truth) other).value);
    }
  }

  /** One outcome for each column of a joint table. */
  record Joint(List<Outcome> parts) implements Outcome {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.joint(this);
    }

    @Override
    public String text() {
      return parts.stream().map(Outcome::text).collect(Collectors.joining(", "));
    }

    @Override
    public int compareTo(Outcome other) {
      return compare(parts, ((Joint) other).parts);
    }
  }

  /** The faces of a pool, which it puts in ascending order. */
  record Hand(List<Outcome> faces) implements Outcome {
    public Hand {
      faces = faces.stream().sorted().toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.hand(this);
    }

    @Override
    public String text() {
      return faces.isEmpty() ? "none" : new Joint(faces).text();
    }

    @Override
    public int compareTo(Outcome other) {
      return compare(faces, ((Hand) other).faces);
    }
  }

  private static int compare(List<Outcome> left, List<Outcome> right) {
    for (int at = 0; at < Math.min(left.size(), right.size()); at++) {
      int order = left.get(at).compareTo(right.get(at));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }
}
