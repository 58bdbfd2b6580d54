/** Exact answers to questions, and how far a right answer may lie from them. */
package rollbook.internal.classroom.key;
