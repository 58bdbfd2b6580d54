package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.value.ListedPool;
import rollbook.internal.simulate.value.Packing;

/**
 * For no dice, one die, two, and so on: every way that they can fall, as a packed pool. One draw
 * from such a table rolls all of its dice.
 */
final class Handfuls {
  /** From this many handfuls on, they are drawn in bulk. */
  private static final int MANY = 16;

  private final List<DrawTable> tables = new ArrayList<>();
  private final Packing packing;

  /** The table has the code of each of the die's equally likely faces. */
  Handfuls(DrawTable die, Packing packing) {
    this.packing = packing;
    tables.add(new DrawTable(new long[1]));
    tables.add(die);
  }

  DrawTable of(int dice) {
    return tables.get(dice);
  }

  /** Makes tables of up to so many dice, as far as they can be afforded, and gives how far. */
  int grow(long dice, NodeBuilder nodes) {
    long[] codes = tables.get(1).entries;
    long[] fewer = tables.get(tables.size() - 1).entries;
    while (tables.size() <= dice && nodes.affords((long) fewer.length * codes.length)) {
      long[] table = new long[fewer.length * codes.length];
      for (int i = 0; i < fewer.length; i++) {
        for (int face = 0; face < codes.length; face++) {
          table[i * codes.length + face] = packing.join(fewer[i], codes[face]);
        }
      }
      tables.add(new DrawTable(table));
      fewer = table;
    }
    return tables.size() - 1;
  }

  /** Rolls any number of dice, given that and a spare listed pool. */
  Op roller() {
    DrawTable[] bySize = tables.toArray(new DrawTable[0]);
    int largest = bySize.length - 1;
    Packing joining = packing;
    return (machine, dice, spare, unused) -> {
      long pool = 0;
      int left = (int) dice;
      if (left >= MANY * largest) {
        pool = inBulk(machine, bySize[largest], left / largest, machine.pool(spare), joining);
        left %= largest;
      }
      for (; left > largest; left -= largest) {
        pool = joining.join(pool, bySize[largest].draw(machine.random));
      }
      return joining.join(pool, bySize[left].draw(machine.random));
    };
  }

  private static long inBulk(
      Machine machine, DrawTable table, int count, ListedPool handfuls, Packing packing) {
    handfuls.roll(table, (int) machine.spend(count), machine.random);
    long pool = 0;
    for (int i = 0; i < count; i++) {
      pool = packing.join(pool, handfuls.get(i));
    }
    return pool;
  }
}
