package rollbook.internal.strategy.prepare;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.source.Span;

/**
 * The slots that say which of a deck's cards have been drawn: a count for each kind of card if
 * there are few, which is quicker to play and to read, and else one pool.
 */
public final class DrawnCards {
  private static final int FEW_KINDS = 4;

  private final Deck deck;
  private final List<Expr.Load> slots = new ArrayList<>();

  DrawnCards(Deck deck, Words words, SlotTable table) {
    this.deck = deck;
    if (!isCounted()) {
      add(table, Type.POOL, "cards");
      return;
    }
    for (Deck.Cards cards : deck.cards()) {
      add(
          table,
          Type.WHOLE,
          Words.isWord(cards.face()) ? words.text(cards.face()) : cards.face() + "s");
    }
  }

  private void add(SlotTable table, Type type, String what) {
    Expr.Load slot = table.add(type);
    table.describe(slot.slot(), what + " drawn from " + deck.name(), Shown.Style.NUMBER);
    slots.add(slot);
  }

  private boolean isCounted() {
    return deck.cards().size() <= FEW_KINDS;
  }

  public BitSet slots() {
    BitSet all = new BitSet();
    slots.forEach(slot -> all.set(slot.slot()));
    return all;
  }

  /** The steps that take note of a hand. */
  List<Stmt> adding(Expr hand, Span span) {
    List<Stmt> steps = new ArrayList<>();
    for (Expr.Load slot : slots) {
      Expr.Const face = new Expr.Const(deck.cards().get(steps.size()).face());
      Expr copies = new Expr.Measure(hand, new Reading.Count(Faces.between(face, face)), span);
      steps.add(
          new Stmt.Assign(
              slot.slot(),
              isCounted()
                  ? new Expr.Binary(BinaryOp.ADD, slot, copies, Type.WHOLE, span)
                  : new Expr.Join(List.of(slot, hand), span)));
    }
    return steps;
  }

  List<Stmt> clearing(Span span) {
    return slots.stream()
        .<Stmt>map(
            slot ->
                new Stmt.Assign(
                    slot.slot(), isCounted() ? new Expr.Const(0) : new Expr.Join(List.of(), span)))
        .toList();
  }

  /**
   * The copies of each face that are left.
   *
   * @param count gives the copies of a face in the pool with a code
   */
  public Map<Long, Long> left(long[] frame, LongBinaryOperator count) {
    Map<Long, Long> left = new TreeMap<>();
    for (Deck.Cards cards : deck.cards()) {
      long out =
          isCounted()
              ? frame[slots.get(left.size()).slot()]
              : count.applyAsLong(frame[slots.get(0).slot()], cards.face());
      left.put(cards.face(), cards.copies() - out);
    }
    return left;
  }
}
