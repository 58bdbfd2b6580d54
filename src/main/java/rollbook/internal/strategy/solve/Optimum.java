package rollbook.internal.strategy.solve;

import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Limits;
import rollbook.internal.strategy.graph.GameGraph;
import rollbook.internal.strategy.graph.SearchBudget;

/** A best policy for a game's graph, with its value. */
public final class Optimum {
  /**
   * Most games have fewer states. With more, those so far are tried before the rest are explored.
   */
  private static final int FIRST_STATES = 20_000;

  /** No number in a trial is larger, so no state that is left unexplored is worth more. */
  private static final double LARGEST = 0x1p63;

  /** How much, as a share of the value, the unexplored states may bear on it. */
  private static final double NEGLIGIBLE = 1e-12;

  /** The least steps that an edge costs in fractions. */
  private static final int EXACT_EDGE_STEPS = 150;

  private final Arena arena;
  private final FloatValuation floats;
  private final Policy best;
  private TieBreaker ties;
  private @Nullable BigFraction fraction;
  private double unexplored;

  private Optimum(Arena arena, DecisionProblem.Aim aim, double beyond, SearchBudget budget) {
    this.arena = arena;
    this.floats = new FloatValuation(arena, beyond, budget);
    this.best = new Policy(arena);
    new PolicyIteration(best, floats, aim, budget).solve();
    this.ties = new TieBreaker(best, floats, budget);
  }

  /** Explores and solves. Throws a {@link Fault} if some way of playing fails or has no value. */
  public static Optimum of(
      GameGraph graph, DecisionProblem.Aim aim, Limits limits, SearchBudget budget) {
    Optimum early = graph.explore(FIRST_STATES) ? null : cutOff(new Arena(graph), aim, budget);
    if (early != null) {
      return early;
    }
    graph.explore(Integer.MAX_VALUE);
    Optimum optimum = new Optimum(new Arena(graph), aim, 0, budget);
    if (graph.doubt() == 0) {
      optimum.tryFractions(aim, budget, new SearchBudget(limits.quickWork(), 0, budget.monitor()));
    }
    return optimum;
  }

  /**
   * A game with no bound on its states has a best play all the same, if it hardly matters whether
   * those left unexplored are the best possible or the worst. Null if that is not shown.
   */
  private static @Nullable Optimum cutOff(
      Arena arena, DecisionProblem.Aim aim, SearchBudget budget) {
    try {
      Optimum low = new Optimum(arena, aim, aim.chance() ? 0 : -LARGEST, budget);
      Optimum high = new Optimum(arena, aim, aim.chance() ? 1 : LARGEST, budget);
      Optimum wary = aim.highest() ? low : high;
      wary.unexplored = Math.abs(high.value() - low.value());
      return wary.unexplored <= NEGLIGIBLE * Math.abs(wary.value()) ? wary : null;
    } catch (Fault unproved) {
      // A side may gain by stalling only because of what was assumed.
      return null;
    }
  }

  private void tryFractions(DecisionProblem.Aim aim, SearchBudget budget, SearchBudget own) {
    try {
      own.foresee((double) EXACT_EDGE_STEPS * arena.firstEdge(arena.size()), 0);
      ExactValuation exact = new ExactValuation(arena, own);
      Policy proved = best.copy();
      new PolicyIteration(proved, exact, aim, own).solve();
      exact.spendFrom(budget);
      ties = new TieBreaker(proved, exact, budget);
      fraction = exact.value(arena.start());
    } catch (SearchBudget.Spent tooLong) {
      fraction = null;
    }
  }

  private double value() {
    return floats.roughly(arena.start());
  }

  /** Whether states were left unexplored, because they hardly matter. */
  public boolean isCutOff() {
    return arena.graph.explored() < arena.size();
  }

  /** The best policy that takes the first tied option that lets play end. */
  public Policy policy() {
    return ties.settle(state -> 0);
  }

  /** Other best policies, which take the last tied option or a scattering; none if nothing ties. */
  public List<Supplier<Policy>> alternatives(Policy first) {
    if (first.reached(0).stream().noneMatch(state -> ties.countTied(arena.renumbered(state)) > 1)) {
      return List.of();
    }
    return List.of(
        () -> ties.settle(state -> ties.countTied(state) - 1),
        () ->
            ties.settle(
                state ->
                    ties.countTied(state) > 2
                        ? 1
                        : Integer.bitCount(state) % ties.countTied(state)));
  }

  /** The aim's value, with a bound on its error if it is no fraction. */
  public Exact exact(Policy policy) {
    return fraction == null
        ? Exact.within(value(), floats.error(policy) + unexplored)
        : Exact.of(Fraction.of(fraction.getNumerator(), fraction.getDenominator()));
  }

  /**
   * What is still to be added to the aim, on average, once a state of the graph takes an option.
   */
  public double worth(int original, int option) {
    return floats.option(arena.firstEdge(arena.renumbered(original)) + option);
  }
}
