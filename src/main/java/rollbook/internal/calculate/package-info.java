/** Calculates with answers: formulas on their figures, and searches of an input's range. */
package rollbook.internal.calculate;
