package rollbook.internal.core;

import java.util.List;
import rollbook.internal.source.Span;

/**
 * A line whose answer is not worked out from trials, but from other answers or from the strategy.
 */
public sealed interface Derivation {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  interface Visitor<R> {
    R visitCalculation(Calculation calculation);

    R visitSearch(Search search);

    R visitBestChoices(BestChoices bestChoices);

    R visitExplanation(Explanation explanation);
  }

  String label();

  Span span();

  /** A formula on the answers to its own questions, each of which has one number. */
  record Calculation(String label, Formula formula, List<Question> questions, Span span)
      implements Derivation {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCalculation(this);
    }
  }

  /**
   * A search of an input's range.
   *
   * @param input as it was declared
   * @param measure a truth for the least or greatest value, and else a number
   */
  record Search(String label, String input, Goal goal, Calculation measure, Span span)
      implements Derivation {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSearch(this);
    }
  }

  /** The strategy, for a person to use. */
  record BestChoices(String label, Span span) implements Derivation {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBestChoices(this);
    }
  }

  /** A sample space, a tree or lines of working. */
  record Explanation(WorkingQuestion question) implements Derivation {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitExplanation(this);
    }

    @Override
    public String label() {
      return question.label();
    }

    @Override
    public Span span() {
      return question.span();
    }
  }

  /** What a search looks for. */
  enum Goal {
    /** The least value at which the measure holds. */
    LEAST,
    GREATEST,
    /** The value at which the measure is highest. */
    HIGHEST,
    LOWEST
  }
}
