/** Text to tree; the only user of ANTLR. */
package rollbook.internal.parse;
