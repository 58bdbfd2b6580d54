/** The tree of a rule file, as it was written. */
package rollbook.internal.syntax;
