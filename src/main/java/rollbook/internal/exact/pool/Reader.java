package rollbook.internal.exact.pool;

import java.util.Arrays;
import java.util.List;
import rollbook.internal.core.End;
import rollbook.internal.exact.base.Index;

/**
 * Follows one probe while the faces are walked from one end. Its state is a stretch of a row: the
 * value so far, a number of working, and for each sieve how many dice have come to it.
 */
final class Reader {
  /** How closely a probe looks at a face. */
  enum Interest {
    NONE,
    /** Only the number of dice on it and on faces like it matters. */
    COUNTED,
    /** It matters how many dice show this very face, but not which face it is. */
    SEPARATE,
    EXACT
  }

  private static final long DONE = Long.MIN_VALUE;

  final Probe probe;
  final Cells cells;
  private final long[] frame;
  private final int at;

  /** The sieves that can be followed; any later ones work on a list of what came through. */
  private final int followed;

  private final Sieve[] sieves;
  private final long[] from;
  private final long[] to;
  private final boolean lists;
  private final boolean single;
  private final long cap;
  private final Index trie = new Index(3);
  private final long[] link = new long[3];

  Reader(Probe probe, Cells cells, long[] frame, End start, long dice, boolean negative, int at) {
    this.probe = probe;
    this.cells = cells;
    this.frame = frame;
    this.at = at;
    sieves = probe.sieves().toArray(new Sieve[0]);
    from = new long[sieves.length];
    to = new long[sieves.length];
    Arrays.fill(to, Long.MAX_VALUE);
    long size = dice;
    long most = dice;
    int stage = 0;
    for (; stage < sieves.length && !(sieves[stage] instanceof Sieve.Without); stage++) {
      if (!(sieves[stage] instanceof Sieve.Keep keep)) {
        size = -1;
        continue;
      }
      if (keep.end() != start && size < 0) {
        break;
      }
      long count = Math.max(0, Math.min(most, keep.count().valueIn(frame)));
      long edge = keep.end() == start ? count : size - count;
      if ((keep.end() == start) == keep.drop()) {
        from[stage] = edge;
      } else {
        to[stage] = edge;
      }
      most = keep.drop() ? most - count : count;
      size = size < 0 ? size : most;
    }
    followed = stage;
    lists = followed < sieves.length || probe.fold() == Probe.Fold.LIST;
    single = most <= 1;
    boolean grows =
        switch (probe.fold()) {
          case SUM -> !negative;
          case COUNT, GROUPS, LARGEST_SET, LONGEST_STRAIGHT -> true;
          default -> false;
        };
    cap = grows && !lists ? cells.cap() : Long.MAX_VALUE;
  }

  int width() {
    return 2 + followed;
  }

  /** The end from which to walk so that the probes list least. */
  static End bestStart(List<Probe> probes) {
    End best = null;
    for (Probe probe : probes) {
      boolean sizeKnown = true;
      for (Sieve sieve : probe.sieves()) {
        if (!(sieve instanceof Sieve.Keep keep)) {
          sizeKnown = false;
        } else if (!sizeKnown) {
          return keep.end();
        } else if (best == null) {
          best = keep.drop() == (keep.end() == End.LOWEST) ? End.HIGHEST : End.LOWEST;
        }
      }
    }
    return best == null ? End.HIGHEST : best;
  }

  /** Whether the order of the faces matters. */
  boolean isOrdered() {
    for (int stage = 0; stage < followed; stage++) {
      if (sieves[stage] instanceof Sieve.Keep) {
        return true;
      }
    }
    return false;
  }

  /** Whether it reads the face of at most one die, so that faces in one cell are alike. */
  boolean readsOneFace() {
    return single && !lists && probe.fold() == Probe.Fold.SUM && !cells.isAll();
  }

  /** Its interest in a face; it adds to the mark what sets that face apart from others. */
  Interest interest(long face, StringBuilder mark) {
    Interest interest = Interest.NONE;
    boolean distinct = false;
    for (int stage = 0; stage < followed; stage++) {
      if (sieves[stage] instanceof Sieve.Only only) {
        if (only.faces().copies(face, frame) == 0) {
          mark.append('x').append(interest == Interest.NONE ? -1 : stage);
          return interest;
        }
      } else if (sieves[stage] instanceof Sieve.Keep) {
        interest = distinct ? Interest.SEPARATE : Interest.COUNTED;
      } else {
        distinct = true;
      }
    }
    int copies = lists ? 1 : probe.faces().copies(face, frame);
    if (copies == 0) {
      mark.append('x').append(interest == Interest.NONE ? -1 : followed);
      return interest;
    }
    mark.append('c').append(readsOneFace() ? cells.representative(face) : copies);
    Interest counted = distinct ? Interest.SEPARATE : Interest.COUNTED;
    return switch (lists ? Probe.Fold.LIST : probe.fold()) {
      case COUNT -> counted;
      case SUM -> readsOneFace() ? counted : Interest.EXACT;
      case GROUPS, LARGEST_SET, FULL_HOUSE -> Interest.SEPARATE;
      case LONGEST_STRAIGHT, MOST_COMMON, LIST -> Interest.EXACT;
    };
  }

  private long face;
  private boolean adjacent;
  private int copies;
  private int stoppedAt;

  /** Moves on to a face. */
  void turnTo(long next, boolean nextToLast) {
    face = next;
    adjacent = nextToLast;
    copies = probe.faces().copies(face, frame);
    stoppedAt = -1;
    for (int stage = followed - 1; stage >= 0; stage--) {
      if (sieves[stage] instanceof Sieve.Only only && only.faces().copies(face, frame) == 0) {
        stoppedAt = stage;
      }
    }
  }

  /**
   * Takes in the dice on the current face. True if nothing can change the value any more, and more
   * dice on this face would have given the same.
   */
  boolean feed(long[] state, long dice) {
    if (state[at + 1] == DONE) {
      return true;
    }
    long count = dice;
    boolean done = false;
    for (int stage = 0; stage < followed; stage++) {
      if (stage == stoppedAt) {
        count = 0;
      } else if (sieves[stage] instanceof Sieve.Distinct) {
        count = Math.min(1, count);
      } else if (sieves[stage] instanceof Sieve.Keep) {
        long seen = state[at + 2 + stage];
        long reach = Math.min(seen + count, to[stage]);
        count = Math.max(0, reach - Math.max(seen, from[stage]));
        state[at + 2 + stage] = to[stage] == Long.MAX_VALUE ? Math.min(reach, from[stage]) : reach;
        done |= reach == to[stage];
      }
    }
    if (!lists) {
      probe.feed(state, at, face, count, copies, adjacent, frame);
    } else if (count > 0) {
      link[0] = state[at];
      link[1] = face;
      link[2] = count;
      state[at] = trie.add(link) + 1L;
    }
    if (done || (state[at] >= cap && cap < Long.MAX_VALUE)) {
      state[at] = Math.min(state[at], cap);
      state[at + 1] = DONE;
      Arrays.fill(state, at + 2, at + width(), 0);
      return true;
    }
    return false;
  }

  /** The memory that its lists take. */
  long bytes() {
    return trie.size() * trie.rowBytes();
  }

  long value(long[] state, Values values) {
    if (!lists) {
      return cells.representative(state[at]);
    }
    Multiset dice = Multiset.EMPTY;
    for (int node = (int) state[at]; node != 0; node = (int) trie.get(node - 1, 0)) {
      dice = dice.plus(Multiset.of(trie.get(node - 1, 1), trie.get(node - 1, 2)));
    }
    return probe.read(dice, followed, frame, values);
  }
}
