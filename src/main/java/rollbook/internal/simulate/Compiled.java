package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import rollbook.internal.core.Program;
import rollbook.internal.source.Limits;

/** What the class that is generated for a program extends. Each thread has one of its own. */
abstract class Compiled extends Trials {
  /**
   * What the constructor needs.
   *
   * @param parts makes the object for each field of the generated class
   */
  record Setup(
      Program program,
      Sheet sheet,
      Limits limits,
      Runnable poll,
      List<Function<Compiled, ?>> parts) {}

  private final Setup setup;
  private final TableDraws draws = new TableDraws(generator);
  private final List<Batch> batches = new ArrayList<>();
  private final List<Batch> perTrial = new ArrayList<>();

  Compiled(Setup setup) {
    super(setup.program(), setup.sheet(), setup.limits(), setup.poll());
    this.setup = setup;
  }

  /** The generated method: the loop over trials. */
  abstract void trials(int rows);

  final Object part(int index) {
    return setup.parts().get(index).apply(this);
  }

  /** A batch to take pools from as they are needed. */
  final Batch batch(Handfuls handfuls, int dice) {
    Batch batch = new Batch(draws, handfuls, dice, Batch.AHEAD);
    batches.add(batch);
    return batch;
  }

  /** An array that holds a fresh pool for each row whenever {@link #trials} is called. */
  final long[] poolForEachRow(Handfuls handfuls, int dice) {
    Batch batch = new Batch(draws, handfuls, dice, setup.sheet().rows());
    perTrial.add(batch);
    return batch.pools();
  }

  /** Counts the work of going through a pool. */
  final Pool handled(Pool pool) {
    spend(pool.size());
    return pool;
  }

  @Override
  final void start(long seed, int series, long block) {
    super.start(seed, series, block);
    for (Batch batch : batches) {
      batch.forget();
    }
  }

  @Override
  final void run(int rows) {
    for (Batch batch : perTrial) {
      batch.roll(rows);
    }
    trials(rows);
  }
}
