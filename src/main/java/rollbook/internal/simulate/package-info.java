/** The evaluator that really rolls dice. */
package rollbook.internal.simulate;
