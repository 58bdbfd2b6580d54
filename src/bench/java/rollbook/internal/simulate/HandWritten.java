package rollbook.internal.simulate;

import rollbook.internal.simulate.random.Generator;

/**
 * Three games as plain Java loops, with the simulator's generator. Dice are unbiased and come
 * twenty to a word, and Yahtzee keeps its counts in one int.
 */
final class HandWritten {
  private static final int DICE_IN_A_WORD = 20;
  private static final long ROLLS = 3_656_158_440_062_976L;
  private static final long REJECT = Long.remainderUnsigned(Long.MIN_VALUE, ROLLS);

  private final Generator generator = new Generator();

  /** A fraction of 63 bits, whose digits in base 6 are the next dice. */
  private long word;

  private int left;

  long wins(String game, int trials, long seed) {
    generator.start(seed, 1, 0);
    return switch (game) {
      case "craps" -> craps(trials);
      case "pig" -> pig(trials);
      case "yahtzee" -> yahtzee(trials);
      default -> throw new IllegalArgumentException(game);
    };
  }

  private int d6() {
    if (left == 0) {
      do {
        word = generator.next() >>> 1;
      } while ((word * ROLLS & Long.MAX_VALUE) < REJECT);
      left = DICE_IN_A_WORD;
    }
    left--;
    int face = (int) Math.multiplyHigh(word, 12) + 1;
    word = word * 6 & Long.MAX_VALUE;
    return face;
  }

  private long craps(int trials) {
    long wins = 0;
    for (int trial = 0; trial < trials; trial++) {
      int point = d6() + d6();
      if (point == 7 || point == 11) {
        wins++;
      } else if (point > 3 && point < 12) {
        int sum;
        do {
          sum = d6() + d6();
        } while (sum != point && sum != 7);
        wins += sum == point ? 1 : 0;
      }
    }
    return wins;
  }

  private long pig(int trials) {
    long wins = 0;
    for (int trial = 0; trial < trials; trial++) {
      int mine = 0;
      int yours = 0;
      while (yours < 100) {
        mine += turn(mine);
        if (mine >= 100) {
          wins++;
          break;
        }
        yours += turn(yours);
      }
    }
    return wins;
  }

  private int turn(int banked) {
    int goal = Math.min(20, 100 - banked);
    int points = 0;
    while (points < goal) {
      int face = d6();
      if (face == 1) {
        return 0;
      }
      points += face;
    }
    return points;
  }

  private long yahtzee(int trials) {
    long wins = 0;
    for (int trial = 0; trial < trials; trial++) {
      int held = 0;
      int face = 0;
      for (int roll = 0; roll < 3; roll++) {
        int counts = held << 4 * face;
        for (int die = held; die < 5; die++) {
          counts += 1 << 4 * d6();
        }
        int best = 0;
        for (int shown = 1; shown <= 6; shown++) {
          best = Math.max(best, (counts >>> 4 * shown & 15) << 3 | shown);
        }
        held = best >>> 3;
        face = best & 7;
      }
      wins += held == 5 ? 1 : 0;
    }
    return wins;
  }
}
