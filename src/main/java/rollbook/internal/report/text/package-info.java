/** Documents, diagnostics and narrated trials as text for a terminal. */
package rollbook.internal.report.text;
