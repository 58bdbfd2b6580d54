/**
 * Lowers a typed tree to a core program. It decides what is stored where, and what is worked out
 * first.
 */
package rollbook.internal.lower;
