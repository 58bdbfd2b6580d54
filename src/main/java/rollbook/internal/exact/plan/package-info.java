/**
 * Rewrites a program, for one question, into steps that need as few states as can be. {@link
 * rollbook.internal.exact.plan.Planner} lists the passes.
 */
package rollbook.internal.exact.plan;
