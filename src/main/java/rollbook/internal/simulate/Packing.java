package rollbook.internal.simulate;

/** A way to hold a pool in one long: as the sum of a code for each die, so that 0 is no dice. */
sealed interface Packing permits Summary, Histogram {
  long code(long face);
}
