package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.End;
import rollbook.internal.exact.base.Budget;

/**
 * Reads any probes of any dice together, by walking the faces once and asking how many of the dice
 * that are left show each (Liu, "Icepool", AIIDE 2022). A state is the dice left in each group and
 * each reader's state; it retires as soon as no later face can change what is read.
 */
final class Walk {
  private final List<Group> groups;
  private final List<Reader> readers = new ArrayList<>();
  private final List<Band> bands;
  private final End start;
  private final Values values;
  private final Budget budget;
  private final int width;
  private final long[] state;
  private final long[] fed;
  private final long[] read;

  /** For each group, the weight of the current face and of all that come after it. */
  private BigInteger[] weights = new BigInteger[0];

  private final BigInteger[] later;
  private final List<Map<Long, List<BigInteger>>> waysOnFace = new ArrayList<>();
  private final List<Map<Long, BigInteger>> waysLater = new ArrayList<>();
  private final Map<Long, BigInteger> tails = new HashMap<>();
  private final Counts results;
  private Counts next;
  private long waysBytes;

  Walk(List<Group> groups, Reading reading, Values values, Budget budget) {
    this.groups = groups;
    this.values = values;
    this.budget = budget;
    start = Reader.bestStart(reading.probes());
    later = new BigInteger[groups.size()];
    long dice = 0;
    boolean negative = false;
    for (int group = 0; group < later.length; group++) {
      Kind kind = groups.get(group).kind();
      dice += groups.get(group).count();
      negative |= !kind.runs().isEmpty() && kind.runs().get(0).low() < 0;
      later[group] = kind.weight();
      waysOnFace.add(new HashMap<>());
      waysLater.add(new HashMap<>());
    }
    int at = groups.size();
    for (int probe = 0; probe < reading.probes().size(); probe++) {
      Cells cells = reading.cells().get(probe);
      Reader reader =
          new Reader(
              reading.probes().get(probe), cells, reading.frame(), start, dice, negative, at);
      readers.add(reader);
      at += reader.width();
    }
    width = at;
    state = new long[width];
    fed = new long[width];
    read = new long[1 + readers.size()];
    bands = Band.of(groups, readers, start, reading.frame(), budget);
    results = new Counts(read.length, budget);
    next = new Counts(width, budget);
  }

  /** The probes of a roll, with the cells of each and the variables that they read. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or hashed.
  record Reading(List<Probe> probes, List<Cells> cells, long[] frame) {}

  List<Band> bands() {
    return bands;
  }

  /** The ways to each row of readings; a row starts with a 0. */
  Counts run() {
    for (int group = 0; group < later.length; group++) {
      state[group] = groups.get(group).count();
    }
    next.add(state, BigInteger.ONE);
    Long last = null;
    long lists = 0;
    for (Band band : bands) {
      weights = band.weights();
      for (Map<Long, List<BigInteger>> ways : waysOnFace) {
        ways.clear();
      }
      budget.release(waysBytes);
      waysBytes = 0;
      boolean exact = band.interest() == Reader.Interest.EXACT;
      if (!exact && groups.size() == 1 && band.faces() > groups.get(0).count()) {
        walkShownFaces(band);
        last = null;
        continue;
      }
      budget.foresee(40.0 * band.faces() * Math.min(1, next.size()), 0);
      for (long step = 0; step < band.faces() && next.size() > 0; step++) {
        long offset = start == End.LOWEST ? step : band.faces() - 1 - step;
        long face = band.low() + (exact ? offset : 0);
        turnTo(face, last != null && Math.abs(face - last) == 1, 1);
        last = face;
        long before = budget.spent();
        walkFace(0);
        lists = holdLists(lists);
        if (step % 64 == 63) {
          budget.foresee((budget.spent() - before) * (band.faces() - step) / 4.0, 0);
        }
      }
    }
    next.discard();
    budget.release(lists + waysBytes);
    return results;
  }

  private long holdLists(long held) {
    long bytes = 0;
    for (Reader reader : readers) {
      bytes += reader.bytes();
    }
    budget.hold(bytes - held);
    return bytes;
  }

  private void turnTo(long face, boolean adjacent, long faces) {
    budget.spend(30);
    for (Reader reader : readers) {
      reader.turnTo(face, adjacent);
    }
    for (int group = 0; group < later.length; group++) {
      later[group] = later[group].subtract(weights[group].multiply(BigInteger.valueOf(faces)));
      waysLater.get(group).clear();
    }
    tails.clear();
  }

  private void walkFace(int least) {
    Counts current = next;
    next = new Counts(width, budget);
    for (int row = 0; row < current.size(); row++) {
      current.copy(row, state);
      if (groups.size() == 1) {
        branchAlone(current.ways(row), least);
      } else {
        branch(0, 0, current.ways(row));
      }
    }
    current.discard();
  }

  /**
   * Where like faces outnumber the dice, most show nothing. So this walks only those that show, and
   * multiplies by the ways to choose them.
   */
  private void walkShownFaces(Band band) {
    turnTo(band.low(), false, band.faces());
    Counts after = new Counts(width, budget);
    BigInteger choices = BigInteger.ONE;
    for (long shown = 0; next.size() > 0; shown++) {
      for (int row = 0; row < next.size(); row++) {
        next.copy(row, state);
        if (state[0] == 0 || later[0].signum() > 0) {
          place(0, budget.multiply(next.ways(row), choices), after);
        }
      }
      choices = budget.multiply(choices, BigInteger.valueOf(band.faces() - shown));
      choices = choices.divide(BigInteger.valueOf(shown + 1));
      walkFace(1);
    }
    next = after;
  }

  /** With one group. Where a face must show, nothing retires, since later faces are not counted. */
  private void branchAlone(BigInteger ways, int least) {
    long left = state[0];
    boolean lastFace = least == 0 && later[0].signum() == 0;
    for (long dice = lastFace ? left : least; dice <= left; dice++) {
      state[0] = left - dice;
      boolean done = feed(dice);
      if (done && least == 0 && !lastFace) {
        retire(budget.multiply(ways, atLeast(left, dice)));
        return;
      }
      BigInteger onFace = waysOnFace(0, left, dice);
      if (onFace.signum() == 0) {
        return;
      }
      BigInteger product = dice == 0 ? ways : budget.multiply(ways, onFace);
      if (least == 0 && dice == left) {
        retire(product);
      } else {
        next.add(fed, product);
      }
    }
  }

  /** The ways for at least some of the dice left to show this face, and the rest later ones. */
  private BigInteger atLeast(long left, long dice) {
    BigInteger ways = tails.get(left << 32 | dice);
    if (ways == null) {
      ways = groups.get(0).all(later[0].add(weights[0]), left, budget);
      for (long fewer = 0; fewer < dice; fewer++) {
        ways = ways.subtract(budget.multiply(waysOnFace(0, left, fewer), later(0, left - fewer)));
      }
      tails.put(left << 32 | dice, ways);
    }
    return ways;
  }

  private void branch(int group, long dice, BigInteger ways) {
    if (group == later.length) {
      place(dice, ways, next);
      return;
    }
    long left = state[group];
    long most = weights[group].signum() == 0 ? 0 : left;
    for (long own = later[group].signum() == 0 ? left : 0; own <= most; own++) {
      state[group] = left - own;
      BigInteger product = own == 0 ? ways : budget.multiply(ways, waysOnFace(group, left, own));
      if (product.signum() != 0) {
        branch(group + 1, dice + own, product);
      }
    }
    state[group] = left;
  }

  /** Feeds the dice, and then retires the state or keeps it. */
  private void place(long dice, BigInteger ways, Counts into) {
    boolean done = feed(dice);
    long left = 0;
    for (int group = 0; group < later.length; group++) {
      left += state[group];
    }
    if (!done && left > 0) {
      into.add(fed, ways);
      return;
    }
    BigInteger all = ways;
    for (int group = 0; group < later.length; group++) {
      all = state[group] == 0 ? all : budget.multiply(all, later(group, state[group]));
    }
    retire(all);
  }

  private boolean feed(long dice) {
    System.arraycopy(state, 0, fed, 0, width);
    budget.spend(1 + width / 4);
    boolean done = true;
    for (int reader = 0; reader < readers.size(); reader++) {
      done &= readers.get(reader).feed(fed, dice);
    }
    return done;
  }

  private void retire(BigInteger ways) {
    if (ways.signum() != 0) {
      for (int reader = 0; reader < readers.size(); reader++) {
        read[1 + reader] = readers.get(reader).value(fed, values);
      }
      results.add(read, ways);
    }
  }

  private BigInteger waysOnFace(int group, long left, long dice) {
    Group own = groups.get(group);
    if (dice == 0 || dice == left) {
      return dice == 0 ? BigInteger.ONE : all(own, weights[group], left);
    }
    List<BigInteger> known = waysOnFace.get(group).get(left);
    if (known == null) {
      known = new ArrayList<>(List.of(BigInteger.ONE));
      waysOnFace.get(group).put(left, known);
    }
    for (int taken = known.size() - 1; taken < dice; taken++) {
      BigInteger ways = own.oneMore(known.get(taken), weights[group], left, taken, budget);
      known.add(ways);
      long bytes = 72 + 8 * Budget.words(ways);
      waysBytes += bytes;
      budget.hold(bytes);
    }
    return known.get((int) dice);
  }

  private BigInteger all(Group group, BigInteger weight, long dice) {
    boolean plain = weight.bitLength() == 1 && group.counting() != Group.Counting.HANDS;
    return plain ? BigInteger.ONE : group.all(weight, dice, budget);
  }

  private BigInteger later(int group, long dice) {
    BigInteger ways = waysLater.get(group).get(dice);
    if (ways == null) {
      ways = groups.get(group).all(later[group], dice, budget);
      waysLater.get(group).put(dice, ways);
    }
    return ways;
  }
}
