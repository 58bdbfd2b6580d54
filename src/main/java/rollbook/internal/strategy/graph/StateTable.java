package rollbook.internal.strategy.graph;

/** Numbers states in the order that they are met: a junction, and the codes in its slots. */
final class StateTable {
  /** What a state costs here and while it is solved, apart from its codes. */
  private static final int STATE_BYTES = 72;

  private final SearchBudget budget;

  /** For each state, its junction and where its codes start. */
  private final LongList states = new LongList();

  private final LongList codes = new LongList();

  /** Open addressing. An entry is a hash and one more than a state's number. */
  private long[] index = new long[1 << 8];

  StateTable(SearchBudget budget) {
    this.budget = budget;
  }

  int size() {
    return states.size();
  }

  int junction(int state) {
    return states.high(state);
  }

  long code(int state, int column) {
    return codes.get(states.low(state) + column);
  }

  int number(Junction junction, long[] frame) {
    long mixed = junction.number;
    for (int slot : junction.state) {
      mixed = (Long.rotateLeft(mixed, 29) + frame[slot]) * 0x9E3779B97F4A7C15L;
    }
    int hash = (int) (mixed >>> 33);
    int at = hash & (index.length - 1);
    for (; index[at] != 0; at = (at + 1) & (index.length - 1)) {
      if (index[at] >>> 32 == hash && matches((int) index[at] - 1, junction, frame)) {
        return (int) index[at] - 1;
      }
    }
    budget.hold(STATE_BYTES + 8L * junction.state.length);
    states.add(junction.number, codes.size());
    for (int slot : junction.state) {
      codes.add(frame[slot]);
    }
    index[at] = (long) hash << 32 | size();
    if (size() > index.length / 3 * 2) {
      grow();
    }
    return size() - 1;
  }

  private boolean matches(int state, Junction junction, long[] frame) {
    boolean same = junction(state) == junction.number;
    for (int column = 0; same && column < junction.state.length; column++) {
      same = code(state, column) == frame[junction.state[column]];
    }
    return same;
  }

  private void grow() {
    long[] old = index;
    index = new long[2 * old.length];
    for (long entry : old) {
      if (entry != 0) {
        int at = (int) (entry >>> 32) & (index.length - 1);
        while (index[at] != 0) {
          at = (at + 1) & (index.length - 1);
        }
        index[at] = entry;
      }
    }
  }
}
