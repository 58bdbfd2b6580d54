package rollbook.internal.strategy.graph;

/** A compiled step of the rules. */
interface StepCode {
  /** Does the step, and gives the next; a {@link Junction} does nothing and gives itself. */
  StepCode run(long[] frame);
}
