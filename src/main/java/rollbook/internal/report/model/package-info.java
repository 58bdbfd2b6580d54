/**
 * What is shown, apart from how: a document of sections, paragraphs, tables, grids, charts and
 * trees. Every figure is already in words here, so no renderer rounds one.
 */
package rollbook.internal.report.model;
