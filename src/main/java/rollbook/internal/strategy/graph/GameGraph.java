package rollbook.internal.strategy.graph;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Program;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;
import rollbook.internal.strategy.prepare.FlatGame;

/**
 * A game's states, found breadth first, and the edges between them. A state's edges are numbered in
 * a row; a choice has one for each option, in order. A state that has been met but not yet explored
 * has none, like the end.
 */
public final class GameGraph {
  public static final int END = 0;
  public static final int START = 1;

  /** How many states are looked at to tell which names make them many. */
  private static final int SAMPLE = 100_000;

  private final FlatGame.Steps game;
  private final SearchBudget budget;
  private final ValueCodes codes;
  private final EdgeLabels labels;
  private final RollOdds odds;
  private final StepCompiler compiler;
  private final List<Junction> junctions;
  private final StateTable states;
  private final Function<long[], Ratio> reward;
  private final int[] rewards;
  private final long[] frame;
  private final int[] leanings;
  private final LongList firstEdges = new LongList();

  /** For each edge, its target and its label. */
  private final LongList edges = new LongList();

  public GameGraph(FlatGame flat, Limits limits, SearchBudget budget) {
    Program program = flat.problem().program();
    this.game = flat.steps();
    this.budget = budget;
    codes = new ValueCodes(budget);
    labels = new EdgeLabels(budget);
    odds = new RollOdds(program, game.slots().types(), codes, labels, budget, limits);
    compiler = new StepCompiler(game, program, codes, odds, budget, limits);
    junctions = compiler.compile(flat.problem().aim().span());
    reward = new PureCode(codes, limits).number(game.reward());
    rewards = game.rewards().stream().toArray();
    frame = new long[game.slots().types().size()];
    boolean highest = flat.problem().aim().highest();
    leanings =
        junctions.stream()
            .mapToInt(at -> at.choice == null ? 0 : at.choice.opponent() == highest ? -1 : 1)
            .toArray();
    states = new StateTable(budget);
    states.number(junctions.get(0), frame);
    states.number(junctions.get(junctions.size() - 1), frame);
    firstEdges.add(0);
  }

  /** Explores until so many states have been, and says whether that is all of them. */
  public boolean explore(int most) {
    while (explored() < Math.min(most, size())) {
      int state = explored();
      Junction from = junctionOf(state);
      int first = edges.size();
      for (Branches.Branch branch : branches(state)) {
        enter(state, from);
        for (int at = 0; at < from.sets.length; at++) {
          frame[from.sets[at]] = branch.codes[at];
        }
        int target = states.number(compiler.advance(from.next, frame), frame);
        int label = rewarded(branch.label);
        int last = edges.size() - 1;
        if (from.choice == null && last >= first && target(last) == target) {
          edges.set(last, (long) target << 32 | labels.merged(label(last), label));
        } else {
          budget.hold(8);
          edges.add(target, label);
        }
        budget.spend(15);
      }
      firstEdges.add(edges.size());
    }
    return explored() == size();
  }

  private int rewarded(int label) {
    for (int slot : rewards) {
      if (frame[slot] != 0) {
        return labels.rewarding(label, reward.apply(frame));
      }
    }
    return label;
  }

  private List<Branches.Branch> branches(int state) {
    Junction at = junctionOf(state);
    enter(state, at);
    return at.branches.apply(frame).all();
  }

  private void enter(int state, Junction at) {
    for (int column = 0; column < at.state.length; column++) {
      frame[at.state[column]] = states.code(state, column);
    }
    for (int slot : rewards) {
      frame[slot] = 0;
    }
  }

  private Junction junctionOf(int state) {
    return junctions.get(states.junction(state));
  }

  public int size() {
    return states.size();
  }

  /** The states below this number have their edges. */
  public int explored() {
    return firstEdges.size() - 1;
  }

  /** The state's first edge; that of the next state is one past its last. */
  public int firstEdge(int state) {
    return state > explored() ? edges.size() : firstEdges.low(state);
  }

  public int target(int edge) {
    return edges.high(edge);
  }

  /** A place in {@link #labels}. */
  public int label(int edge) {
    return edges.low(edge);
  }

  public List<EdgeLabels.Label> labels() {
    return labels.all();
  }

  /** 1 where the highest value is chosen, -1 where the lowest, and 0 where chance decides. */
  public int leaning(int state) {
    return leanings[states.junction(state)];
  }

  /** The most that the chances at any one state are out by, together; 0 if all are exact. */
  public double doubt() {
    return odds.doubt();
  }

  /** The innermost loop that the state lies in. */
  public Span loop(int state) {
    return junctionOf(state).loop;
  }

  public ValueCodes codes() {
    return codes;
  }

  public FlatGame.Steps game() {
    return game;
  }

  public Stmt.@Nullable Choice choice(int state) {
    return junctionOf(state).choice;
  }

  /** Whether the state is at this very step; copies of one choice are equal, but not the same. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isAt(int state, Stmt.Choice choice) {
    return choice(state) == choice;
  }

  /** The code in one of the slots that {@link StateSlots#before} lists for the state's step. */
  public long code(int state, int column) {
    return states.code(state, column);
  }

  /** The code of one of a choice's options. */
  public long option(int state, int place) {
    return branches(state).get(place).codes[0];
  }

  /** For each name among the states, the most values that it was seen to take; the most first. */
  public List<Map.Entry<String, Integer>> variety() {
    Map<Integer, Set<Long>> seen = new TreeMap<>();
    for (int state = 0; state < size(); state += 1 + size() / SAMPLE) {
      int[] slots = junctionOf(state).state;
      for (int column = 0; column < slots.length; column++) {
        seen.computeIfAbsent(slots[column], slot -> new HashSet<>()).add(code(state, column));
      }
    }
    Map<String, Integer> names = new LinkedHashMap<>();
    seen.forEach(
        (slot, values) ->
            names.merge(game.slots().meaning(slot).label(), values.size(), Math::max));
    return names.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .toList();
  }
}
