package rollbook.internal.strategy.solve;

import java.util.Arrays;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Fault;
import rollbook.internal.strategy.graph.SearchBudget;
import rollbook.internal.strategy.solve.Arena.Component;
import rollbook.internal.strategy.solve.Attractor.Conduct;

/**
 * Hoffman and Karp's strategy iteration, one component at a time. The leader improves against the
 * follower's best reply. Play always ends under the policy that it starts from, and only a strict
 * gain changes an option, so a policy under which play does not end shows a gain without bound.
 */
final class PolicyIteration {
  /** Rounding could make two policies take turns for ever; the error bound covers what is left. */
  private static final int MOST_ROUNDS = 1000;

  private final Policy policy;
  private final Arena arena;
  private final Valuation values;
  private final SearchBudget budget;
  private final DecisionProblem.Aim aim;

  PolicyIteration(Policy policy, Valuation values, DecisionProblem.Aim aim, SearchBudget budget) {
    this.policy = policy;
    this.arena = policy.arena;
    this.values = values;
    this.aim = aim;
    this.budget = budget;
  }

  /** Makes the policy a best one, and leaves the values as its own. */
  void solve() {
    // Play that never ends has a chance of 0, so whoever wants the higher one must bring it to an
    // end.
    int leader = aim.chance() || aim.highest() ? 1 : -1;
    policy.arena.forEach(
        component -> {
          if (policy.arena.isCycle(component)) {
            solveCycle(component, leader);
          } else {
            int state = component.from();
            budget.spend(2L + arena.firstEdge(state + 1) - arena.firstEdge(state));
            improve(state);
            values.update(policy, state);
          }
        });
  }

  private void solveCycle(Component component, int leader) {
    int[] stalled = start(component, leader);
    iterate(component, leader);
    if (aim.chance()) {
      for (int state : stalled) {
        if (values.roughly(state) > 0) {
          throw Fault.gainsByStalling(arena.loop(state), aim.highest());
        }
      }
      return;
    }
    // Where the two sides can keep play going and it matters which gives way, neither will.
    int[] standoff =
        new Attractor(policy, component, budget)
            .grow(leader, Conduct.STALLS, Conduct.STALLS)
            .others();
    if (Arrays.stream(standoff).map(arena::leaning).filter(side -> side != 0).distinct().count()
        == 2) {
      double[] before = Arrays.stream(standoff).mapToDouble(values::roughly).toArray();
      start(component, -leader);
      iterate(component, -leader);
      for (int at = 0; at < standoff.length; at++) {
        if (Math.abs(values.roughly(standoff[at]) - before[at])
            > 1e-9 * Math.max(1, Math.abs(before[at]))) {
          throw Fault.gainsByStalling(arena.loop(standoff[at]), true);
        }
      }
    }
  }

  /** Makes the policy end play, and gives the states at which the follower could prevent that. */
  private int[] start(Component component, int leader) {
    Attractor ending =
        new Attractor(policy, component, budget).grow(leader, Conduct.LEAVES, Conduct.STALLS);
    int[] stalled = ending.isWhole() ? new int[0] : ending.others();
    if (!ending.grow(leader, Conduct.LEAVES, Conduct.LEAVES).isWhole()) {
      throw Fault.endlessLoop(arena.loop(stalled[0]));
    }
    return stalled;
  }

  private void iterate(Component component, int leader) {
    for (int round = 0; ; round++) {
      values.solve(policy, component);
      boolean replied = round < MOST_ROUNDS && sweeps(component, -leader, false);
      if (!replied && (round >= MOST_ROUNDS || !sweeps(component, leader, true))) {
        return;
      }
      Attractor ending = new Attractor(policy, component, budget).follow();
      if (!replied) {
        ending.grow(leader, Conduct.FOLLOWS, Conduct.LEAVES);
      }
      if (!ending.isWhole()) {
        throw Fault.unboundedAim(arena.loop(ending.others()[0]), aim.label());
      }
    }
  }

  /** Improves one side's options, and says whether any changed. The other side may reply. */
  private boolean sweeps(Component component, int side, boolean replying) {
    boolean changed = false;
    for (int at = component.from(); at < component.to(); at++) {
      changed |= arena.leaning(at) == side && improve(at);
    }
    budget.spend(component.size());
    boolean moving = changed;
    for (int sweep = 1; moving && sweep < values.sweeps(); sweep++) {
      moving = false;
      long edges = 0;
      for (int at = component.from(); at < component.to(); at++) {
        int state = at;
        moving |= (replying || arena.leaning(state) == side) && improve(state);
        values.update(policy, state);
        edges += arena.firstEdge(state + 1) - arena.firstEdge(state);
      }
      budget.spend(edges);
    }
    return changed;
  }

  private boolean improve(int state) {
    int leaning = arena.leaning(state);
    if (leaning == 0) {
      return false;
    }
    int before = policy.edge(state);
    int best = before;
    for (int edge = arena.firstEdge(state), end = arena.firstEdge(state + 1); edge < end; edge++) {
      if (edge != best && leaning * values.compare(edge, best) > 0) {
        best = edge;
      }
    }
    policy.take(state, best);
    return best != before;
  }
}
