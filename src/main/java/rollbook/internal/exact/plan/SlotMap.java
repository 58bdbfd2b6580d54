package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;

/** The variables that stand for the slots of one frame, made when a slot is first used. */
final class SlotMap {
  private final List<Type> types;
  private final NameSupply names;
  private final TreeMap<Integer, Expr.Load> variables = new TreeMap<>();

  /** Slots whose value is known here: constants, and what a "let" has bound. */
  final Map<Integer, Expr.Atom> known = new HashMap<>();

  /** The slots that were set after something could have stopped the frame. */
  final Set<Integer> setAfterStop = new HashSet<>();

  private final Map<Integer, Expr.Load> current = new HashMap<>();

  private int bound;

  final int label;
  boolean mayHaveStopped;

  /** How many branches and loops are around the current statement. */
  int depth;

  /** The label of the innermost loop. */
  int loop;

  SlotMap(List<Type> types, NameSupply names) {
    this.types = types;
    this.names = names;
    this.label = names.label();
  }

  List<Type> types() {
    return types;
  }

  /**
   * Where to set a slot. On a path that every trial takes it is a new variable, with its own range.
   */
  Expr.Load target(int slot) {
    return depth == 0 && !mayHaveStopped ? names.variable(types.get(slot)) : variable(slot);
  }

  void hold(int slot, Expr.Load variable) {
    current.put(slot, variable);
  }

  Expr.Load variable(int slot) {
    Expr.Load variable = current.getOrDefault(slot, variables.get(slot));
    if (variable == null) {
      variable = names.variable(types.get(slot));
      variables.put(slot, variable);
    }
    return variable;
  }

  /** A new slot, below all the frame's own, that holds an operand. */
  Expr.Load bind(Expr.Atom value) {
    known.put(--bound, value);
    return new Expr.Load(bound, value.type());
  }

  Expr.Atom value(int slot) {
    Expr.Atom value = known.get(slot);
    return value == null ? variable(slot) : value;
  }

  /** Notes that a slot has been given the value of an operand. */
  void set(int slot, Expr.Atom value) {
    known.remove(slot);
    if (value instanceof Expr.Const constant && depth == 0 && types.get(slot) == Type.WHOLE) {
      known.put(slot, constant);
    }
    if (mayHaveStopped) {
      setAfterStop.add(slot);
    }
  }

  /** Forgets the slots that a loop may set. */
  void forget(List<Stmt> statements) {
    for (int at = 0; at < statements.size() && !known.isEmpty(); at++) {
      Stmt statement = statements.get(at);
      if (statement instanceof Stmt.Assign assign) {
        known.remove(assign.slot());
      } else if (statement instanceof Stmt.If branch) {
        forget(branch.then());
        forget(branch.otherwise());
      } else if (statement instanceof Stmt.Loop inner) {
        forget(inner.body());
      }
    }
  }

  /** The variables of some slots, null for those never used. */
  List<Expr.@Nullable Load> variables(int from, int to) {
    List<Expr.@Nullable Load> some = new ArrayList<>();
    for (int slot = from; slot < to; slot++) {
      some.add(variables.get(slot));
    }
    return some;
  }

  /** One more than the last slot that was used. */
  int used() {
    return variables.isEmpty() ? 0 : variables.lastKey() + 1;
  }

  /** Steps that give those of some slots that were used their starting value. */
  List<Step> starts(int from, int to) {
    List<Step> starts = new ArrayList<>();
    for (Expr.Load variable : variables.subMap(from, to).values()) {
      starts.add(new Step.Copy(variable, new Expr.Const(0)));
    }
    return starts;
  }
}
