package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/** An expression that reads a pool. */
public sealed interface Phrase extends Expression {
  /** What follows {@code in} or {@code of}; null for the latest roll. */
  @Nullable Expression pool();

  /** A reading that needs nothing but the pool. */
  record Read(What what, @Nullable Expression pool, Span span) implements Phrase {
    /** Each is written as its name in lower case. */
    public enum What {
      SUM,
      SIZE,
      LARGEST_SET,
      LONGEST_STRAIGHT,
      MOST_COMMON,
      DISTINCT_FACES,
      FULL_HOUSE
    }
  }

  /** {@code highest}, {@code 2nd lowest}: one die's face. */
  record Ranked(boolean highest, int place, @Nullable Expression pool, Span span)
      implements Phrase {}

  /** {@code highest 3 of P}: a pool. */
  record Best(boolean highest, Expression count, @Nullable Expression pool, Span span)
      implements Phrase {}

  /** {@code count of}, a bare plural, or the {@code each} of a scoring rule. */
  record Count(Match match, @Nullable Expression pool, Span span) implements Phrase {}

  /** {@code sum of FACES in P}. */
  record SumOf(List<Face> faces, @Nullable Expression pool, Span span) implements Phrase {}

  /**
   * Whether so many dice match.
   *
   * @param count null after no, any and all
   */
  record Has(
      Quantifier quantifier,
      @Nullable Expression count,
      Match match,
      @Nullable Expression pool,
      Span span)
      implements Phrase {}

  /** How many must match. {@code PLAIN} is a bare count, which means at least that many. */
  enum Quantifier {
    PLAIN,
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    MORE_THAN,
    FEWER_THAN,
    NO,
    ANY,
    ALL
  }

  /** {@code N of a kind}. */
  record OfAKind(Expression count, @Nullable Expression pool, Span span) implements Phrase {}

  /** {@code straight of N}. */
  record Straight(Expression length, @Nullable Expression pool, Span span) implements Phrase {}

  /**
   * A count before a name, which is dice ({@code 3 Loaded}) or a coin's side ({@code two heads}).
   */
  record Several(Expression count, Name thing, @Nullable Expression pool, Span span)
      implements Phrase {}
}
