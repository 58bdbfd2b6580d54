package rollbook.internal.core;

import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.source.Span;

/** Arithmetic on the answers to questions. Its numbers may be of any size; a truth is 0 or 1. */
public sealed interface Formula {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  interface Visitor<R> {
    R visitKnown(Known known);

    R visitAnswered(Answered answered);

    R visitApplied(Applied applied);

    R visitCombined(Combined combined);

    R visitConditional(Conditional conditional);
  }

  /** A number that is known without any trial. */
  record Known(BigFraction value) implements Formula {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitKnown(this);
    }
  }

  /** The one number that answers one of the program's questions, counted from 0. */
  record Answered(int question) implements Formula {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAnswered(this);
    }
  }

  /** A function of one number. */
  record Applied(Function function, Formula operand, Span span) implements Formula {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitApplied(this);
    }
  }

  /** An operator on two numbers. */
  record Combined(BinaryOp op, Formula left, Formula right, Span span) implements Formula {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCombined(this);
    }
  }

  /** Works out only the branch that the condition picks. Also "and", "or" and "not". */
  record Conditional(Formula condition, Formula then, Formula otherwise) implements Formula {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitConditional(this);
    }
  }

  /** The functions of one number. */
  enum Function {
    NEGATE,
    ABS,
    FLOOR,
    CEIL,
    SQRT
  }
}
