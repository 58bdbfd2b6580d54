package rollbook.internal.exact.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.RowIndex;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;

/**
 * A loop as a Markov chain on the states in which a pass can start. States are explored likeliest
 * first. If they run out, the chain is solved whole. If they do not, it is solved now and then with
 * the unexplored ones as dead ends, until the chance of reaching those is below the cut-off.
 */
final class MarkovChain {
  /** Fractions are given up when the states go on although no more than this chance gets there. */
  private static final double FADED = 1e-14;

  private static final int FIRST_LOOK_EXACT = 1024;
  private static final int FIRST_LOOK = 48;
  private static final int FIRST_LOOK_TALLIES = 64;
  private static final int STATE_BYTES = 260;
  private static final int EDGE_BYTES = 40;

  private final LoopSolver loop;
  private final Arithmetic arithmetic;
  private final Budget budget;
  private final RowIndex states;
  private final RowIndex ends;
  private final long[] row;
  private final List<AbsorptionSolver.@Nullable Edges> edges = new ArrayList<>();
  private final AbsorptionSolver.Edges entries;
  private final PriorityQueue<Visit> unexplored = new PriorityQueue<>();

  /** For each state, minus the logarithm of the likeliest path to it that has been seen. */
  private double[] costs = new double[16];

  private long bytes;

  private record Visit(double cost, int state) implements Comparable<Visit> {
    @Override
    public int compareTo(Visit other) {
      return cost == other.cost
          ? Integer.compare(state, other.state)
          : Double.compare(cost, other.cost);
    }
  }

  MarkovChain(LoopSolver loop, PlanRunner machine, WeightTable entering) {
    this.loop = loop;
    this.arithmetic = machine.arithmetic;
    this.budget = machine.budget;
    states = new RowIndex(entering.width());
    ends = new RowIndex(entering.width());
    row = new long[entering.width()];
    entries = link(entering, 0);
  }

  WeightTable solve() {
    int explored = 0;
    int look = entries.targets().length + (arithmetic.isExact() ? FIRST_LOOK_EXACT : FIRST_LOOK);
    double beyond = 1;
    while (!unexplored.isEmpty()) {
      Visit visit = unexplored.poll();
      if (edges.get(visit.state) != null) {
        continue;
      }
      if (explored >= FIRST_LOOK_TALLIES
          && Integer.bitCount(explored) == 1
          && loop.tallies().length > 0
          && TallyLoopSolver.pumps(states, edges, loop.tallies(), budget)) {
        throw Budget.exceeded();
      }
      if (explored == look) {
        AbsorptionSolver flow =
            new AbsorptionSolver(
                edges,
                entries,
                ends.size(),
                arithmetic.isExact() ? new Arithmetic(budget, FADED) : arithmetic,
                arithmetic.isExact());
        double now = flow.unresolved().chance() / flow.entered();
        if (!arithmetic.isExact() && now <= arithmetic.cutoff()) {
          return results(flow);
        }
        if (arithmetic.isExact() && beyond < FADED) {
          throw Budget.exceeded();
        }
        beyond = now;
        look *= beyond < Math.sqrt(FADED) ? 2 : 3;
      }
      explore(visit, beyond > 0.001 && explored > FIRST_LOOK_EXACT * 16);
      explored++;
    }
    return results(new AbsorptionSolver(edges, entries, ends.size(), arithmetic, false));
  }

  private void explore(Visit visit, boolean far) {
    try {
      states.copy(visit.state, row);
      edges.set(visit.state, link(loop.pass(row), visit.cost));
    } catch (OverBudget e) {
      // Floating point would have to explore the same states.
      throw far && e.outlook() == OverBudget.Outlook.TRY_FLOATS && budget.fullness() > 1
          ? new OverBudget(
              OverBudget.Outlook.HOPELESS, "its loop has too many states, or may never end")
          : e;
    }
  }

  /** Turns the results of a pass into edges, noting new states. */
  private AbsorptionSolver.Edges link(WeightTable pass, double cost) {
    int[] targets = new int[pass.size()];
    Weight[] weights = new Weight[pass.size()];
    long more = STATE_BYTES;
    for (int at = 0; at < targets.length; at++) {
      pass.copy(at, row);
      weights[at] = pass.weight(at);
      more += EDGE_BYTES + (weights[at].words() == 0 ? 0 : 64 + 8 * weights[at].words());
      if (row[0] == 0) {
        targets[at] = states.add(row);
        more +=
            reach(
                targets[at],
                cost - StrictMath.log(Math.max(weights[at].chance(), Double.MIN_NORMAL)));
      } else {
        LoopSolver.leave(row);
        int known = ends.size();
        targets[at] = ~ends.add(row);
        more += ends.size() > known ? ends.rowBytes() : 0;
      }
    }
    pass.discard();
    budget.spend(40 + (states.size() < 1 << 15 ? 14L : 30L) * targets.length);
    bytes += more;
    budget.hold(more);
    return new AbsorptionSolver.Edges(targets, weights);
  }

  /** Notes a path to a state; gives the bytes that this takes. */
  private long reach(int state, double cost) {
    boolean fresh = state == edges.size();
    if (fresh) {
      edges.add(null);
      costs = state < costs.length ? costs : Arrays.copyOf(costs, 2 * state);
    }
    if (fresh || (cost < costs[state] - 1 && edges.get(state) == null)) {
      costs[state] = cost;
      unexplored.add(new Visit(cost, state));
    }
    return fresh ? states.rowBytes() + 64 : 0;
  }

  private WeightTable results(AbsorptionSolver flow) {
    budget.release(bytes);
    WeightTable results = new WeightTable(row.length, budget);
    Weight[] ended = flow.ended();
    for (int end = 0; end < ended.length; end++) {
      ends.copy(end, row);
      results.add(row, ended[end]);
    }
    if (flow.isCutOff()) {
      results.lose(WeightTable.UNRESOLVED, flow.unresolved());
    }
    Weight trapped = flow.trapped();
    if (trapped != null) {
      results.lose(loop.endless(), trapped);
    }
    return results;
  }
}
