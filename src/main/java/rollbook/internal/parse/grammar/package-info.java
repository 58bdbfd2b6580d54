/** Tokens to parse trees, one statement at a time. */
package rollbook.internal.parse.grammar;
