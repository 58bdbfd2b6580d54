package rollbook.internal.core;

import java.util.List;
import rollbook.internal.source.Span;

/** A step of a trial or of a routine. */
public sealed interface Stmt {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  interface Visitor<R> {
    R visitAssign(Assign assign);

    R visitIf(If branch);

    R visitLoop(Loop loop);

    R visitBreak(Break leave);

    R visitStop(Stop stop);

    R visitDraw(Draw draw);

    R visitShuffle(Shuffle shuffle);

    R visitChoice(Choice choice);

    R visitTell(Tell tell);
  }

  /** A visitor for an evaluator, which is given only programs whose choices have been made. */
  interface PlayVisitor<R> extends Visitor<R> {
    @Override
    default R visitChoice(Choice choice) {
      throw new IllegalStateException("no strategy plays the choice at " + choice.span());
    }
  }

  /** Stores a value. */
  record Assign(int slot, Expr value) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAssign(this);
    }
  }

  /** Branches on 0 or 1. */
  record If(Expr condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIf(this);
    }
  }

  /**
   * Runs its body until something leaves it. Every loop of the language is this, with its test as
   * an {@link If} around a {@link Break} and its counter, if any, in a slot.
   */
  record Loop(List<Stmt> body, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLoop(this);
    }
  }

  /** Leaves the innermost loop. */
  record Break() implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBreak(this);
    }
  }

  /** Ends the trial or the routine; a routine's value is then in {@link Routine#resultSlot}. */
  record Stop() implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitStop(this);
    }
  }

  /**
   * Takes cards out of one of {@link Program#decks} and stores them as a pool. A negative count, or
   * more than remain, is a fault. Only a trial draws, never a routine.
   */
  record Draw(int slot, int deck, Expr count, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDraw(this);
    }
  }

  /** Puts every card back. */
  record Shuffle(int deck) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitShuffle(this);
    }
  }

  /**
   * Stores the option that a player picks. The evaluators never meet one: the strategy that is
   * found takes its place first.
   *
   * @param opponent whether the player is against the aim
   */
  record Choice(int slot, Options options, boolean opponent, Span span) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitChoice(this);
    }
  }

  /**
   * A line of narration, in which each {@code %s} stands for a value that rolls nothing and each
   * {@code %%} for a percent sign. Only programs that are lowered to narrate one trial have these.
   */
  record Tell(Span span, String format, List<Shown> values) implements Stmt {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTell(this);
    }
  }
}
