package rollbook.internal.strategy.graph;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Span;

/** A place in the rules where play branches: a roll, a draw or a choice. */
final class Junction implements StepCode {
  final int number;

  /** The slots whose values tell its states apart. */
  final int[] state;

  /** The slots that each branch sets. */
  final int[] sets;

  final Function<long[], Branches> branches;
  final StepCode next;
  final Stmt.@Nullable Choice choice;

  /** The innermost loop of the rules that it is in, or else the aim. */
  final Span loop;

  Junction(
      int number,
      int[] state,
      int[] sets,
      Function<long[], Branches> branches,
      StepCode next,
      Stmt.@Nullable Choice choice,
      Span loop) {
    this.number = number;
    this.state = state;
    this.sets = sets;
    this.branches = branches;
    this.next = next;
    this.choice = choice;
    this.loop = loop;
  }

  @Override
  public StepCode run(long[] frame) {
    return this;
  }
}
