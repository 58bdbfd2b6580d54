package rollbook.internal.core;

import java.util.List;

/**
 * A definition or a table, for one list of argument types. It sees only its own frame and never
 * recurses, so its result depends on its arguments and its dice alone. Equal only to itself.
 */
public final class Routine {
  private final String name;
  private final List<Type> slots;
  private final List<Stmt> body;
  private final int resultSlot;

  public Routine(String name, List<Type> slots, List<Stmt> body, int resultSlot) {
    this.name = name;
    this.slots = List.copyOf(slots);
    this.body = List.copyOf(body);
    this.resultSlot = resultSlot;
  }

  public String name() {
    return name;
  }

  public List<Type> slots() {
    return slots;
  }

  public List<Stmt> body() {
    return body;
  }

  /** The slot that holds the result when the body stops or runs out. */
  public int resultSlot() {
    return resultSlot;
  }

  public Type result() {
    return slots.get(resultSlot);
  }
}
