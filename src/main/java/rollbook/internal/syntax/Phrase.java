package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/** An expression that reads a pool. */
public sealed interface Phrase extends Expression {
  /** What follows {@code in} or {@code of}; null for the latest roll. */
  @Nullable Expression pool();

  @Override
  default <R> R accept(Expression.Visitor<R> visitor) {
    return visitor.visitPhrase(this);
  }

  <R> R acceptPhrase(Phrase.Visitor<R> visitor);

  /** Has a method for each phrase. */
  interface Visitor<R> {
    R visitRead(Read node);

    R visitRanked(Ranked node);

    R visitBest(Best node);

    R visitCount(Count node);

    R visitSumOf(SumOf node);

    R visitHas(Has node);

    R visitOfAKind(OfAKind node);

    R visitStraight(Straight node);

    R visitSeveral(Several node);
  }

  /** A reading that needs nothing but the pool. */
  record Read(What what, @Nullable Expression pool, Span span) implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitRead(this);
    }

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
      implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitRanked(this);
    }
  }

  /** {@code highest 3 of P}: a pool. */
  record Best(boolean highest, Expression count, @Nullable Expression pool, Span span)
      implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitBest(this);
    }
  }

  /** {@code count of}, a bare plural, or the {@code each} of a scoring rule. */
  record Count(Match match, @Nullable Expression pool, Span span) implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitCount(this);
    }
  }

  /** {@code sum of FACES in P}. */
  record SumOf(List<Face> faces, @Nullable Expression pool, Span span) implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitSumOf(this);
    }
  }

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
      implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitHas(this);
    }
  }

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
  record OfAKind(Expression count, @Nullable Expression pool, Span span) implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitOfAKind(this);
    }
  }

  /** {@code straight of N}. */
  record Straight(Expression length, @Nullable Expression pool, Span span) implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitStraight(this);
    }
  }

  /**
   * A count before a name, which is dice ({@code 3 Loaded}) or a coin's side ({@code two heads}).
   */
  record Several(Expression count, Name thing, @Nullable Expression pool, Span span)
      implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitSeveral(this);
    }
  }
}
