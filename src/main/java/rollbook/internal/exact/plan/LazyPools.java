package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.pool.Observation;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.source.Span;

/**
 * The rolls that {@link RollDeferrer} has not listed, and all that has been read from them. A pool
 * is a {@link Term}: sieves over these origins, on operands that have been saved.
 */
final class LazyPools {
  /** A pool that can fall in no more ways than this is listed. */
  static final int FEW_POOLS = 60;

  private static final int MOST_ROLLS = 6;
  private static final int MOST_OBSERVATIONS = 16;

  /** A roll with no more ways than this is listed if it decides how many dice join it. */
  private static final int SOME_POOLS = 20_000;

  /**
   * A pool that is not listed.
   *
   * @param sieves null where paths that give it different values have met
   * @param makers the steps that would list it
   * @param deck for a hand, or what hands leave of a deck, the origin of the first hand; else -1
   */
  record Term(@Nullable List<Sieve> sieves, List<Step.Read> makers, int deck) {}

  /**
   * A reading, with the origins that it links and bounds on its parameters' and its lists' variety.
   */
  private record Seen(Observation observation, BitSet origins, double variety, double lists) {}

  /** An origin, with the step that rolls it. */
  private record Source(Origin origin, Step.Read maker, double lists, boolean dependent) {}

  private final List<Source> sources = new ArrayList<>();
  private final List<Seen> seen = new ArrayList<>();

  /** The place of a new origin; it is dependent if an earlier reading may decide its count. */
  int add(Origin origin, Step.Read maker, double lists, boolean dependent) {
    sources.add(new Source(origin, maker, lists, dependent));
    return sources.size() - 1;
  }

  int size() {
    return sources.size();
  }

  Origin origin(int at) {
    return sources.get(at).origin;
  }

  static BitSet origins(List<Sieve> sieves) {
    BitSet origins = new BitSet();
    for (Sieve sieve : Sieve.withNested(sieves)) {
      origins.set(sieve.from(), sieve.to());
    }
    return origins;
  }

  /** Some origins, with all those that a reading or a deck ties to them. */
  private BitSet linked(BitSet some) {
    BitSet linked = (BitSet) some.clone();
    for (int before = -1; before < linked.cardinality(); ) {
      before = linked.cardinality();
      for (Seen earlier : seen) {
        linked.or(earlier.origins.intersects(linked) ? earlier.origins : linked);
      }
      for (int at = 0; at < sources.size(); at++) {
        int first = origin(at).firstHand();
        if (first >= 0 && (linked.get(at) || linked.get(first))) {
          linked.set(at);
          linked.set(first);
        }
      }
    }
    return linked;
  }

  /** The step that makes some readings, given all the earlier ones that bear on them. */
  Step.Read read(List<Observation> readings, double variety, double lists, Span span) {
    BitSet own = new BitSet();
    for (Observation reading : readings) {
      own.or(origins(reading.probe().sieves()));
    }
    BitSet linked = linked(own);
    List<Origin> origins = new ArrayList<>();
    for (int at : Liveness.members(linked)) {
      Origin origin = origin(at);
      int first = origin.firstHand();
      origins.add(
          origin.with(origin.value(), origin.count(), first < 0 ? first : place(first, linked)));
    }
    List<Observation> given = new ArrayList<>();
    for (Seen earlier : seen) {
      if (earlier.origins.intersects(linked)) {
        Observation old = earlier.observation;
        given.add(new Observation(renumbered(old.probe(), linked), old.value(), old.made()));
      }
    }
    List<Expr.Load> targets = new ArrayList<>();
    List<Probe> probes = new ArrayList<>();
    for (Observation reading : readings) {
      seen.add(new Seen(reading, own, targets.isEmpty() ? variety : 1, lists));
      targets.add(reading.value());
      probes.add(renumbered(reading.probe(), linked));
    }
    return new Step.Read(targets, probes, origins, given, span);
  }

  private static int place(int origin, BitSet linked) {
    return linked.get(0, origin).cardinality();
  }

  private static Probe renumbered(Probe probe, BitSet linked) {
    List<Sieve> sieves = renumbered(probe.sieves(), linked);
    boolean all = sieves.get(0).to() - sieves.get(0).from() == linked.cardinality();
    return probe.with(all ? sieves.subList(1, sieves.size()) : sieves);
  }

  private static List<Sieve> renumbered(List<Sieve> sieves, BitSet linked) {
    List<Sieve> renumbered = new ArrayList<>();
    for (Sieve sieve : sieves) {
      renumbered.add(
          sieve.op() == Sieve.Op.ORIGINS
              ? Sieve.origins(place(sieve.from(), linked), place(sieve.to(), linked))
              : sieve.other().isEmpty()
                  ? sieve
                  : Sieve.of(sieve.op(), renumbered(sieve.other(), linked)));
    }
    return renumbered;
  }

  /**
   * The rolls that are better listed after all.
   *
   * @param symmetric whether a step's pool would be listed only up to a symmetry
   */
  List<Step.Read> betterListed(Predicate<Step.Read> symmetric) {
    List<Step.Read> listed = new ArrayList<>();
    BitSet done = new BitSet();
    for (int first = 0; first < sources.size(); first = done.nextClearBit(first)) {
      BitSet one = new BitSet();
      one.set(first);
      BitSet linked = linked(one);
      done.or(linked);
      if (!isWorthDeferring(linked, symmetric.test(sources.get(first).maker))) {
        for (int at : Liveness.members(linked)) {
          listed.add(sources.get(at).maker);
        }
      }
    }
    return listed;
  }

  private boolean isWorthDeferring(BitSet linked, boolean symmetric) {
    double lists = 1;
    int rolls = 0;
    boolean dependent = false;
    for (int at : Liveness.members(linked)) {
      Source source = sources.get(at);
      rolls += source.origin.isKnown() ? 0 : 1;
      lists *= source.dependent ? 1 : source.lists;
      dependent |= source.dependent;
    }
    double variety = 1;
    double widest = 1;
    int readings = 0;
    for (Seen reading : seen) {
      if (reading.origins.intersects(linked)) {
        if (reading.lists > FEW_POOLS && 2 * reading.lists >= lists) {
          return false;
        }
        variety *= reading.variety;
        widest = Math.max(widest, reading.variety);
        readings++;
      }
    }
    if (readings == 0) {
      return true;
    }
    return rolls <= (symmetric ? 2 : MOST_ROLLS)
        && readings <= MOST_OBSERVATIONS
        && !(dependent && (symmetric || lists <= SOME_POOLS))
        && 20 * variety <= lists * widest;
  }
}
