/** Errors for text that the grammar does not read. */
package rollbook.internal.parse.advice;
