package rollbook.internal.strategy.solve;

import java.util.BitSet;

/** One option for every choice of a game, and the Markov chain that they leave. */
public final class Policy {
  final Arena arena;
  private final int[] options;

  Policy(Arena arena) {
    this(arena, new int[arena.size()]);
  }

  private Policy(Arena arena, int[] options) {
    this.arena = arena;
    this.options = options;
  }

  Policy copy() {
    return new Policy(arena, options.clone());
  }

  /** The place, among its options, of the one that a state of the game's graph takes. */
  public int option(int original) {
    return options[arena.renumbered(original)];
  }

  /** The edge that a choice takes, or a roll's first. */
  int edge(int state) {
    return arena.firstEdge(state) + options[state];
  }

  /** One past the last edge that play may take from the state. */
  int endEdge(int state) {
    int end = arena.firstEdge(state + 1);
    return arena.leaning(state) == 0 ? end : Math.min(end, edge(state) + 1);
  }

  void take(int state, int edge) {
    options[state] = edge - arena.firstEdge(state);
  }

  /**
   * The explored choices of the game's graph that play can reach, if those that lean one way,
   * unless that is 0, may take any option.
   */
  public BitSet reached(int free) {
    BitSet choices = new BitSet();
    boolean[] reached = new boolean[arena.size()];
    int[] open = new int[arena.size()];
    int count = 0;
    open[count++] = arena.start();
    while (count > 0) {
      int state = open[--count];
      if (arena.leaning(state) != 0 && arena.isExplored(state)) {
        choices.set(arena.original(state));
      }
      boolean any = arena.leaning(state) == free;
      int end = any ? arena.firstEdge(state + 1) : endEdge(state);
      for (int edge = any ? arena.firstEdge(state) : edge(state); edge < end; edge++) {
        if (!reached[arena.target(edge)]) {
          reached[arena.target(edge)] = true;
          open[count++] = arena.target(edge);
        }
      }
    }
    return choices;
  }
}
