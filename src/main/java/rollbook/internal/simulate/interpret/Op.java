package rollbook.internal.simulate.interpret;

/**
 * An operation on up to three longs; those that are not given are 0. Compiled code holds it as a
 * constant, so the JIT compiler inlines it and folds whatever it has captured.
 */
@FunctionalInterface
public interface Op {
  long apply(Machine machine, long a, long b, long c);
}
