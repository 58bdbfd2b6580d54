package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Words;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.Denominator;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.Rational;
import rollbook.internal.exact.base.Table;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.source.Span;

/** Finds the joint odds of what is read from one roll, by the quickest method that fits. */
public final class Rolls {
  private final Arithmetic arithmetic;
  private final Budget budget;
  private final Values values;
  private final Kinds kinds;
  private final Group.Counting counting;

  /**
   * Makes a solver of rolls.
   *
   * @param combinations whether each combination of faces is to count as equally likely
   */
  public Rolls(Arithmetic arithmetic, Values values, Kinds kinds, boolean combinations) {
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    this.values = values;
    this.kinds = kinds;
    this.counting = combinations ? Group.Counting.COMBINATIONS : Group.Counting.ORDERINGS;
  }

  /** A table of results: how the roll ended, then what each probe read, up to its cells. */
  public Table solve(
      List<Origin> origins, List<Probe> probes, List<Cells> cells, long[] frame, Span span) {
    try {
      return solve(origins, new Walk.Reading(probes, cells, frame), span);
    } catch (ArithmeticException e) {
      throw new OverBudget(OverBudget.Outlook.HOPELESS, "a sum of its dice may grow too large");
    } catch (OverBudget e) {
      throw e.because("a roll can fall in too many ways");
    }
  }

  private Table solve(List<Origin> origins, Walk.Reading reading, Span span) {
    long[] frame = reading.frame();
    List<Probe> probes = reading.probes();
    if (origins.size() == 1
        && origins.get(0) instanceof Origin.Rolled rolled
        && rolled.die() instanceof Die.Exploding die
        && (probes.isEmpty() || (probes.size() == 1 && isTotal(probes.get(0), die)))) {
      return explodingTotal(
          kinds.explosion(die, frame, span), rolled.count().valueIn(frame), reading);
    }
    List<Case> cases = List.of(new Case(List.of(), BigInteger.ONE));
    for (Origin origin : origins) {
      List<Case> own = cases(origin, frame, span);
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
  private record Case(List<Group> groups, BigInteger ways) {
    Case and(Case other) {
      List<Group> both = new ArrayList<>(groups);
      for (Group group : other.groups) {
        if (group.count() > 0) {
          both.add(group);
        }
      }
      return new Case(both, ways.multiply(other.ways));
    }
  }

  private List<Case> cases(Origin origin, long[] frame, Span span) {
    List<Group> groups = new ArrayList<>();
    if (origin instanceof Origin.Rolled rolled) {
      long count = rolled.count().valueIn(frame);
      if (rolled.die() instanceof Die.Exploding die && (!die.compound() || count == 0)) {
        return cases(kinds.explosion(die, frame, span), count);
      }
      groups.add(dice(kinds.of(rolled.die(), frame, span), count));
    } else if (origin instanceof Origin.Remaining rest) {
      Kind kind = kinds.of(rest.die(), frame, span).only(rest.excluded().negate(), frame, budget);
      groups.add(
          dice(new Kind(kind.runs(), kind.weight(), kind.loss()), rest.count().valueIn(frame)));
    } else if (origin instanceof Origin.Dealt dealt) {
      Multiset deck = values.pool(dealt.deck().valueIn(frame));
      List<Kind.Run> cards = new ArrayList<>();
      for (int at = 0; at < deck.faces(); at++) {
        cards.add(new Kind.Run(deck.face(at), deck.face(at), BigInteger.valueOf(deck.count(at))));
      }
      Kind kind = Kind.of(cards, BigInteger.valueOf(deck.size()), Table.UNRESOLVED, budget);
      groups.add(new Group(kind, dealt.count().valueIn(frame), Group.Counting.HANDS));
    } else if (origin instanceof Origin.Boosted boosted) {
      Multiset dice = values.pool(boosted.pool().valueIn(frame));
      for (int at = 0; at < dice.faces(); at++) {
        Kind extra = kinds.of(boosted.extra(), frame, span);
        groups.add(dice(extra.shifted(dice.face(at)), dice.count(at)));
      }
    } else {
      Multiset dice = origin.dice(frame, values);
      for (int at = 0; at < dice.faces(); at++) {
        groups.add(dice(Kind.uniform(dice.face(at), 1), dice.count(at)));
      }
    }
    return List.of(new Case(groups, BigInteger.ONE));
  }

  private List<Case> cases(Explosion explosion, long starts) {
    List<Case> cases = new ArrayList<>();
    for (Explosion.Fall fall : explosion.falls(starts, arithmetic)) {
      List<Group> groups =
          List.of(
              dice(explosion.stop(), starts - fall.last()),
              dice(explosion.again(), fall.exploded()),
              dice(explosion.base(), fall.last()));
      cases.add(new Case(groups, fall.ways()));
    }
    return cases;
  }

  private Group dice(Kind kind, long count) {
    return new Group(kind, Math.max(0, count), counting);
  }

  /** Adds up the cases, whose groups lack the weight of the faces that belong to other cases. */
  private Table mix(List<Case> cases, Walk.Reading reading) {
    int width = 1 + reading.probes().size();
    Table table = new Table(width, budget);
    long[] key = new long[width];
    Arithmetic exact = new Arithmetic(budget, 0);
    Weight lost = exact.one();
    long loss = Table.UNRESOLVED;
    for (Case each : cases) {
      BigInteger whole = whole(each.groups);
      BigInteger kept = each.ways;
      List<Group> groups = new ArrayList<>();
      for (Group group : each.groups) {
        Kind kind = group.kind();
        BigInteger weight = kind.weight();
        kept = kept.multiply(group.all(weight, group.count(), budget));
        groups.add(
            new Group(new Kind(kind.runs(), weight, kind.loss()), group.count(), group.counting()));
        loss = Math.min(loss, kind.loss());
      }
      if (kept.signum() > 0) {
        lost = lost.plus(exact.of(kept.negate(), whole));
        Weight share = arithmetic.of(kept, whole);
        Table part = solve(groups, reading);
        for (int row = 0; row < part.size(); row++) {
          part.copy(row, key);
          table.add(key, part.weight(row).times(share));
        }
        part.discard();
      }
    }
    if (lost instanceof Rational rest && !rest.isZero()) {
      table.lose(loss, arithmetic.of(rest.numerator(), rest.denominator()));
    }
    return table;
  }

  private BigInteger whole(List<Group> groups) {
    BigInteger whole = BigInteger.ONE;
    for (Group group : groups) {
      if (group.counting() == Group.Counting.ORDERINGS) {
        arithmetic.foreseeBits((group.kind().whole().bitLength() - 1.0) * group.count());
      }
      whole = budget.multiply(whole, group.all(group.kind().whole(), group.count(), budget));
    }
    return whole;
  }

  private Table explodingTotal(Explosion explosion, long dice, Walk.Reading reading) {
    if (reading.probes().isEmpty() || dice == 0) {
      return solve(dice == 0 ? List.of() : List.of(dice(explosion.base(), dice)), reading);
    }
    Probe probe = reading.probes().get(0);
    Kind stop = valuesOf(explosion.stop(), probe, reading.frame());
    Kind again = valuesOf(explosion.again(), probe, reading.frame());
    Kind total = explosion.total(stop, again, reading.cells().get(0).cap(), arithmetic);
    return solve(
        List.of(dice(total, dice)),
        new Walk.Reading(List.of(Probe.SUM), reading.cells(), reading.frame()));
  }

  /** The odds of what one die gives an additive probe. */
  private Kind valuesOf(Kind kind, Probe probe, long[] frame) {
    if (probe.isWholeSum()) {
      return kind;
    }
    Walk.Reading reading = new Walk.Reading(List.of(probe), List.of(Cells.ALL), frame);
    List<Kind.Run> pieces = new ArrayList<>();
    for (Band band : new Walk(List.of(dice(kind, 1)), reading, values, budget).bands()) {
      boolean exact = band.interest() == Reader.Interest.EXACT;
      long value = exact ? band.low() : probe.copies(band.low(), frame);
      pieces.add(new Kind.Run(value, value + band.faces() - 1, band.weights()[0]));
    }
    return Kind.of(pieces, kind.whole(), kind.loss(), budget);
  }

  private Table solve(List<Group> groups, Walk.Reading reading) {
    int width = 1 + reading.probes().size();
    if (groups.isEmpty() || (width == 1 && isSure(groups))) {
      Table table = new Table(width, budget);
      table.add(new long[width], arithmetic.one());
      return table;
    }
    Group group = groups.get(0);
    if (groups.size() == 1
        && width == 2
        && group.counting() != Group.Counting.HANDS
        && !group.kind().runs().isEmpty()) {
      Table table =
          byPolynomial(group, reading.probes().get(0), reading.cells().get(0), reading.frame());
      if (table != null) {
        return table;
      }
    }
    BigInteger whole = whole(groups);
    return table(new Walk(groups, reading, values, budget).run(), width, groups, whole);
  }

  private static boolean isSure(List<Group> groups) {
    for (Group group : groups) {
      if (!group.kind().weight().equals(group.kind().whole())) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Table byPolynomial(Group group, Probe probe, Cells cells, long[] frame) {
    long dice = group.count();
    boolean plainSum = probe.fold() == Probe.Fold.SUM && probe.takesEveryFace();
    List<Group> groups = List.of(group);
    if (counting == Group.Counting.COMBINATIONS) {
      if (!plainSum || !probe.sieves().isEmpty() || dice == 1) {
        return null;
      }
      Sums sums = new Sums(group.kind(), arithmetic);
      return sums.hasNoGaps()
          ? table(sums.combinations(dice, cells), 2, groups, whole(groups))
          : null;
    }
    if (probe.isAdditive()) {
      Kind kind = valuesOf(group.kind(), probe, frame);
      if (dice == 1 && (!cells.isAll() || Words.isWord(kind.runs().get(0).low()))) {
        return null;
      }
      Sums sums = new Sums(kind, arithmetic);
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
    if (plainSum
        && probe.sieves().size() == 1
        && probe.sieves().get(0) instanceof Sieve.Keep keep) {
      long count = Math.max(0, Math.min(dice, keep.count().valueIn(frame)));
      long kept = keep.drop() ? dice - count : count;
      End end = keep.drop() == (keep.end() == End.LOWEST) ? End.HIGHEST : End.LOWEST;
      if (kept == dice) {
        return byPolynomial(group, Probe.SUM, cells, frame);
      }
      if (kept > 1) {
        Sums sums = new Sums(group.kind(), arithmetic);
        if (sums.isDense(kept)) {
          BigInteger whole = whole(groups);
          return table(sums.ofEnd(dice, (int) kept, end, cells), 2, groups, whole);
        }
      }
    }
    return null;
  }

  private Table table(Counts counts, int width, List<Group> groups, BigInteger whole) {
    Table table = new Table(width, budget);
    long[] key = new long[width];
    Denominator shared = arithmetic.isExact() ? arithmetic.denominator(whole) : null;
    counts.discard();
    for (int row = 0; row < counts.size(); row++) {
      counts.copy(row, key);
      BigInteger ways = counts.ways(row);
      if (ways.signum() != 0) {
        table.add(key, shared == null ? arithmetic.of(ways, whole) : new Rational(ways, shared));
      }
    }
    if (!isSure(groups)) {
      BigInteger kept = BigInteger.ONE;
      long loss = Table.UNRESOLVED;
      for (Group group : groups) {
        kept = kept.multiply(group.all(group.kind().weight(), group.count(), budget));
        loss = Math.min(loss, group.kind().loss());
      }
      table.lose(loss, arithmetic.of(whole.subtract(kept), whole));
    }
    return table;
  }

  /**
   * The mean and the mean square of an additive probe of some dice, with no table; null if the die
   * can fail or its explosions have a limit.
   */
  public Weight @Nullable [] moments(Origin.Rolled rolled, Probe probe, long[] frame, Span span) {
    Kind stop;
    Kind again = new Kind(List.of(), BigInteger.ONE, Table.UNRESOLVED);
    if (rolled.die() instanceof Die.Exploding die) {
      Explosion explosion = kinds.explosion(die, frame, span);
      if (explosion.limit() != Explosion.ENDLESS || !isTotal(probe, die)) {
        return null;
      }
      stop = explosion.stop();
      again = explosion.again();
    } else {
      stop = kinds.of(rolled.die(), frame, span);
    }
    if (!stop.weight().add(again.weight()).equals(stop.whole())) {
      return null;
    }
    BigInteger[] stopping = powerSums(valuesOf(stop, probe, frame));
    BigInteger[] going = powerSums(valuesOf(again, probe, frame));
    BigInteger bottom = stop.weight();
    BigInteger first = stopping[0].add(going[0]);
    BigInteger second =
        stopping[1].add(going[1]).multiply(bottom).add(going[0].multiply(first).shiftLeft(1));
    BigInteger dice = BigInteger.valueOf(rolled.count().valueIn(frame));
    BigInteger square = second.add(first.pow(2).multiply(dice.subtract(BigInteger.ONE)));
    return new Weight[] {
      arithmetic.of(first.multiply(dice), bottom),
      arithmetic.of(square.multiply(dice), bottom.pow(2))
    };
  }

  /** The weighted sums of the faces and of their squares. */
  private static BigInteger[] powerSums(Kind kind) {
    BigInteger first = BigInteger.ZERO;
    BigInteger second = BigInteger.ZERO;
    for (Kind.Run run : kind.runs()) {
      BigInteger length = BigInteger.valueOf(run.length());
      BigInteger ends = BigInteger.valueOf(run.low()).add(BigInteger.valueOf(run.high()));
      BigInteger spread = length.pow(2).subtract(BigInteger.ONE);
      BigInteger squares = ends.pow(2).multiply(BigInteger.valueOf(3)).add(spread).multiply(length);
      first = first.add(ends.multiply(length).shiftRight(1).multiply(run.each()));
      second = second.add(squares.divide(BigInteger.valueOf(12)).multiply(run.each()));
    }
    return new BigInteger[] {first, second};
  }
}
