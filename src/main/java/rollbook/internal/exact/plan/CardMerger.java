package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Partition;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;

/**
 * Gives one face to all the cards of a deck that nothing tells apart, so that it has few states.
 */
final class CardMerger {
  private static final long[] NO_VARIABLES = {};

  private final List<Step> all;
  private final BitSet shown = new BitSet();
  private final Map<Integer, Multiset> merged = new HashMap<>();
  private final Budget budget;

  private final RangeAnalysis ranges;
  private final ValuePartitioner demands;

  /** What the steps that see a deck's cards can tell of a face. */
  private static final class Marks {
    final List<Faces> sought = new ArrayList<>();
    final List<Partition> compared = new ArrayList<>();

    /** Whether cards are sorted, so that only neighbours may share a face. */
    boolean ordered;

    String of(long face) {
      StringBuilder mark = new StringBuilder();
      for (Faces faces : sought) {
        mark.append(faces.copies(face, NO_VARIABLES)).append(' ');
      }
      for (Partition cells : compared) {
        mark.append(cells.representative(face)).append(' ');
      }
      return mark.toString();
    }
  }

  private CardMerger(FlatProgram flat, RangeAnalysis ranges, Budget budget) {
    this.all = Step.withNested(flat.steps());
    DefUse.mark(flat.results(), shown);
    this.ranges = ranges;
    this.demands = new ValuePartitioner(flat, ranges, budget);
    this.budget = budget;
  }

  static FlatProgram mergeFaces(FlatProgram flat, RoutineTable routines, Budget budget) {
    for (Step step : Step.withNested(flat.steps())) {
      if (step instanceof Step.Read read && read.isOf(Origin.Form.LISTED)) {
        return flat.with(
            new CardMerger(flat, new RangeAnalysis(flat, routines, budget), budget)
                .replace(flat.steps()));
      }
    }
    return flat;
  }

  private Multiset merge(Multiset cards, Expr.Load deck) {
    Marks marks = new Marks();
    BitSet holders = new BitSet();
    holders.set(deck.slot());
    for (int size = 0; size < holders.cardinality(); ) {
      size = holders.cardinality();
      marks = new Marks();
      for (Step step : all) {
        budget.spend(10);
        BitSet reads = new BitSet();
        DefUse.mark(step.reads(), reads);
        if (reads.intersects(holders) && !follow(step, deck, holders, marks)) {
          return cards;
        }
      }
    }
    if (holders.intersects(shown)) {
      return cards;
    }
    Map<String, Integer> firsts = new HashMap<>();
    long[] pairs = new long[2 * cards.faces()];
    for (int at = 0; at < cards.faces(); at++) {
      budget.spend(20 + 5L * (marks.sought.size() + marks.compared.size()));
      String mark = marks.of(cards.face(at));
      if (marks.ordered && !firsts.containsKey(mark)) {
        firsts.clear();
      }
      Integer first = firsts.putIfAbsent(mark, at);
      pairs[2 * at] = cards.face(at);
      pairs[2 * (first == null ? at : first) + 1] += cards.count(at);
    }
    return Multiset.ofPairs(pairs);
  }

  /** Follows the cards through a step; false if it may tell any two faces apart. */
  private boolean follow(Step step, Expr.Load deck, BitSet holders, Marks marks) {
    if (step instanceof Step.Copy copy) {
      holders.set(copy.target().slot());
      return true;
    }
    if (!(step instanceof Step.Read read)) {
      return false;
    }
    for (Origin origin : read.origins()) {
      if (origin.form() == Origin.Form.COMPOUNDED || !ranges.of(origin.die()).isFixed()) {
        return false;
      }
    }
    boolean draws = DefUse.same(read.origins().get(0).value(), deck) && !read.isRandom();
    for (int at = 0; at < read.probes().size(); at++) {
      Probe probe = read.probes().get(at);
      if (probe.fold() == Probe.Fold.LIST) {
        holders.set(read.writes().get(at).slot());
      } else if (probe.fold() == Probe.Fold.SUM && !ranges.mayFail(read)) {
        marks.compared.add(faceCells(read, at));
      } else if (probe.fold() != Probe.Fold.COUNT) {
        return false;
      }
      if (!draws && !probe.atoms().isEmpty()) {
        return false;
      }
      marks.sought.add(probe.faces());
      for (Sieve sieve : probe.sieves()) {
        marks.sought.add(sieve.faces());
        marks.ordered |= sieve.isRanked();
        if (!draws && !sieve.isRanked() && sieve.op() != Sieve.Op.ONLY) {
          return false;
        }
      }
    }
    return true;
  }

  /** The faces that a sum tells apart: those of its own cells if it is of one card. */
  private Partition faceCells(Step.Read read, int probe) {
    Partition cells = demands.of(read.writes().get(probe));
    PoolRange cards = ranges.reaching(read, read.probes().get(probe));
    if (cards.size().high() <= 1) {
      return cells;
    }
    return cards.faces().low() >= 0
        ? Partition.cutsFrom(-Partition.FAR, cells.cap())
        : Partition.ALL;
  }

  private List<Step> replace(List<Step> steps) {
    List<Step> replaced = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Step.Read read && read.isOf(Origin.Form.LISTED)) {
        Expr.Load deck = read.writes().get(0);
        Multiset cards =
            merged.computeIfAbsent(
                deck.slot(), slot -> merge(read.origins().get(0).listed(), deck));
        replaced.add(new Step.Read(deck, Probe.LIST, Origin.listed(cards, read.span())));
      } else {
        replaced.add(step.around(this::replace));
      }
    }
    return replaced;
  }
}
