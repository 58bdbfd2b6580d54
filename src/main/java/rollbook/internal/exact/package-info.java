/** The evaluator that computes odds without rolling. */
package rollbook.internal.exact;
