package rollbook.internal.strategy.prepare;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Stmt;

/**
 * Live-variable analysis: which slots can still bear on the aim after each step. Those are the
 * state of the game there.
 */
public final class StateSlots {
  private final Digests digests;
  private final Map<Integer, DrawnCards> drawn;
  private final BitSet rewards;
  private final IdentityHashMap<Stmt, BitSet> after = new IdentityHashMap<>();
  private final IdentityHashMap<Stmt, BitSet> before = new IdentityHashMap<>();

  StateSlots(List<Stmt> trial, Digests digests, Map<Integer, DrawnCards> drawn, BitSet rewards) {
    this.digests = digests;
    this.drawn = drawn;
    this.rewards = rewards;
    flow(trial, rewards, rewards);
  }

  /** Whether the step can bear on the aim or on a choice. */
  public boolean matters(Stmt stmt) {
    return before.containsKey(stmt);
  }

  /** The slots that make up the state just before a step that matters. */
  public int[] before(Stmt stmt) {
    return Objects.requireNonNull(before.get(stmt)).stream()
        .filter(slot -> !rewards.get(slot))
        .toArray();
  }

  public boolean isLiveAfter(Stmt stmt, int slot) {
    return Objects.requireNonNull(after.get(stmt)).get(slot);
  }

  private BitSet flow(List<Stmt> block, BitSet out, BitSet broken) {
    BitSet live = out;
    for (int at = block.size() - 1; at >= 0; at--) {
      Stmt stmt = block.get(at);
      BitSet in = flow(stmt, live, broken);
      if (in != null) {
        after.put(stmt, live);
        before.put(stmt, in);
        live = in;
      }
    }
    return live;
  }

  /** What is live before the step; null if the step does not matter. */
  private @Nullable BitSet flow(Stmt stmt, BitSet out, BitSet broken) {
    BitSet in = Effects.reads(stmt);
    if (stmt instanceof Stmt.Break) {
      return broken;
    } else if (stmt instanceof Stmt.If branch) {
      in.or(flow(branch.then(), out, broken));
      in.or(flow(branch.otherwise(), out, broken));
      return branch.then().stream().anyMatch(this::matters)
              || branch.otherwise().stream().anyMatch(this::matters)
          ? in
          : null;
    } else if (stmt instanceof Stmt.Loop loop) {
      BitSet head;
      in = before.getOrDefault(stmt, rewards);
      do {
        head = in;
        in = flow(loop.body(), head, out);
      } while (!in.equals(head));
      return in;
    }
    BitSet set = sets(stmt);
    BitSet kept = (BitSet) out.clone();
    kept.andNot(set);
    in.or(kept);
    in.or(rewards);
    if (stmt instanceof Stmt.Draw draw) {
      in.or(Objects.requireNonNull(drawn.get(draw.deck())).slots());
    }
    return set.intersects(out) || stmt instanceof Stmt.Choice ? in : null;
  }

  BitSet sets(Stmt stmt) {
    BitSet set = new BitSet();
    int target = Statements.target(stmt);
    if (target >= 0) {
      set.set(target);
      Objects.requireNonNullElse(digests.of(target), List.<Digests.Digest>of())
          .forEach(digest -> set.set(digest.slot()));
    }
    return set;
  }
}
