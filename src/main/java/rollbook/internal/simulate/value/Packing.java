package rollbook.internal.simulate.value;

/** A way to hold a pool in one long, made by joining a code for each die. 0 is no dice. */
public sealed interface Packing permits Summary, Histogram, Extreme {
  long code(long face);

  /** All the dice of two pools. */
  default long join(long pool, long other) {
    return pool + other;
  }
}
