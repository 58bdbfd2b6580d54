package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Cells;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.exact.pool.Signature;

/**
 * Gives one face to all the cards of a deck that nothing tells apart, so that it has few states.
 */
final class Decks {
  private static final long[] NO_VARIABLES = {};

  private final List<Step> all = new ArrayList<>();
  private final Map<Integer, Multiset> merged = new HashMap<>();
  private final Budget budget;

  private final Ranges ranges;
  private final Demands demands;

  /** What the steps that see a deck's cards can tell of a face. */
  private static final class Marks {
    final List<Faces> sought = new ArrayList<>();
    final List<Cells> compared = new ArrayList<>();

    /** Whether cards are sorted, so that only neighbours may share a face. */
    boolean ordered;

    String of(long face) {
      StringBuilder mark = new StringBuilder();
      for (Faces faces : sought) {
        mark.append(faces.copies(face, NO_VARIABLES)).append(' ');
      }
      for (Cells cells : compared) {
        mark.append(cells.representative(face)).append(' ');
      }
      return mark.toString();
    }
  }

  private Decks(Flat flat, Ranges ranges, Budget budget) {
    this.ranges = ranges;
    this.demands = new Demands(flat, ranges, budget);
    this.budget = budget;
  }

  static Flat mergeFaces(Flat flat, Routines routines, Budget budget) {
    Decks pass = new Decks(flat, new Ranges(flat, routines, budget), budget);
    pass.collect(flat.steps());
    for (Step step : pass.all) {
      if (step instanceof Step.Read read && full(read) instanceof Origin.Listed listed) {
        Expr.Load deck = read.writes().get(0);
        if (!pass.merged.containsKey(deck.slot())) {
          pass.merged.put(deck.slot(), pass.merge(listed.dice(), deck));
        }
      }
    }
    return pass.merged.isEmpty() ? flat : flat.with(pass.replace(flat.steps()));
  }

  private static @Nullable Origin full(Step.Read read) {
    return read.origins().size() == 1 ? read.origins().get(0) : null;
  }

  private void collect(List<Step> steps) {
    for (Step step : steps) {
      all.add(step);
      for (List<Step> inner : step.inner()) {
        collect(inner);
      }
    }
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
        Usage.mark(step.reads(), reads);
        if (reads.intersects(holders) && !follow(step, deck, holders, marks)) {
          return cards;
        }
      }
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
      boolean readsCards = origin instanceof Origin.Boosted;
      if (origin instanceof Origin.Rolled rolled) {
        List<Expr.Atom> variables = new ArrayList<>();
        new Signature(variables).add(rolled.die());
        readsCards = !variables.isEmpty();
      }
      if (readsCards) {
        return false;
      }
    }
    boolean draws = full(read) instanceof Origin.Held held && Usage.same(held.pool(), deck);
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
        if (sieve instanceof Sieve.Only only) {
          marks.sought.add(only.faces());
        } else if (sieve instanceof Sieve.Keep) {
          marks.ordered = true;
        } else if (!draws) {
          return false;
        }
      }
    }
    return true;
  }

  /** The faces that a sum tells apart: those of its own cells if it is of one card. */
  private Cells faceCells(Step.Read read, int probe) {
    Cells cells = demands.of(read.writes().get(probe));
    Ranges.Dice cards = ranges.reaching(read, read.probes().get(probe));
    if (cards.size().high() <= 1) {
      return cells;
    }
    return cards.faces().low() >= 0 ? Cells.cutsFrom(-Cells.FAR, cells.cap()) : Cells.ALL;
  }

  private List<Step> replace(List<Step> steps) {
    List<Step> replaced = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Step.Read read && full(read) instanceof Origin.Listed) {
        Expr.Load deck = read.writes().get(0);
        Origin cards = new Origin.Listed(Objects.requireNonNull(merged.get(deck.slot())));
        replaced.add(new Step.Read(deck, Probe.LIST, cards, read.span()));
      } else {
        List<List<Step>> inner = new ArrayList<>();
        for (List<Step> list : step.inner()) {
          inner.add(replace(list));
        }
        replaced.add(step.around(inner));
      }
    }
    return replaced;
  }
}
