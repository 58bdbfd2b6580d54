package rollbook.internal.core;

import java.util.List;
import rollbook.internal.source.Span;

/** A step of a trial or of a routine. */
public sealed interface Stmt {
  /** Stores a value. */
  record Assign(int slot, Expr value) implements Stmt {}

  /** Branches on 0 or 1. */
  record If(Expr condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {}

  /**
   * Runs its body until something leaves it. Every loop of the language is this, with its test as
   * an {@link If} around a {@link Break} and its counter, if any, in a slot.
   */
  record Loop(List<Stmt> body, Span span) implements Stmt {}

  /** Leaves the innermost loop. */
  record Break() implements Stmt {}

  /** Ends the trial or the routine; a routine's value is then in {@link Routine#resultSlot}. */
  record Stop() implements Stmt {}

  /**
   * Takes cards out of one of {@link Program#decks} and stores them as a pool. A negative count, or
   * more than remain, is a fault. Only a trial draws, never a routine.
   */
  record Draw(int slot, int deck, Expr count, Span span) implements Stmt {}

  /** Puts every card back. */
  record Shuffle(int deck) implements Stmt {}

  /**
   * A line of narration, in which each {@code %s} stands for a value that rolls nothing and each
   * {@code %%} for a percent sign. Only programs that are lowered to narrate one trial have these.
   */
  record Tell(Span span, String format, List<Shown> values) implements Stmt {}
}
