/** Draws charts into files with JFreeChart and AWT, so the playground's kernel never uses it. */
package rollbook.internal.report.chart;
