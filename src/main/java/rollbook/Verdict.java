package rollbook;

/** How the first of two chances stands to the second. */
public enum Verdict {
  MORE,
  LESS,
  /** From a simulation, this means closer than the comparison's {@code within}. */
  EQUAL,
  /** The trials, or the precision, did not suffice to tell. */
  UNDECIDED
}
