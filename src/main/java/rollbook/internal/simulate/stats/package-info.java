/** Counts what trials wrote, and turns the counts into figures with intervals. */
package rollbook.internal.simulate.stats;
