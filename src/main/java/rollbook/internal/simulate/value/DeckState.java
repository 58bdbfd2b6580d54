package rollbook.internal.simulate.value;

import java.math.BigInteger;
import java.util.Arrays;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Fault;
import rollbook.internal.simulate.random.Generator;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** The cards that are left of one deck. A card is the index of its face among the deck's. */
public final class DeckState {
  /** Up to this many cards are laid out one by one; a larger deck is a count for each face. */
  private static final int MOST_LAID_OUT = 1 << 20;

  /** A word of so many bits deals a few cards of a small deck, and is seldom rejected. */
  private static final int BITS = 57;

  private static final int CARD_BITS = 6;
  private static final int SMALL_DECK = 1 << CARD_BITS;
  private static final int FEW = 8;

  private final Deck deck;
  private final long[] faces;
  private final long total;

  /** Each card, with those that are left first; or none, if they are not laid out. */
  private final int[] cards;

  /** Otherwise, the copies that are left of each face. */
  private final long[] copies;

  private long left;

  /** It must be restored before it is used. */
  public DeckState(Deck deck) {
    this.deck = deck;
    this.faces = deck.cards().stream().mapToLong(Deck.Cards::face).toArray();
    this.total = deck.cards().stream().mapToLong(Deck.Cards::copies).sum();
    this.cards = new int[total <= MOST_LAID_OUT ? (int) total : 0];
    this.copies = new long[total <= MOST_LAID_OUT ? 0 : faces.length];
  }

  public Deck deck() {
    return deck;
  }

  /** Puts every card back in its first order, so that earlier draws have no bearing on later. */
  public void restore() {
    Arrays.setAll(copies, face -> deck.cards().get(face).copies());
    for (int face = 0, at = 0; at < cards.length; face++) {
      int end = at + (int) deck.cards().get(face).copies();
      Arrays.fill(cards, at, end, face);
      at = end;
    }
    left = total;
  }

  public void shuffle() {
    if (copies.length > 0 && left < total) {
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
    for (int i = 0; i < count; i++) {
      into.add(faces[dealOne(random)]);
    }
  }

  /** Draws cards as a packed pool, given the code of each face. */
  public long deal(int count, Generator random, Packing packing, long[] codes) {
    long pool = 0;
    int wanted = count;
    for (; wanted > FEW || (wanted > 0 && total > SMALL_DECK); wanted--) {
      pool = packing.join(pool, codes[dealOne(random)]);
    }
    return packing.join(pool, dealFew(wanted, random, packing, codes));
  }

  /**
   * Steps of a Fisher-Yates shuffle from one word; a rejected word has only reordered the cards.
   */
  private long dealFew(int count, Generator random, Packing packing, long[] codes) {
    int[] order = cards;
    int size = (int) left;
    while (true) {
      long rest = random.next() >>> -BITS;
      long pool = 0;
      for (int i = 0; i < count; i++) {
        rest *= size - i;
        int at = (int) (rest >>> BITS);
        rest &= (1L << BITS) - 1;
        int card = order[at];
        order[at] = order[size - i - 1];
        order[size - i - 1] = card;
        pool = packing.join(pool, codes[card]);
      }
      // There are fewer ways to deal than this, so only a smaller rest can be one of the biased.
      if (rest >= 1L << (CARD_BITS * count) || rest >= (1L << BITS) % ways(count)) {
        left -= count;
        return pool;
      }
    }
  }

  private long ways(int count) {
    return count == 0 ? 1 : (left - count + 1) * ways(count - 1);
  }

  private int dealOne(Generator random) {
    if (cards.length > 0) {
      return takeAt(random.below((int) left));
    }
    long place = random.below(BigInteger.valueOf(left--)).longValue();
    int face = 0;
    while (place >= copies[face]) {
      place -= copies[face++];
    }
    copies[face]--;
    return face;
  }

  private int takeAt(int at) {
    int card = cards[at];
    cards[at] = cards[(int) --left];
    cards[(int) left] = card;
    return card;
  }

  /** Draws a card with the given face, and says whether there was one. */
  public boolean take(long face) {
    int card = Arrays.binarySearch(faces, face);
    for (int at = 0; at < left && at < cards.length; at++) {
      if (cards[at] == card) {
        takeAt(at);
        return true;
      }
    }
    boolean counted = card >= 0 && card < copies.length && copies[card] > 0;
    if (counted) {
      copies[card]--;
      left--;
    }
    return counted;
  }
}
