/** Marks a student's program by the figures that it prints. */
package rollbook.internal.classroom.mark;
