/** Reads a class's answers and marks them. */
package rollbook.internal.classroom.grade;
