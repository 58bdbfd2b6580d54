package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * For one die, two, and so on: every way that they can fall, with the sum of their codes. One draw
 * from such a table rolls all of its dice.
 */
final class Handfuls {
  private static final int MOST_DICE = 12;

  private final List<long[]> tables = new ArrayList<>();

  /** The codes are those of the die's equally likely faces. */
  Handfuls(long[] codes) {
    long[] table = {0};
    tables.add(table);
    while (tables.size() <= MOST_DICE && table.length * codes.length <= TableDraws.LARGEST_TABLE) {
      long[] fewer = table;
      table = new long[fewer.length * codes.length];
      for (int i = 0; i < fewer.length; i++) {
        for (int face = 0; face < codes.length; face++) {
          table[i * codes.length + face] = fewer[i] + codes[face];
        }
      }
      tables.add(table);
    }
  }

  /** The most dice that one {@link Batch} should roll for each of its pools. */
  int batchDice() {
    return 4 * (tables.size() - 1);
  }

  /** Sets each of the first sums, whose number is a multiple of four, to a roll of so many dice. */
  void roll(TableDraws draws, int dice, long[] sums, int length) {
    Arrays.fill(sums, 0, length, 0);
    int largest = tables.size() - 1;
    // Handfuls of nearly one size keep the tables small, and can be drawn in pairs.
    for (int left = dice; left > 0; ) {
      int handfuls = (left + largest - 1) / largest;
      int size = left / handfuls;
      boolean twice = handfuls - left % handfuls >= 2;
      draws.add(tables.get(size), twice, sums, length);
      left -= twice ? 2 * size : size;
    }
  }
}
