/** A worksheet's YAML file, each student's sheet, and the pages to print. */
package rollbook.internal.classroom.worksheet;
