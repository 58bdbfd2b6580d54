package rollbook.internal.core;

/** An end of a sorted pool. */
public enum End {
  HIGHEST,
  LOWEST
}
