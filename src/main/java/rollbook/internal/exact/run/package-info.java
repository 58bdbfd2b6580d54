/** Pushes weighted states through a plan, merging equal ones, and solves its loops. */
package rollbook.internal.exact.run;
