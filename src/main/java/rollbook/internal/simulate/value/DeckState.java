package rollbook.internal.simulate.value;

import java.math.BigInteger;
import java.util.Arrays;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Fault;
import rollbook.internal.simulate.random.Generator;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** The cards that are left of one deck. */
public final class DeckState {
  /** Up to this many cards are laid out one by one; a larger deck is a count for each face. */
  private static final int MOST_LAID_OUT = 1 << 20;

  private final Deck deck;
  private final long total;
  private final boolean laidOut;

  /** Each card, with those that are left first; or else the copies that are left of each face. */
  private final long[] cards;

  private long left;

  public DeckState(Deck deck) {
    this.deck = deck;
    this.total = deck.cards().stream().mapToLong(Deck.Cards::copies).sum();
    this.laidOut = total <= MOST_LAID_OUT;
    this.cards = new long[laidOut ? (int) total : deck.cards().size()];
    restore();
  }

  public Deck deck() {
    return deck;
  }

  /** Puts every card back in its first order, so that earlier draws have no bearing on later. */
  public void restore() {
    int at = 0;
    for (Deck.Cards face : deck.cards()) {
      if (laidOut) {
        Arrays.fill(cards, at, at + (int) face.copies(), face.face());
        at += (int) face.copies();
      } else {
        cards[at++] = face.copies();
      }
    }
    left = total;
  }

  public void shuffle() {
    if (!laidOut && left < total) {
      restore();
    }
    left = total;
  }

  /** Gives back a number of cards to draw, unless that is a fault. */
  public int checked(long count, Span span, Limits limits) {
    if (count > left) {
      throw Fault.emptyDeck(span, deck, count, left);
    }
    Fault.checkCount(count, span, limits);
    return (int) count;
  }

  /** Draws cards into a list. */
  public void deal(int count, Generator random, ListedPool into) {
    if (laidOut) {
      random.deal(cards, (int) left, count);
      left -= count;
      into.addAll(cards, (int) left, count);
    }
    for (int i = 0; i < count && !laidOut; i++) {
      into.add(dealOne(random));
    }
  }

  /** Draws cards as a packed pool. */
  public long deal(int count, Generator random, Packing packing) {
    if (laidOut) {
      random.deal(cards, (int) left, count);
      left -= count;
    }
    long pool = 0;
    for (int i = 0; i < count; i++) {
      pool = packing.join(pool, packing.code(laidOut ? cards[(int) left + i] : dealOne(random)));
    }
    return pool;
  }

  private long dealOne(Generator random) {
    long place =
        left <= Integer.MAX_VALUE
            ? random.below((int) left)
            : random.below(BigInteger.valueOf(left)).longValue();
    int face = 0;
    while (place >= cards[face]) {
      place -= cards[face++];
    }
    cards[face]--;
    left--;
    return deck.cards().get(face).face();
  }

  /** Draws a card with the given face, and says whether there was one. */
  public boolean take(long face) {
    for (int at = 0; at < (laidOut ? left : cards.length); at++) {
      if (laidOut && cards[at] == face) {
        cards[at] = cards[(int) --left];
        cards[(int) left] = face;
        return true;
      } else if (!laidOut && cards[at] > 0 && deck.cards().get(at).face() == face) {
        cards[at]--;
        left--;
        return true;
      }
    }
    return false;
  }
}
