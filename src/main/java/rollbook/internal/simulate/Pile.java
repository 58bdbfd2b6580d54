package rollbook.internal.simulate;

import java.util.Arrays;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** The cards that are left of one deck. */
final class Pile {
  /** Up to this many cards are laid out one by one; a larger deck is a count for each face. */
  private static final int MOST_LAID_OUT = 1 << 20;

  private final Deck deck;
  private final long total;
  private final boolean laidOut;

  /** Each card, with those that are left first; or else the copies that are left of each face. */
  private final long[] cards;

  private long left;

  Pile(Deck deck) {
    this.deck = deck;
    long count = 0;
    for (Deck.Cards face : deck.cards()) {
      count += face.copies();
    }
    this.total = count;
    this.laidOut = count <= MOST_LAID_OUT;
    this.cards = new long[laidOut ? (int) count : deck.cards().size()];
    restore();
  }

  Deck deck() {
    return deck;
  }

  /** Puts every card back in its first order, so that earlier draws have no bearing on later. */
  void restore() {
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

  void shuffle() {
    if (!laidOut && left < total) {
      restore();
    }
    left = total;
  }

  /** Throws unless that many cards can be drawn. */
  void check(long count, Span span, Limits limits) {
    if (count > left) {
      throw Fault.emptyDeck(span, deck, count, left);
    }
    Fault.checkCount(count, span, limits);
  }

  long draw(Generator generator) {
    long place = generator.below(left);
    if (laidOut) {
      return takeAt((int) place);
    }
    int face = 0;
    while (place >= cards[face]) {
      place -= cards[face++];
    }
    return takeAt(face);
  }

  /** Draws a card with the given face, and says whether there was one. */
  boolean take(long face) {
    for (int at = 0; at < (laidOut ? left : cards.length); at++) {
      if (laidOut ? cards[at] == face : cards[at] > 0 && deck.cards().get(at).face() == face) {
        takeAt(at);
        return true;
      }
    }
    return false;
  }

  private long takeAt(int at) {
    left--;
    if (!laidOut) {
      cards[at]--;
      return deck.cards().get(at).face();
    }
    long card = cards[at];
    cards[at] = cards[(int) left];
    cards[(int) left] = card;
    return card;
  }
}
