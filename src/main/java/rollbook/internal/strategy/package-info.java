/**
 * Finds the best way to play rules that have choices, and turns it into a program with none.
 * docs/internals/best-play.md has the method.
 */
package rollbook.internal.strategy;
