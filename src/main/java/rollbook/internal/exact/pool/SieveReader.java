package rollbook.internal.exact.pool;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.End;
import rollbook.internal.exact.base.RowIndex;

/**
 * Follows a list of sieves while the faces are walked from one end, turning the number of dice on
 * each face into the number that come through. What cannot be followed from that end is done at the
 * last, on a list of the dice that got that far. Its state is some cells of the walk's row.
 */
final class SieveReader {
  private final FaceWalk.Setting walk;
  private final Sieve[] sieves;

  /** The groups whose dice go in. */
  private final int[] sources;

  /** For a ranked sieve, the places in the order of the walk that it lets through. */
  private final long[] from;

  private final long[] to;
  private final SieveReader[] others;
  private final boolean[] blocked;

  /** The cell of its list; after that each sieve has one, for the dice seen or for a lead. */
  private final int at;

  private int followed;
  private long size;
  private @Nullable Lists lists;

  /** The most dice that can come through the sieves that are followed. */
  long most;

  /** Whether what comes through is the sizes of sets, whose faces are not the walk's. */
  boolean resized;

  /** After {@link #feed}: the face that came through, and whether no more dice can. */
  long face;

  boolean exhausted;

  /** How the dice on one face fare. */
  static final class Sight {
    boolean arrives = true;

    /** Whether what comes through depends on how like faces share their dice. */
    boolean apart;

    ProbeReader.Interest needed = ProbeReader.Interest.NONE;

    void need(ProbeReader.Interest interest) {
      needed = interest.compareTo(needed) > 0 ? interest : needed;
    }

    ProbeReader.Interest counted() {
      return apart ? ProbeReader.Interest.SEPARATE : ProbeReader.Interest.COUNTED;
    }
  }

  SieveReader(List<Sieve> all, FaceWalk.Setting walk) {
    this.walk = walk;
    sieves = all.toArray(new Sieve[0]);
    from = new long[sieves.length];
    to = new long[sieves.length];
    Arrays.fill(to, Long.MAX_VALUE);
    blocked = new boolean[sieves.length];
    others = new SieveReader[sieves.length];
    at = walk.allocate(1 + sieves.length);
    sources = walk.sources(all.isEmpty() ? null : all.get(0));
    for (int group : sources) {
      size += walk.groups.get(group).count();
    }
    most = size;
    for (int stage = 0; stage < sieves.length; stage++) {
      List<Sieve> other = sieves[stage].other();
      others[stage] = other.isEmpty() ? this : new SieveReader(other, walk);
      if (followed == stage && follow(stage)) {
        followed++;
      } else {
        others[stage].list();
        list();
      }
    }
  }

  private boolean follow(int stage) {
    Sieve sieve = sieves[stage];
    SieveReader other = others[stage];
    if ((resized && sieve.op() != Sieve.Op.ONLY)
        || (other != this && (other.lists() || other.resized))) {
      return false;
    }
    boolean follows =
        switch (sieve.op()) {
          case ORIGINS, VARIABLE, ONLY, DISTINCT, SINGLES, MATCHED, SET_SIZES, JOIN, WITHOUT ->
              true;
          case KEEP, DROP -> sieve.end() == walk.start || size >= 0;
          case WINS, TIES, LOSSES -> walk.start == End.HIGHEST;
          case SPREAD -> false;
        };
    if (follows && sieve.isRanked()) {
      long count = Math.max(0, Math.min(most, sieve.count().valueIn(walk.frame)));
      (sieve.keptEnd() == walk.start ? to : from)[stage] =
          sieve.end() == walk.start ? count : size - count;
      most = sieve.op() == Sieve.Op.DROP ? most - count : count;
      size = size < 0 ? size : most;
    } else if (sieve.op() == Sieve.Op.JOIN) {
      most += other.most;
      size = Math.min(size, other.size) < 0 ? -1 : most;
    } else if (sieve.op() != Sieve.Op.ORIGINS && sieve.op() != Sieve.Op.VARIABLE) {
      size = -1;
      resized |= sieve.op() == Sieve.Op.SET_SIZES;
    }
    return follows;
  }

  /** Has it list what comes through. */
  void list() {
    if (lists == null) {
      lists = new Lists(followed < sieves.length ? sieves[followed] : null, walk);
    }
  }

  boolean lists() {
    return lists != null;
  }

  /** Looks at a face, and adds to the mark what sets it apart from others. */
  Sight look(long shown, StringBuilder mark) {
    Sight sight = new Sight();
    boolean own = true;
    for (int stage = 0; stage < followed; stage++) {
      Sieve sieve = sieves[stage];
      Sight other = others[stage] == this ? sight : others[stage].look(shown, mark);
      sight.need(other.needed);
      sight.arrives &= !own || sieve.faces().copies(shown, walk.frame) > 0;
      sight.arrives |= other.arrives && sieve.op() != Sieve.Op.WITHOUT;
      own &= sieve.op() != Sieve.Op.SET_SIZES;
      sight.apart |=
          switch (sieve.op()) {
            case ORIGINS, VARIABLE, ONLY, KEEP, DROP, JOIN -> other.apart;
            case DISTINCT, SINGLES, MATCHED, SET_SIZES, SPREAD, WITHOUT, WINS, TIES, LOSSES -> true;
          };
      if (sight.arrives && (sieve.isRanked() || sieve.pairsOff())) {
        sight.need(sight.counted());
      }
      mark.append(sight.arrives ? '+' : '-');
    }
    for (int stage = followed; stage < sieves.length; stage++) {
      sight.need(others[stage] == this ? sight.needed : others[stage].look(shown, mark).needed);
    }
    if (sight.arrives && lists != null) {
      sight.need(resized ? ProbeReader.Interest.SEPARATE : ProbeReader.Interest.EXACT);
    }
    return sight;
  }

  /** Moves on to a face. */
  void turnTo(long shown) {
    for (int stage = 0; stage < sieves.length; stage++) {
      blocked[stage] = sieves[stage].faces().copies(shown, walk.frame) == 0;
      if (others[stage] != this) {
        others[stage].turnTo(shown);
      }
    }
  }

  /** Takes in each group's dice on the current face, and gives how many come through. */
  long feed(long[] state, long shown, long[] dice) {
    long count = 0;
    for (int group : sources) {
      count += dice[group];
    }
    face = shown;
    exhausted = false;
    boolean own = true;
    for (int stage = 0; stage < followed; stage++) {
      Sieve sieve = sieves[stage];
      int cell = at + 1 + stage;
      long theirs = others[stage] == this ? 0 : others[stage].feed(state, shown, dice);
      exhausted &= others[stage].exhausted || sieve.op() == Sieve.Op.WITHOUT;
      count =
          switch (sieve.op()) {
            case ORIGINS, VARIABLE -> count;
            case ONLY ->
                (own ? blocked[stage] : sieve.faces().copies(face, walk.frame) == 0) ? 0 : count;
            case KEEP, DROP -> rank(state, cell, count, from[stage], to[stage]);
            case DISTINCT, SINGLES, MATCHED -> sieve.thin(count);
            case SET_SIZES -> {
              own = false;
              face = count;
              yield Math.min(1, count);
            }
            case SPREAD ->
                throw new IllegalStateException("sets are spread only once they are listed");
            case JOIN -> count + theirs;
            case WITHOUT -> Math.max(0, count - theirs);
            case WINS, TIES, LOSSES -> {
              state[cell] += count - theirs;
              yield sieve.pairs(state[cell] - count + theirs, count, theirs);
            }
          };
    }
    for (int stage = followed; stage < sieves.length; stage++) {
      if (others[stage] != this) {
        others[stage].feed(state, shown, dice);
        exhausted &= others[stage].exhausted;
      }
    }
    if (lists != null && count > 0) {
      state[at] = lists.plus(state[at], face, count);
    }
    return count;
  }

  private long rank(long[] state, int cell, long count, long first, long last) {
    long seen = state[cell];
    long reach = Math.min(seen + count, last);
    state[cell] = last == Long.MAX_VALUE ? Math.min(reach, first) : reach;
    exhausted |= reach == last;
    return Math.max(0, reach - Math.max(seen, first));
  }

  /** Clears all but its lists, so that states which are done with it merge. */
  void forget(long[] state) {
    for (int stage = 0; stage < sieves.length; stage++) {
      state[at + 1 + stage] = 0;
      if (others[stage] != this) {
        others[stage].forget(state);
      }
    }
  }

  /** All the dice that come through, if it lists them. */
  Multiset dice(long[] state) {
    Multiset dice = Objects.requireNonNull(lists).get(state[at]);
    for (int stage = followed; stage < sieves.length; stage++) {
      Multiset second = others[stage] == this ? dice : others[stage].dice(state);
      dice = sieves[stage].apply(dice, second, walk.frame);
    }
    return dice;
  }

  /** Numbers the lists that a walk builds a face at a time. */
  private static final class Lists {
    private final @Nullable Sieve trim;
    private final FaceWalk.Setting walk;
    private final RowIndex links = new RowIndex(3);
    private final long[] link = new long[3];
    private long[] targets = new long[8];

    /** The dice that the next sieve would throw out in any case are not listed. */
    Lists(@Nullable Sieve next, FaceWalk.Setting walk) {
      trim =
          next != null && (next.op() == Sieve.Op.KEEP || next.op() == Sieve.Op.DISTINCT)
              ? next
              : null;
      this.walk = walk;
    }

    Multiset get(long list) {
      return walk.lists.pool(list);
    }

    long plus(long list, long face, long count) {
      link[0] = list;
      link[1] = face;
      link[2] = count;
      int known = links.size();
      int number = links.add(link);
      if (number == known) {
        Multiset dice = get(list).plus(Multiset.of(face, count));
        targets = number < targets.length ? targets : Arrays.copyOf(targets, 2 * number);
        targets[number] =
            walk.lists.number(trim == null ? dice : trim.apply(dice, dice, walk.frame));
        walk.budget.hold(links.rowBytes());
      }
      return targets[number];
    }
  }
}
