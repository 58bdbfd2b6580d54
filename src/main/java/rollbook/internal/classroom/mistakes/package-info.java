/** Likely mistakes as mutants of the rules, and the inputs and rolls that expose them. */
package rollbook.internal.classroom.mistakes;
