/** Chooses the tables, charts and sentences that stand for some results, and words every figure. */
package rollbook.internal.report.layout;
