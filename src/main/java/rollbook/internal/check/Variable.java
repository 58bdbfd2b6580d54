package rollbook.internal.check;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;

/**
 * A name that a trial or a definition sets, with what all passes over the text have learnt of it.
 */
final class Variable {
  final String name;
  final int slot;

  /** Whether it is the unnamed roll or a definition's result, which no text can name. */
  final boolean hidden;

  /** Covers every value that it is ever given. */
  Kind kind = Kind.UNKNOWN;

  /** Whether the first value that it was given had words. */
  boolean wordy;

  /** Whether something reads its dice, and not just their sum. */
  boolean facesRead;

  /** Holds its dice while it is the roll, if it is otherwise a number; -1 until that is needed. */
  int diceSlot = -1;

  boolean read;
  @Nullable Span firstSet;

  Variable(String name, int slot, boolean hidden) {
    this.name = name;
    this.slot = slot;
    this.hidden = hidden;
  }

  Type type() {
    return kind.isPool() && !facesRead ? Type.WHOLE : kind.type();
  }

  Expr.Load load() {
    return new Expr.Load(slot, type());
  }
}
