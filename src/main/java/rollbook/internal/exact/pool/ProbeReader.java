package rollbook.internal.exact.pool;

import java.util.List;
import rollbook.internal.core.End;

/**
 * Follows one probe while the faces are walked from one end. Its state is two cells of the walk's
 * row, the value so far and a number of working, and those of its sieves.
 */
final class ProbeReader {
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
  final Partition cells;
  private final long[] frame;
  private final int at;
  private final SieveReader sieves;
  private final long cap;
  private long face;
  private boolean adjacent;
  private int copies;

  ProbeReader(Probe probe, Partition cells, FaceWalk.Setting walk) {
    this.probe = probe;
    this.cells = cells;
    frame = walk.frame;
    at = walk.allocate(2);
    sieves = new SieveReader(probe.sieves(), walk);
    boolean adds = probe.fold() == Probe.Fold.COUNT || probe.fold() == Probe.Fold.SUM;
    if (probe.fold() == Probe.Fold.LIST || (sieves.resized && !adds)) {
      sieves.list();
    }
    boolean grows =
        switch (probe.fold()) {
          case SUM -> !walk.hasNegativeFace();
          case COUNT, GROUPS, LARGEST_SET, LONGEST_STRAIGHT -> true;
          case MOST_COMMON, FULL_HOUSE, LIST -> false;
        };
    cap = grows && !sieves.lists() ? cells.cap() : Long.MAX_VALUE;
  }

  /** The end from which to walk so that the probes list least. */
  static End bestStart(List<Probe> probes) {
    End best = null;
    for (Probe probe : probes) {
      boolean sizeKnown = true;
      for (Sieve sieve : Sieve.withNested(probe.sieves())) {
        if (sieve.pairsOff() || (sieve.isRanked() && !sizeKnown)) {
          return sieve.end();
        }
        best = best == null && sieve.isRanked() ? sieve.keptEnd() : best;
        sizeKnown = sieve.op() == Sieve.Op.ORIGINS || (sizeKnown && sieve.isRanked());
      }
    }
    return best == null ? End.HIGHEST : best;
  }

  /** Whether more dice on a face never let fewer come through. */
  boolean isMonotone() {
    for (Sieve sieve : probe.sieves()) {
      if (!sieve.isRanked() && sieve.op() != Sieve.Op.ONLY && sieve.op() != Sieve.Op.DISTINCT) {
        return false;
      }
    }
    return true;
  }

  /** Whether it reads the face of at most one die, so that faces in one cell are alike. */
  boolean readsOneFace() {
    return sieves.most <= 1
        && !sieves.lists()
        && !sieves.resized
        && probe.fold() == Probe.Fold.SUM
        && !cells.isAll();
  }

  /** Its interest in a face; it adds to the mark what sets that face apart from others. */
  Interest interest(long shown, StringBuilder mark) {
    SieveReader.Sight sight = sieves.look(shown, mark);
    int counted = sieves.resized ? 1 : probe.faces().copies(shown, frame);
    if (sight.arrives && counted > 0 && !sieves.lists()) {
      mark.append(readsOneFace() ? cells.representative(shown) : counted);
      sight.need(
          switch (probe.fold()) {
            case COUNT -> sight.counted();
            case SUM -> readsOneFace() || sieves.resized ? sight.counted() : Interest.EXACT;
            case GROUPS, LARGEST_SET, FULL_HOUSE -> Interest.SEPARATE;
            case LONGEST_STRAIGHT, MOST_COMMON, LIST -> Interest.EXACT;
          });
    }
    mark.append(' ');
    return sight.needed;
  }

  /** Moves on to a face. */
  void turnTo(long next, boolean nextToLast) {
    face = next;
    adjacent = nextToLast;
    copies = probe.faces().copies(face, frame);
    sieves.turnTo(face);
  }

  /**
   * Takes in each group's dice on the current face. True if nothing can change the value any more.
   */
  boolean feed(long[] state, long[] dice) {
    if (state[at + 1] == DONE) {
      return true;
    }
    long count = sieves.feed(state, face, dice);
    if (!sieves.lists()) {
      int counted = sieves.resized ? probe.faces().copies(sieves.face, frame) : copies;
      probe.feed(state, at, sieves.face, count, counted, adjacent, frame);
    }
    if (sieves.exhausted || (state[at] >= cap && cap < Long.MAX_VALUE)) {
      state[at] = Math.min(state[at], cap);
      state[at + 1] = DONE;
      sieves.forget(state);
      return true;
    }
    return false;
  }

  long value(long[] state, ValueInterner values) {
    return cells.representative(
        sieves.lists() ? probe.fold(sieves.dice(state), frame, values) : state[at]);
  }
}
