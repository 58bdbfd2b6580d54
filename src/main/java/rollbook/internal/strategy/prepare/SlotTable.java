package rollbook.internal.strategy.prepare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** The slots of the one frame that a game is rewritten into, with how to show each. */
public final class SlotTable {
  private static final int MOST_SLOTS = 20_000;

  private final List<Type> types = new ArrayList<>();

  /** What a slot stands for in the program that is played. */
  private final Map<Integer, Shown> meanings = new HashMap<>();

  private final Span aim;

  SlotTable(Span aim) {
    this.aim = aim;
  }

  SlotTable copy() {
    SlotTable copy = new SlotTable(aim);
    copy.types.addAll(types);
    copy.meanings.putAll(meanings);
    return copy;
  }

  public List<Type> types() {
    return Collections.unmodifiableList(types);
  }

  public Expr.Load load(int slot) {
    return new Expr.Load(slot, types.get(slot));
  }

  Expr.Load add(Type type) {
    if (types.size() >= MOST_SLOTS) {
      throw Refusal.at(
          "limit",
          aim,
          "With every definition written out, these rules hold more than the limit of "
              + Limits.grouped(MOST_SLOTS)
              + " values for a game with choices.",
          "Use a loop in place of many calls.");
    }
    types.add(type);
    return load(types.size() - 1);
  }

  /** Adds a whole frame, and gives the place of its first slot. */
  int addFrame(List<Type> frame, List<Shown> names) {
    int base = types.size();
    frame.forEach(this::add);
    for (Shown name : names) {
      if (name.value() instanceof Expr.Load load) {
        describe(base + load.slot(), name.label(), name.style());
      }
    }
    return base;
  }

  /** Gives a slot a label, unless it has one. */
  void describe(int slot, String label, Shown.Style style) {
    meanings.putIfAbsent(slot, new Shown(label, load(slot), style));
  }

  void standFor(int slot, Shown meaning) {
    meanings.put(slot, meaning);
  }

  /** Whether the rules have a name or words for what it holds. */
  public boolean isDescribed(int slot) {
    return meanings.containsKey(slot);
  }

  public Shown meaning(int slot) {
    return meanings.getOrDefault(
        slot,
        new Shown(
            types.get(slot) == Type.POOL ? "the roll" : "a value worked out earlier",
            load(slot),
            Shown.Style.NUMBER));
  }
}
