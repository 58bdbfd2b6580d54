/**
 * The small program that both evaluators run, and what each of its operators means.
 *
 * <p>A program is lowered for one set of inputs, so inputs are constants here. Truths are the whole
 * numbers 0 and 1, and words are whole numbers too (see {@link rollbook.internal.core.Words}).
 */
package rollbook.internal.core;
