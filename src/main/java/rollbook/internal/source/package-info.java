/** Texts, places in them, and diagnostics as values. */
package rollbook.internal.source;
