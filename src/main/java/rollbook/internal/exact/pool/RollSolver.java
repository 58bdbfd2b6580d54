package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.Denominator;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.RationalWeight;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.source.Limits;

/** Finds the joint odds of what is read from one roll, by the quickest method that fits. */
public final class RollSolver {
  /** With more dice than this, the logarithms of their factorials lose too many digits. */
  private static final int MOST_ROUGH_DICE = 2000;

  private final Arithmetic arithmetic;
  private final Budget budget;
  private final ValueInterner values;
  private final Limits limits;
  private final DieSolver.Calls calls;
  private final DiceGroup.Counting counting;

  /**
   * Makes a solver of rolls.
   *
   * @param combinations whether each combination of faces is to count as equally likely
   */
  public RollSolver(
      Arithmetic arithmetic,
      ValueInterner values,
      Limits limits,
      DieSolver.Calls calls,
      boolean combinations) {
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    this.values = values;
    this.limits = limits;
    this.calls = calls;
    this.counting = combinations ? DiceGroup.Counting.COMBINATIONS : DiceGroup.Counting.ORDERINGS;
  }

  /** A table of results: how the roll ended, then what each probe read, up to its cells. */
  public WeightTable solve(
      List<Origin> origins, List<Probe> probes, List<Partition> cells, long[] frame) {
    try {
      return roll(origins, new FaceWalk.Reading(probes, cells, frame));
    } catch (ArithmeticException e) {
      throw new OverBudget(OverBudget.Outlook.HOPELESS, "a sum of its dice may grow too large");
    }
  }

  private DieSolver kinds(Origin origin, long[] frame) {
    return new DieSolver(arithmetic, limits, calls, frame, origin.span());
  }

  private WeightTable roll(List<Origin> origins, FaceWalk.Reading reading) {
    long[] frame = reading.frame();
    List<Probe> probes = reading.probes();
    Origin first = origins.get(0);
    if (origins.size() == 1
        && first.form() == Origin.Form.ROLLED
        && first.die() instanceof Die.Exploding die
        && (probes.isEmpty() || (probes.size() == 1 && isTotal(probes.get(0), die)))) {
      return explodingTotal(
          kinds(first, frame).explosion(die), first.count().valueIn(frame), reading);
    }
    List<Case> cases = List.of(new Case(variables(reading), BigInteger.ONE));
    for (int at = 0; at < origins.size(); at++) {
      List<Case> own = cases(origins.get(at), at, frame);
      budget.foresee(500.0 * cases.size() * own.size(), 300.0 * cases.size() * own.size());
      List<Case> both = new ArrayList<>();
      for (Case before : cases) {
        for (Case added : own) {
          both.add(before.and(added));
        }
      }
      cases = both;
    }
    return cases.size() == 1 && cases.get(0).ways.bitLength() == 1
        ? solve(cases.get(0).groups, reading)
        : mix(cases, reading);
  }

  private static boolean isTotal(Probe probe, Die.Exploding die) {
    return die.compound() ? probe.isWholeSum() : probe.isAdditive();
  }

  /** One way for the explosions of a roll to go, with the number of orders that give it. */
  private record Case(List<DiceGroup> groups, BigInteger ways) {
    Case and(Case other) {
      List<DiceGroup> both = new ArrayList<>(groups);
      for (DiceGroup group : other.groups) {
        if (group.count() > 0) {
          both.add(group);
        }
      }
      return new Case(both, ways.multiply(other.ways));
    }
  }

  /** The pools in the variables that the probes' sieves read. */
  private List<DiceGroup> variables(FaceWalk.Reading reading) {
    Map<Integer, DiceGroup> groups = new TreeMap<>();
    for (Probe probe : reading.probes()) {
      for (Expr.Atom atom : probe.atoms()) {
        if (atom instanceof Expr.Load pool && pool.type() == Type.POOL) {
          Multiset dice = values.pool(pool.valueIn(reading.frame()));
          groups.put(pool.slot(), cards(dice, dice.size(), ~pool.slot(), ~pool.slot()));
        }
      }
    }
    return new ArrayList<>(groups.values());
  }

  private List<Case> cases(Origin origin, int at, long[] frame) {
    long count = origin.count().valueIn(frame);
    Multiset known = origin.dice(frame, values);
    DieSolver kinds = kinds(origin, frame);
    if (origin.form() == Origin.Form.ROLLED
        && origin.die() instanceof Die.Exploding die
        && (!die.compound() || count == 0)) {
      return cases(kinds.explosion(die), count, at);
    }
    List<DiceGroup> groups =
        switch (origin.form()) {
          case ROLLED -> List.of(dice(origin.die().accept(kinds), count, at));
          case REMAINING -> {
            FaceDistribution kind =
                origin.die().accept(kinds).only(origin.excluded().negate(), frame, budget);
            yield List.of(
                dice(new FaceDistribution(kind.runs(), kind.weight(), kind.loss()), count, at));
          }
          case COMPOUNDED -> compounded(known, kinds.explosion((Die.Exploding) origin.die()), at);
          case DEALT ->
              List.of(cards(known, count, at, origin.firstHand() < 0 ? at : origin.firstHand()));
          case HELD, FIXED, LISTED -> List.of(cards(known, known.size(), at, at));
        };
    return List.of(new Case(groups, BigInteger.ONE));
  }

  private List<DiceGroup> compounded(Multiset dice, Explosion explosion, int origin) {
    boolean adds = explosion.limit() > 0 && dice.faces() > 0;
    FaceDistribution extra =
        adds ? explosion.extra().total(arithmetic) : FaceDistribution.uniform(0, 1);
    List<DiceGroup> groups = new ArrayList<>();
    for (int at = 0; at < dice.faces(); at++) {
      groups.add(dice(extra.shifted(dice.face(at)), dice.count(at), origin));
    }
    return groups;
  }

  private List<Case> cases(Explosion explosion, long starts, int origin) {
    List<Case> cases = new ArrayList<>();
    if (explosion.penetrating() && explosion.limit() > 0) {
      for (long going = 0; going <= starts; going++) {
        List<DiceGroup> firsts =
            List.of(
                dice(explosion.stop(), starts - going, origin),
                dice(explosion.again(), going, origin));
        Case first = new Case(firsts, budget.binomial(starts, going));
        budget.foresee(500.0 * cases.size(), 300.0 * cases.size());
        for (Case extra : cases(explosion.extra(), going, origin)) {
          cases.add(first.and(extra));
        }
      }
      return cases;
    }
    for (Explosion.Fall fall : explosion.falls(starts, arithmetic)) {
      List<DiceGroup> groups =
          List.of(
              dice(explosion.stop(), starts - fall.last(), origin),
              dice(explosion.again(), fall.exploded(), origin),
              dice(explosion.base(), fall.last(), origin));
      cases.add(new Case(groups, fall.ways()));
    }
    return cases;
  }

  private DiceGroup dice(FaceDistribution kind, long count, int origin) {
    return new DiceGroup(kind, Math.max(0, count), counting, origin, origin);
  }

  private DiceGroup cards(Multiset deck, long count, int origin, int firstHand) {
    return new DiceGroup(
        FaceDistribution.of(deck, budget), count, DiceGroup.Counting.HANDS, origin, firstHand);
  }

  /** Adds up the cases, whose groups lack the weight of the faces that belong to other cases. */
  private WeightTable mix(List<Case> cases, FaceWalk.Reading reading) {
    int width = 1 + reading.probes().size();
    WeightTable table = new WeightTable(width, budget);
    long[] key = new long[width];
    Arithmetic exact = new Arithmetic(budget, 0);
    Weight lost = exact.one();
    long loss = WeightTable.UNRESOLVED;
    for (Case each : cases) {
      BigInteger whole = whole(each.groups);
      BigInteger kept = each.ways.multiply(DiceGroup.ways(each.groups, false, budget));
      List<DiceGroup> groups = new ArrayList<>();
      for (DiceGroup group : each.groups) {
        FaceDistribution kind = group.kind();
        groups.add(group.with(new FaceDistribution(kind.runs(), kind.weight(), kind.loss())));
        loss = Math.min(loss, kind.loss());
      }
      if (kept.signum() > 0) {
        lost = lost.plus(exact.of(kept.negate(), whole));
        Weight share = arithmetic.of(kept, whole);
        WeightTable part = solve(groups, reading);
        for (int row = 0; row < part.size(); row++) {
          part.copy(row, key);
          table.add(key, part.weight(row).times(share));
        }
        part.discard();
      }
    }
    if (lost instanceof RationalWeight rest && !rest.isZero()) {
      table.lose(loss, arithmetic.of(rest.numerator(), rest.denominator()));
    }
    return table;
  }

  private BigInteger whole(List<DiceGroup> groups) {
    for (DiceGroup group : groups) {
      if (group.counting() == DiceGroup.Counting.ORDERINGS) {
        arithmetic.foreseeBits((group.kind().whole().bitLength() - 1.0) * group.count());
      }
    }
    return DiceGroup.ways(groups, true, budget);
  }

  private WeightTable explodingTotal(Explosion explosion, long dice, FaceWalk.Reading reading) {
    if (reading.probes().isEmpty() || dice == 0) {
      return solve(dice == 0 ? List.of() : List.of(dice(explosion.base(), dice, 0)), reading);
    }
    List<FaceDistribution> added = added(explosion, reading.probes().get(0), reading.frame());
    FaceDistribution total = explosion.total(added, reading.cells().get(0).cap(), arithmetic);
    return solve(
        List.of(dice(total, dice, 0)),
        new FaceWalk.Reading(List.of(Probe.SUM), reading.cells(), reading.frame()));
  }

  /**
   * What a first die gives an additive probe if it stops and if it goes on, and then an extra die.
   */
  private List<FaceDistribution> added(Explosion explosion, Probe probe, long[] frame) {
    List<FaceDistribution> added = new ArrayList<>();
    for (Explosion die : List.of(explosion, explosion.extra())) {
      added.add(valuesOf(die.stop(), probe, frame));
      added.add(valuesOf(die.again(), probe, frame));
    }
    return added;
  }

  /** The odds of what one die gives an additive probe. */
  private FaceDistribution valuesOf(FaceDistribution kind, Probe probe, long[] frame) {
    if (probe.isWholeSum()) {
      return kind;
    }
    FaceWalk.Reading reading = new FaceWalk.Reading(List.of(probe), List.of(Partition.ALL), frame);
    List<FaceDistribution.Run> pieces = new ArrayList<>();
    for (FaceBand band : new FaceWalk(List.of(dice(kind, 1, 0)), reading, values, budget).bands()) {
      boolean exact = band.interest() == ProbeReader.Interest.EXACT;
      long value = exact ? band.low() : probe.copies(band.low(), frame);
      pieces.add(new FaceDistribution.Run(value, value + band.faces() - 1, band.weights()[0]));
    }
    return FaceDistribution.of(pieces, kind.whole(), kind.loss(), budget);
  }

  private WeightTable solve(List<DiceGroup> groups, FaceWalk.Reading reading) {
    int width = 1 + reading.probes().size();
    if (groups.isEmpty() || (width == 1 && isSure(groups))) {
      WeightTable table = new WeightTable(width, budget);
      table.add(new long[width], arithmetic.one());
      return table;
    }
    DiceGroup group = groups.get(0);
    if (groups.size() == 1
        && width == 2
        && group.counting() != DiceGroup.Counting.HANDS
        && !group.kind().runs().isEmpty()) {
      WeightTable table =
          byPolynomial(group, reading.probes().get(0), reading.cells().get(0), reading.frame());
      if (table != null) {
        return table;
      }
    }
    BigInteger whole = whole(groups);
    WayCounts counts =
        new FaceWalk(groups, reading, values, budget).run(whole, arithmetic.dust() / 1000);
    BigInteger dropped =
        arithmetic.isExact() ? BigInteger.ZERO : DiceGroup.ways(groups, false, budget);
    for (int row = 0; row < counts.size() && !arithmetic.isExact(); row++) {
      dropped = dropped.subtract(counts.ways(row));
    }
    WeightTable table = table(counts, width, groups, whole);
    if (dropped.signum() > 0) {
      table.lose(WeightTable.UNRESOLVED, arithmetic.of(dropped, whole));
    }
    return table;
  }

  private static boolean isSure(List<DiceGroup> groups) {
    for (DiceGroup group : groups) {
      if (!group.kind().weight().equals(group.kind().whole())) {
        return false;
      }
    }
    return true;
  }

  private @Nullable WeightTable byPolynomial(
      DiceGroup group, Probe probe, Partition cells, long[] frame) {
    long dice = group.count();
    boolean plainSum = probe.fold() == Probe.Fold.SUM && probe.takesEveryFace();
    List<DiceGroup> groups = List.of(group);
    if (counting == DiceGroup.Counting.COMBINATIONS) {
      if (!plainSum || !probe.sieves().isEmpty() || dice == 1) {
        return null;
      }
      SumPolynomials sums = new SumPolynomials(group.kind(), arithmetic);
      return sums.hasNoGaps()
          ? table(sums.combinations(dice, cells), 2, groups, whole(groups))
          : null;
    }
    if (probe.isAdditive()) {
      FaceDistribution kind = valuesOf(group.kind(), probe, frame);
      if (dice == 1 && (!cells.isAll() || Words.isWord(kind.runs().get(0).low()))) {
        return null;
      }
      SumPolynomials sums = new SumPolynomials(kind, arithmetic);
      if (!sums.isDense(dice)) {
        return null;
      }
      if (!arithmetic.isExact()
          && (double) dice * kind.whole().bitLength() > 64
          && dice > 1
          && kind.faces() < 20_000) {
        return sums.roughly(dice, cells);
      }
      BigInteger whole = whole(groups);
      return table(sums.ofAll(dice, cells), 2, groups, whole);
    }
    if (plainSum && probe.sieves().size() == 1 && probe.sieves().get(0).isRanked()) {
      Sieve keep = probe.sieves().get(0);
      long count = Math.max(0, Math.min(dice, keep.count().valueIn(frame)));
      long kept = keep.op() == Sieve.Op.DROP ? dice - count : count;
      if (kept == dice) {
        return byPolynomial(group, Probe.SUM, cells, frame);
      }
      if (kept > 1) {
        SumPolynomials sums = new SumPolynomials(group.kind(), arithmetic);
        if (sums.isDense(kept) && !arithmetic.isExact() && dice <= MOST_ROUGH_DICE) {
          return sums.roughlyOfEnd((int) dice, (int) kept, keep.keptEnd(), cells);
        } else if (sums.isDense(kept)) {
          BigInteger whole = whole(groups);
          return table(sums.ofEnd(dice, (int) kept, keep.keptEnd(), cells), 2, groups, whole);
        }
      }
    }
    return null;
  }

  private WeightTable table(WayCounts counts, int width, List<DiceGroup> groups, BigInteger whole) {
    WeightTable table = new WeightTable(width, budget);
    long[] key = new long[width];
    Denominator shared = arithmetic.isExact() ? arithmetic.denominator(whole) : null;
    counts.discard();
    for (int row = 0; row < counts.size(); row++) {
      counts.copy(row, key);
      BigInteger ways = counts.ways(row);
      if (ways.signum() != 0) {
        table.add(
            key, shared == null ? arithmetic.of(ways, whole) : new RationalWeight(ways, shared));
      }
    }
    if (!isSure(groups)) {
      BigInteger kept = DiceGroup.ways(groups, false, budget);
      long loss = WeightTable.UNRESOLVED;
      for (DiceGroup group : groups) {

        loss = Math.min(loss, group.kind().loss());
      }
      table.lose(loss, arithmetic.of(whole.subtract(kept), whole));
    }
    return table;
  }

  /**
   * The mean and the mean square of an additive probe of some rolled dice, with no table; null if
   * the die can fail or its explosions have a limit.
   */
  public Weight @Nullable [] moments(Origin rolled, Probe probe, long[] frame) {
    Explosion explosion;
    if (rolled.die() instanceof Die.Exploding die) {
      explosion = kinds(rolled, frame).explosion(die);
      if (explosion.limit() != Explosion.ENDLESS || !isTotal(probe, die)) {
        return null;
      }
    } else {
      FaceDistribution kind = rolled.die().accept(kinds(rolled, frame));
      explosion = new Explosion(kind, kind, FaceDistribution.of(Multiset.EMPTY, budget), 0, false);
    }
    return explosion.base().weight().equals(explosion.base().whole())
        ? PoolMoments.of(added(explosion, probe, frame), rolled.count().valueIn(frame), arithmetic)
        : null;
  }
}
