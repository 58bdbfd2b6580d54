package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.base.Budget;

/**
 * Reads any probes of any dice together, by walking the faces once and asking how many of the dice
 * that are left show each (Liu, "Icepool", AIIDE 2022). A state is the dice left in each group and
 * each reader's state; it retires as soon as no later face can change what is read.
 */
final class FaceWalk {
  private final List<DiceGroup> groups;
  private final List<ProbeReader> readers = new ArrayList<>();
  private final List<FaceBand> bands;
  private final End start;
  private final ValueInterner values;
  private final Budget budget;
  private final long[] state;
  private final long[] fed;
  private final long[] read;
  private final long dice;

  /** Whether a state that is done would be just as done with more dice on the face. */
  private final boolean monotone;

  /** For each group: its dice on the current face, the face's weight, and that of later faces. */
  private final long[] shown;

  private BigInteger[] weights = new BigInteger[0];
  private final BigInteger[] later;

  /** Ways that have been worked out for the current face, by group and counts. */
  private final Map<Long, List<BigInteger>> waysOnFace = new HashMap<>();

  private final Map<Long, BigInteger> waysLater = new HashMap<>();
  private final Map<Long, BigInteger> tails = new HashMap<>();
  private long waysBytes;

  /** Whether only the faces that show are being walked, so that others may still come. */
  private boolean skipping;

  /**
   * In bits: for each group, the weight of later faces and of the current one too; and the ways not
   * worth following.
   */
  private final double[] laterBits;

  private final double[] remainingBits;
  private double leastBits = Double.NEGATIVE_INFINITY;

  private final WayCounts results;
  private WayCounts next;

  /** The probes of a roll, with the cells of each and the variables that they read. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or hashed.
  record Reading(List<Probe> probes, List<Partition> cells, long[] frame) {}

  /** What the readers of one walk share. */
  static final class Setting {
    final List<DiceGroup> groups;
    final End start;
    final long[] frame;
    final Budget budget;
    final ValueInterner lists;
    private int width;

    Setting(List<DiceGroup> groups, Reading reading, Budget budget) {
      this.groups = groups;
      this.budget = budget;
      start = ProbeReader.bestStart(reading.probes());
      frame = reading.frame();
      lists = new ValueInterner(budget);
      width = groups.size();
    }

    /** The first of some new cells of the row. */
    int allocate(int cells) {
      width += cells;
      return width - cells;
    }

    boolean hasNegativeFace() {
      for (DiceGroup group : groups) {
        if (!group.kind().runs().isEmpty() && group.kind().face(0) < 0) {
          return true;
        }
      }
      return false;
    }

    /** The groups that go into a list of sieves which starts so. */
    int[] sources(@Nullable Sieve first) {
      int from = 0;
      int to = Integer.MAX_VALUE;
      if (first != null && first.op() == Sieve.Op.ORIGINS) {
        from = first.from();
        to = first.to();
      } else if (first != null && first.op() == Sieve.Op.VARIABLE) {
        from = first.count() instanceof Expr.Load pool ? ~pool.slot() : to - 1;
        to = from + 1;
      }
      int[] sources = new int[groups.size()];
      int count = 0;
      for (int group = 0; group < sources.length; group++) {
        sources[count] = group;
        count += groups.get(group).origin() >= from && groups.get(group).origin() < to ? 1 : 0;
      }
      return Arrays.copyOf(sources, count);
    }
  }

  FaceWalk(List<DiceGroup> groups, Reading reading, ValueInterner values, Budget budget) {
    this.groups = groups;
    this.values = values;
    this.budget = budget;
    Setting setting = new Setting(groups, reading, budget);
    start = setting.start;
    boolean allMonotone = groups.size() == 1;
    for (int probe = 0; probe < reading.probes().size(); probe++) {
      readers.add(
          new ProbeReader(reading.probes().get(probe), reading.cells().get(probe), setting));
      allMonotone &= readers.get(probe).isMonotone();
    }
    monotone = allMonotone;
    state = new long[setting.width];
    fed = new long[setting.width];
    shown = new long[groups.size()];
    later = new BigInteger[groups.size()];
    laterBits = new double[groups.size()];
    remainingBits = new double[groups.size()];
    for (int group = 0; group < later.length; group++) {
      later[group] = groups.get(group).kind().weight();
      state[group] = groups.get(group).count();
    }
    dice = left();
    read = new long[1 + readers.size()];
    bands = FaceBand.of(groups, readers, start, reading.frame(), budget);
    results = new WayCounts(read.length, budget);
    next = new WayCounts(state.length, budget);
  }

  List<FaceBand> bands() {
    return bands;
  }

  /**
   * The ways to each row of readings; a row starts with a 0.
   *
   * @param whole the ways for all the dice to fall
   * @param dust the share of those below which a state is dropped; 0 to keep all
   */
  WayCounts run(BigInteger whole, double dust) {
    if (dust > 0) {
      leastBits = whole.bitLength() + Math.getExponent(dust) - 4.0;
    }
    long held = budget.held() - values.bytes();
    next.add(state, BigInteger.ONE);
    Long last = null;
    for (FaceBand band : bands) {
      weights = band.weights();
      waysOnFace.clear();
      budget.release(waysBytes);
      waysBytes = 0;
      boolean exact = band.interest() == ProbeReader.Interest.EXACT;
      if (!exact && band.faces() > dice) {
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
        walkFace();
        if (step % 64 == 63) {
          budget.foresee((budget.spent() - before) * (band.faces() - step) / 4.0, 0);
        }
      }
    }
    budget.release(budget.held() - held - values.bytes() - results.bytes());
    return results;
  }

  private void turnTo(long face, boolean adjacent, long faces) {
    budget.spend(30);
    for (ProbeReader reader : readers) {
      reader.turnTo(face, adjacent);
    }
    for (int group = 0; group < later.length; group++) {
      remainingBits[group] = bits(later[group]);
      later[group] = later[group].subtract(weights[group].multiply(BigInteger.valueOf(faces)));
      laterBits[group] = bits(later[group]);
    }
    waysLater.clear();
    tails.clear();
  }

  private static double bits(BigInteger weight) {
    int dropped = Math.max(0, weight.bitLength() - 60);
    return dropped
        + StrictMath.log(Math.max(1, weight.shiftRight(dropped).doubleValue())) / StrictMath.log(2);
  }

  /**
   * Whether all that can follow from a choice for one group, made with ways of so many bits, is
   * dust.
   */
  private boolean isDust(int group, double bits) {
    double all = bits;
    for (int each = 0; each < later.length; each++) {
      all += state[each] * (each <= group ? laterBits[each] : remainingBits[each]);
    }
    return all < leastBits;
  }

  private void walkFace() {
    WayCounts current = next;
    next = new WayCounts(state.length, budget);
    for (int row = 0; row < current.size(); row++) {
      current.copy(row, state);
      branch(0, 0, current.ways(row));
    }
    current.discard();
  }

  /**
   * Where like faces outnumber the dice, most show nothing. So this walks only those that show, and
   * multiplies by the ways to choose them.
   */
  private void walkShownFaces(FaceBand band) {
    turnTo(band.low(), false, band.faces());
    WayCounts after = new WayCounts(state.length, budget);
    BigInteger choices = BigInteger.ONE;
    skipping = true;
    for (long count = 0; next.size() > 0; count++) {
      Arrays.fill(shown, 0);
      for (int row = 0; row < next.size(); row++) {
        next.copy(row, state);
        if (fitsLater()) {
          place(feed(), budget.multiply(next.ways(row), choices), after);
        }
      }
      choices = budget.multiply(choices, BigInteger.valueOf(band.faces() - count));
      choices = choices.divide(BigInteger.valueOf(count + 1));
      walkFace();
    }
    skipping = false;
    next = after;
  }

  private boolean fitsLater() {
    for (int group = 0; group < later.length; group++) {
      if (state[group] > room(group)) {
        return false;
      }
    }
    return true;
  }

  /** The most of a group's dice that later faces can take. */
  private long room(int group) {
    if (groups.get(group).counting() == DiceGroup.Counting.HANDS) {
      return later[group].longValue() - DiceGroup.taken(groups, group, state);
    }
    return later[group].signum() == 0 ? 0 : dice;
  }

  /** Tries each number of this and the later groups' dice on the current face. */
  private void branch(int group, long showing, BigInteger ways) {
    long left = state[group];
    boolean cards = groups.get(group).counting() == DiceGroup.Counting.HANDS;
    long copies = cards ? weights[group].longValue() - DiceGroup.taken(groups, group, shown) : left;
    long most = weights[group].signum() == 0 ? 0 : Math.min(left, copies);
    for (long own = skipping ? 0 : Math.max(0, left - room(group)); own <= most; own++) {
      state[group] = left - own;
      shown[group] = own;
      if (Double.isFinite(leastBits)
          && !skipping
          && isDust(
              group, (double) ways.bitLength() + waysOnFace(group, copies, own).bitLength())) {
        budget.spend(1);
        continue;
      }
      boolean last = group == later.length - 1;
      boolean done = last && feed();
      if (done && monotone && !skipping && own < most) {
        retire(budget.multiply(ways, atLeast(left, own)));
        break;
      }
      BigInteger product = own == 0 ? ways : budget.multiply(ways, waysOnFace(group, copies, own));
      if (!last) {
        branch(group + 1, showing + own, product);
      } else if (!skipping) {
        place(done, product, next);
      } else if (showing + own > 0) {
        next.add(fed, product);
      }
    }
    state[group] = left;
  }

  /**
   * The ways for at least some of the one group's dice to show this face, and the rest later ones.
   */
  private BigInteger atLeast(long left, long least) {
    BigInteger ways = tails.get(left << 32 | least);
    if (ways == null) {
      ways = groups.get(0).all(later[0].add(weights[0]), left, budget);
      long copies =
          groups.get(0).counting() == DiceGroup.Counting.HANDS ? weights[0].longValue() : left;
      for (long fewer = 0; fewer < least; fewer++) {
        ways =
            ways.subtract(budget.multiply(waysOnFace(0, copies, fewer), later(0, 0, left - fewer)));
      }
      tails.put(left << 32 | least, ways);
    }
    return ways;
  }

  private long left() {
    long left = 0;
    for (int group = 0; group < later.length; group++) {
      left += state[group];
    }
    return left;
  }

  /** Retires the state that has been fed, or keeps it. */
  private void place(boolean done, BigInteger ways, WayCounts into) {
    if (!done && left() > 0) {
      into.add(fed, ways);
      return;
    }
    BigInteger all = ways;
    for (int group = 0; group < later.length; group++) {
      if (state[group] > 0) {
        all =
            budget.multiply(all, later(group, DiceGroup.taken(groups, group, state), state[group]));
      }
    }
    retire(all);
  }

  private boolean feed() {
    System.arraycopy(state, 0, fed, 0, state.length);
    budget.spend(1 + state.length / 5);
    boolean done = true;
    for (int reader = 0; reader < readers.size(); reader++) {
      done &= readers.get(reader).feed(fed, shown);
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

  /** The ways for some of the dice that are left, or of the face's cards, to be on this face. */
  private BigInteger waysOnFace(int group, long left, long some) {
    DiceGroup own = groups.get(group);
    boolean cards = own.counting() == DiceGroup.Counting.HANDS;
    if (some == 0 || (some == left && (cards || weights[group].bitLength() == 1))) {
      return BigInteger.ONE;
    }
    BigInteger weight = cards ? BigInteger.valueOf(left) : weights[group];
    if (some == left && left > 64) {
      return own.all(weight, left, budget);
    }
    List<BigInteger> known = waysOnFace.get(left * later.length + group);
    if (known == null) {
      known = new ArrayList<>(List.of(BigInteger.ONE));
      waysOnFace.put(left * later.length + group, known);
    }
    for (int taken = known.size() - 1; taken < some; taken++) {
      BigInteger ways = own.oneMore(known.get(taken), weight, left, taken, budget);
      known.add(ways);
      long bytes = 72 + 8 * Budget.words(ways);
      waysBytes += bytes;
      budget.hold(bytes);
    }
    return known.get((int) some);
  }

  /** The ways for some dice to fall on later faces, from which some cards have been taken. */
  private BigInteger later(int group, long taken, long some) {
    long key = (taken * (dice + 1) + some) * later.length + group;
    BigInteger ways = waysLater.get(key);
    if (ways == null) {
      ways = groups.get(group).all(later[group].subtract(BigInteger.valueOf(taken)), some, budget);
      waysLater.put(key, ways);
    }
    return ways;
  }
}
