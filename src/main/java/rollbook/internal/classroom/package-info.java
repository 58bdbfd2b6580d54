/** Worksheets, their keys and quiz files, grading, and the likely misreadings of rules. */
package rollbook.internal.classroom;
