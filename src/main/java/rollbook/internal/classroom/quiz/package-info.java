/** A worksheet as a quiz for Moodle or Canvas. */
package rollbook.internal.classroom.quiz;
