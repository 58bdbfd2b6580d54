/** Documents and results as files and for the page: HTML, Markdown, CSV and JSON. */
package rollbook.internal.report.export;
