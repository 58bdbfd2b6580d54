/**
 * Worksheets, their keys and quiz files, grading, and likely mistakes; {@code Classroom} is the way
 * in.
 */
package rollbook.internal.classroom;
