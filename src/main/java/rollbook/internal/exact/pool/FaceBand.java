package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.End;
import rollbook.internal.core.Faces;
import rollbook.internal.exact.base.Budget;

/**
 * Faces that a walk takes together.
 *
 * @param low one of the faces; in an exact band the lowest
 * @param faces how many are walked apart; 1 where only their joint count matters
 * @param weights for each group, of each of those
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or hashed.
record FaceBand(long low, long faces, ProbeReader.Interest interest, BigInteger[] weights) {
  private static final int BAND_STEPS = 60;
  private static final int BAND_BYTES = 300;

  /** The bands from one end; the faces that no reader looks at come last, as one. */
  static List<FaceBand> of(
      List<DiceGroup> groups, List<ProbeReader> readers, End start, long[] frame, Budget budget) {
    TreeSet<Long> starts = new TreeSet<>();
    boolean parity = false;
    boolean ordered = false;
    for (ProbeReader reader : readers) {
      for (Sieve sieve : Sieve.withNested(reader.probe.sieves())) {
        ordered |= sieve.isRanked() || sieve.pairsOff();
      }
      parity |= addStarts(reader, groups, frame, starts, budget);
    }
    for (DiceGroup group : groups) {
      for (FaceDistribution.Run run : group.kind().runs()) {
        starts.add(run.low());
        starts.add(run.high() + 1);
      }
    }
    Merger merger = new Merger(readers, ordered, budget);
    int[] runs = new int[groups.size()];
    List<FaceDistribution> dice = new ArrayList<>();
    for (DiceGroup group : groups) {
      dice.add(group.kind());
    }
    for (long low : starts) {
      Long next = starts.higher(low);
      long length = (next == null ? Long.MAX_VALUE : next - 1) - low + 1;
      BigInteger[] weights = weightsAt(low, dice, runs);
      if (weights.length == 0) {
        continue;
      }
      if (!parity || length == 1) {
        merger.add(low, length, weights);
      } else if (!ordered && !merger.isExact(low) && !merger.isExact(low + 1)) {
        merger.add(low, (length + 1) / 2, weights);
        merger.add(low + 1, length / 2, weights);
      } else {
        budget.foresee((double) BAND_STEPS * length, (double) BAND_BYTES * length);
        for (long offset = 0; offset < length; offset++) {
          merger.add(low + offset, 1, weights);
        }
      }
    }
    return merger.bands(start);
  }

  /** Each group's weight for a face, or none if no group has it. Faces must come ascending. */
  static BigInteger[] weightsAt(long face, List<FaceDistribution> dice, int[] runs) {
    BigInteger[] weights = new BigInteger[runs.length];
    boolean shows = false;
    for (int group = 0; group < runs.length; group++) {
      List<FaceDistribution.Run> all = dice.get(group).runs();
      while (runs[group] < all.size() && all.get(runs[group]).high() < face) {
        runs[group]++;
      }
      boolean has = runs[group] < all.size() && all.get(runs[group]).low() <= face;
      weights[group] = has ? all.get(runs[group]).each() : BigInteger.ZERO;
      shows |= has;
    }
    return shows ? weights : new BigInteger[0];
  }

  /** Adds the faces at which the reader's view changes; true if it also looks at parity. */
  private static boolean addStarts(
      ProbeReader reader, List<DiceGroup> groups, long[] frame, Set<Long> starts, Budget budget) {
    Faces own = reader.probe.faces();
    FaceDistribution.addStarts(own, frame, starts);
    boolean parity = own.evens() != own.odds();
    for (Sieve sieve : Sieve.withNested(reader.probe.sieves())) {
      FaceDistribution.addStarts(sieve.faces(), frame, starts);
      parity |= sieve.faces().evens() != sieve.faces().odds();
    }
    for (int stretch = 0; reader.readsOneFace() && stretch < reader.cells.stretches(); stretch++) {
      long firstCut = reader.cells.first(stretch);
      long lastCut = reader.cells.last(stretch);
      for (DiceGroup group : groups) {
        for (FaceDistribution.Run run : group.kind().runs()) {
          long first = firstCut == -Partition.FAR ? run.low() : Math.max(run.low(), firstCut);
          long last = lastCut == Partition.FAR ? run.high() : Math.min(run.high(), lastCut);
          long cuts = first > last ? 0 : last - first + 1;
          budget.foresee((double) BAND_STEPS * cuts, (double) BAND_BYTES * cuts);
          for (long offset = 0; offset < cuts; offset++) {
            starts.add(first + offset);
          }
        }
      }
    }
    return parity;
  }

  /** Puts stretches of faces, which come ascending, into bands. */
  private static final class Merger {
    private final List<ProbeReader> readers;
    private final boolean ordered;
    private final Budget budget;
    private final List<FaceBand> bands = new ArrayList<>();
    private final Map<String, FaceBand> open = new HashMap<>();
    private @Nullable FaceBand ignored;

    Merger(List<ProbeReader> readers, boolean ordered, Budget budget) {
      this.readers = readers;
      this.ordered = ordered;
      this.budget = budget;
    }

    private ProbeReader.Interest interest(long face, StringBuilder mark) {
      ProbeReader.Interest most = ProbeReader.Interest.NONE;
      for (ProbeReader reader : readers) {
        ProbeReader.Interest interest = reader.interest(face, mark);
        most = interest.compareTo(most) > 0 ? interest : most;
      }
      return most;
    }

    boolean isExact(long face) {
      return interest(face, new StringBuilder()) == ProbeReader.Interest.EXACT;
    }

    void add(long low, long faces, BigInteger[] weights) {
      budget.spend(BAND_STEPS);
      StringBuilder mark = new StringBuilder();
      ProbeReader.Interest interest = interest(low, mark);
      FaceBand band = interest == ProbeReader.Interest.NONE ? ignored : open.get(mark.toString());
      if (band == null && ordered && interest != ProbeReader.Interest.NONE) {
        open.clear();
      }
      if (interest.compareTo(ProbeReader.Interest.COUNTED) > 0) {
        bands.add(new FaceBand(low, faces, interest, weights));
        return;
      }
      if (band == null) {
        band = new FaceBand(low, 1, interest, new BigInteger[weights.length]);
        Arrays.fill(band.weights, BigInteger.ZERO);
        if (interest == ProbeReader.Interest.NONE) {
          ignored = band;
        } else {
          bands.add(band);
          open.put(mark.toString(), band);
        }
      }
      for (int group = 0; group < weights.length; group++) {
        BigInteger more = weights[group].multiply(BigInteger.valueOf(faces));
        band.weights[group] = band.weights[group].add(more);
      }
    }

    List<FaceBand> bands(End start) {
      if (start == End.HIGHEST) {
        Collections.reverse(bands);
      }
      if (ignored != null) {
        bands.add(ignored);
      }
      return bands;
    }
  }
}
