/**
 * Sets recorded results beside what some rules expect, and tests whether luck explains the
 * difference.
 */
package rollbook.internal.fit;
