/** The students of a class, as school systems list them. */
package rollbook.internal.classroom.roster;
