package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.value.Packing;

/** Where the slots of one frame are held: in registers, but for listed pools. */
final class FrameSlots {
  final @Nullable Routine owner;
  final List<Type> types;

  /** Whether the statement that is being planned is run by every trial or call. */
  boolean surelyRun = true;

  private final TrialPlanner planner;
  private final Map<Integer, Node> held = new HashMap<>();
  private final List<Node> clearing = new ArrayList<>();

  /** For a routine, or with null for the trial. */
  FrameSlots(TrialPlanner planner, @Nullable Routine owner) {
    this.planner = planner;
    this.owner = owner;
    this.types = owner == null ? planner.program.slots() : owner.slots();
  }

  @Nullable Packing packing(int slot) {
    return planner.bounds.packing(owner, slot);
  }

  boolean isListed(int slot) {
    return types.get(slot) == Type.POOL && packing(slot) == null;
  }

  Node load(int slot) {
    return place(slot, false);
  }

  /** Gives a place to a slot that every call sets. */
  void expectArgument(int slot) {
    place(slot, true);
  }

  private Node place(int slot, boolean setFirst) {
    Node place = held.get(slot);
    if (place == null) {
      NodeBuilder nodes = planner.nodes;
      place = isListed(slot) ? Node.constant(nodes.pools++) : nodes.register();
      held.put(slot, place);
      if (!setFirst) {
        clearing.add(
            place instanceof Node.Get register
                ? NodeBuilder.put(register, Node.ZERO)
                : PoolPlanner.cleared(place));
      }
    }
    return place;
  }

  /** The value has the slot's type. */
  Node store(int slot, Node value) {
    Node place = place(slot, surelyRun);
    if (place instanceof Node.Get register) {
      boolean fraction = types.get(slot) == Type.FRACTION;
      return NodeBuilder.put(register, fraction ? planner.fractions.kept(value) : value);
    }
    return PoolPlanner.copied(place, value);
  }

  /** Plans a body in which a slot stands for a value. */
  Node with(int slot, Node value, Supplier<Node> body) {
    Node outer = held.put(slot, value);
    Node planned = body.get();
    held.compute(slot, (key, inner) -> outer);
    return planned;
  }

  /** Empties each slot that may be read before it is set; planned after all that uses them. */
  Node clear() {
    return NodeBuilder.block(clearing);
  }

  /** Copies whole slots to {@link Machine#slots}, for the core's dice and faces to read. */
  Node publish(Collection<? extends Expr> atoms) {
    List<Node> steps = new ArrayList<>();
    for (Expr atom : atoms) {
      if (atom instanceof Expr.Load load && load.type() == Type.WHOLE) {
        int slot = load.slot();
        planner.published = Math.max(planner.published, slot + 1);
        steps.add(NodeBuilder.effect((m, a, b, c) -> m.slots[slot] = a, load(slot)));
      }
    }
    return NodeBuilder.block(steps);
  }

  Node publish(Faces faces) {
    return publish(faces.ranges().stream().flatMap(r -> Stream.of(r.low(), r.high())).toList());
  }
}
