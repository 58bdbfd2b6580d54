package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression.Name;

/** An expression that reads a pool. */
public sealed interface Phrase extends Expression {
  /** What follows {@code in} or {@code of}; null for the latest roll. */
  @Nullable Expression pool();

  /** Whether it is true or false, whatever the names in it mean. */
  default boolean isTest() {
    return false;
  }

  @Override
  default <R> R accept(Expression.Visitor<R> visitor) {
    return visitor.visitPhrase(this);
  }

  <R> R acceptPhrase(Phrase.Visitor<R> visitor);

  /** Has a method for each phrase. */
  interface Visitor<R> {
    R visitRead(Read node);

    R visitRanked(Ranked node);

    R visitPlaced(Placed node);

    R visitPairedOff(PairedOff node);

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
    public boolean isTest() {
      return what == What.FULL_HOUSE;
    }

    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitRead(this);
    }

    /** Which reading, with the words that ask for it. */
    public enum What {
      SUM("sum"),
      SIZE("size"),
      RANGE("range"),
      PRODUCT("product"),
      LARGEST_SET("largest set"),
      LONGEST_STRAIGHT("longest straight"),
      MOST_COMMON("most common"),
      DISTINCT_FACES("distinct faces"),
      SET_SIZES("set sizes"),
      FACES("faces"),
      FULL_HOUSE("full house");

      private final String words;

      What(String words) {
        this.words = words;
      }

      public String words() {
        return words;
      }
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

  /** {@code (i)th highest}: the face at a place that is worked out. */
  record Placed(boolean highest, Expression place, @Nullable Expression pool, Span span)
      implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitPlaced(this);
    }
  }

  /** {@code wins of A against B}: both are sorted, and paired off from the highest. */
  record PairedOff(Contest counted, Expression pool, Expression other, Span span)
      implements Phrase {
    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitPairedOff(this);
    }

    /** Which pairs are counted. */
    public enum Contest {
      WINS("wins", Operator.MORE),
      TIES("ties", Operator.EQUAL),
      LOSSES("losses", Operator.LESS);

      private final String word;
      private final Operator comparison;

      Contest(String word, Operator comparison) {
        this.word = word;
        this.comparison = comparison;
      }

      public String word() {
        return word;
      }

      /** How the first pool's die compares with the other's. */
      public Operator comparison() {
        return comparison;
      }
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
    public boolean isTest() {
      return true;
    }

    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitHas(this);
    }
  }

  /** How many must match. {@code PLAIN} is a bare count, which means at least that many. */
  enum Quantifier {
    PLAIN("at least", Operator.AT_LEAST),
    AT_LEAST("at least", Operator.AT_LEAST),
    AT_MOST("at most", Operator.AT_MOST),
    EXACTLY("exactly", Operator.EQUAL),
    MORE_THAN("more than", Operator.MORE),
    FEWER_THAN("fewer than", Operator.LESS),
    NO("no", Operator.EQUAL),
    ANY("any", Operator.AT_LEAST),
    ALL("all", Operator.AT_LEAST);

    private final String words;
    private final Operator comparison;

    Quantifier(String words, Operator comparison) {
      this.words = words;
      this.comparison = comparison;
    }

    public String words() {
      return words;
    }

    /** How the number that match is compared with the count, with 0, with 1, or with the size. */
    public Operator comparison() {
      return comparison;
    }
  }

  /** {@code N of a kind}. */
  record OfAKind(Expression count, @Nullable Expression pool, Span span) implements Phrase {
    @Override
    public boolean isTest() {
      return true;
    }

    @Override
    public <R> R acceptPhrase(Phrase.Visitor<R> visitor) {
      return visitor.visitOfAKind(this);
    }
  }

  /** {@code straight of N}. */
  record Straight(Expression length, @Nullable Expression pool, Span span) implements Phrase {
    @Override
    public boolean isTest() {
      return true;
    }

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
