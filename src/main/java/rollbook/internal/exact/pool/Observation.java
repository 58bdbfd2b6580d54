package rollbook.internal.exact.pool;

import rollbook.internal.core.Expr;

/**
 * An earlier reading of the same dice, with which a later one must agree.
 *
 * @param value holds what was read, up to the values that the program tells apart
 * @param made holds 1 if this trial has made the reading
 */
public record Observation(Probe probe, Expr.Load value, Expr.Load made) {}
