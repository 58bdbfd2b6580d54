package rollbook.internal.simulate;

import java.util.Arrays;

/** Rolls a packed pool of any number of dice, from a batch for each small number. */
final class Cup {
  private final Trials trials;
  private final Batch[] batches;

  Cup(Compiled trials, Handfuls handfuls) {
    this.trials = trials;
    this.batches = new Batch[handfuls.batchDice() + 1];
    Arrays.setAll(batches, dice -> trials.batch(handfuls, dice));
  }

  long roll(long dice) {
    return dice < batches.length ? batches[(int) dice].next() : rollMany((int) dice);
  }

  private long rollMany(int dice) {
    trials.spend(dice);
    int most = batches.length - 1;
    long pool = batches[dice % most].next();
    for (int i = dice / most; i > 0; i--) {
      pool += batches[most].next();
    }
    return pool;
  }
}
