package rollbook.internal.core;

/** How a value is held. A whole number may stand wherever a fraction is wanted. */
public enum Type {
  /** A {@code long}: a whole number, a truth or a word. Starts as 0. */
  WHOLE,
  /** A {@link Ratio}, which may happen to be whole. Starts as 0. */
  FRACTION,
  /** Whole faces in no order. Starts empty. */
  POOL
}
