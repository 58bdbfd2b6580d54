package rollbook.internal.simulate;

import rollbook.internal.simulate.interpret.ColumnWalker;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.TrialPlan;

/** What the simulator can use but does not need. Neither thing changes any figure. */
interface Host {
  /** One thread, which walks the tree. */
  Host PORTABLE = new Host() {};

  /** A node that does what the plan's root does, but faster. */
  default Node compile(TrialPlan plan) {
    return ColumnWalker.of(plan);
  }

  /** Runs the blocks of a series until it is over, on up to so many threads. */
  default void run(Series series, int threads) {
    Series.Worker worker = series.newWorker();
    while (series.hasNext()) {
      series.handIn(worker.run(series.next()));
    }
  }
}
