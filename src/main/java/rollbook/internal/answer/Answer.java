package rollbook.internal.answer;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer to one question. An evaluator fills in its own side, and leaves the other null. */
public sealed interface Answer {
  String label();

  <R> R accept(Visitor<R> visitor);

  /** Enough of its computed figures to tell whether it is approximate. */
  default List<Exact> computed() {
    return List.of();
  }

  /** Handles every kind of answer. */
  interface Visitor<R> {
    R figure(Figure figure);

    R table(Table table);

    R samples(Samples samples);

    R comparison(Comparison comparison);

    R ways(Ways ways);

    R strategy(Strategy strategy);

    R worked(Worked worked);

    R unanswered(Unanswered unanswered);
  }

  /** The kinds of figure. */
  enum Kind {
    CHANCE,
    TIMES,
    MEAN,
    VARIANCE,
    DEVIATION,
    MEDIAN,
    PERCENTILE,
    MODE,
    /** Arithmetic on other answers. */
    NUMBER,
    /** The value of an input that a search found. Its caveat has the figures around it. */
    SEARCH
  }

  /**
   * One number.
   *
   * @param caveat a sentence that must be shown with the figure or in its place, such as that the
   *     mean does not settle or that no trial met the condition
   */
  record Figure(
      Kind kind,
      String label,
      @Nullable Exact exact,
      @Nullable Estimate simulated,
      @Nullable String caveat)
      implements Answer {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.figure(this);
    }

    @Override
    public List<Exact> computed() {
      return exact == null ? List.of() : List.of(exact);
    }
  }

  /**
   * A distribution, with its rows in the order of their outcomes. When both sides ran, each row has
   * both.
   *
   * @param mean null unless the table has one column, of numbers; likewise the deviation
   */
  record Table(
      String label,
      List<String> columns,
      List<Row> rows,
      @Nullable Figure mean,
      @Nullable Figure deviation)
      implements Answer {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.table(this);
    }

    @Override
    public List<Exact> computed() {
      return Stream.of(
              rows.isEmpty() ? null : rows.get(0).exact(), mean == null ? null : mean.exact())
          .filter(Objects::nonNull)
          .toList();
    }
  }

  /** An outcome and its share. */
  record Row(Outcome outcome, @Nullable Exact exact, @Nullable Estimate simulated) {}

  /** The first simulated trials; none when nothing was simulated. */
  record Samples(String label, List<String> columns, List<Outcome> samples) implements Answer {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.samples(this);
    }
  }

  /** How the first of two chances stands to the second. */
  enum Verdict {
    MORE,
    LESS,
    EQUAL,
    UNDECIDED
  }

  /** Which of two conditions is likelier; {@code first} and {@code second} name them. */
  record Comparison(
      String label,
      String first,
      String second,
      @Nullable Proof exact,
      @Nullable Evidence simulated)
      implements Answer {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.comparison(this);
    }

    @Override
    public List<Exact> computed() {
      return exact == null ? List.of() : List.of(exact.first(), exact.second());
    }

    /** The two chances that are compared. */
    public List<Figure> sides() {
      return List.of(
          new Figure(
              Kind.CHANCE,
              first,
              exact == null ? null : exact.first(),
              simulated == null ? null : simulated.first(),
              null),
          new Figure(
              Kind.CHANCE,
              second,
              exact == null ? null : exact.second(),
              simulated == null ? null : simulated.second(),
              null));
    }
  }

  /**
   * A verdict from two computed chances; undecided if they are approximate and too close to tell.
   */
  record Proof(Verdict verdict, Exact first, Exact second) {}

  /**
   * A verdict from a simulation that chose its own length.
   *
   * @param difference first minus second, with the confidence sequence's bounds when it stopped
   * @param within how close counts as equal
   */
  record Evidence(
      Verdict verdict,
      long trials,
      Estimate first,
      Estimate second,
      Estimate difference,
      Fraction within) {}

  /**
   * The combinations of one roll that meet a condition.
   *
   * @param rolls all the orderings that the roll has
   * @param listed the first combinations; fewer than all when there are many
   */
  record Ways(
      String label,
      BigInteger combinations,
      BigInteger orderings,
      BigInteger rolls,
      List<Combination> listed)
      implements Answer {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.ways(this);
    }
  }

  /** Faces in ascending order, and the number of orders in which they can fall. */
  record Combination(List<Outcome> faces, BigInteger orderings) {}

  /** The best play, choice by choice. */
  record Strategy(String label, List<ChoiceTable> choices) implements Answer {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.strategy(this);
    }
  }

  /** A question that the side which ran cannot answer, such as "times" with no simulation. */
  record Unanswered(String kind, String label, String reason) implements Answer {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.unanswered(this);
    }
  }

  /**
   * A sample space, a tree or lines of working.
   *
   * @param result the chance or the mean that it leads to, if it leads to one
   */
  record Worked(String label, Working working, @Nullable Figure result) implements Answer {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.worked(this);
    }
  }
}
