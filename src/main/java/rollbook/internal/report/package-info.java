/** Answers and diagnostics as text, JSON, CSV, Markdown, charts and HTML. */
package rollbook.internal.report;
