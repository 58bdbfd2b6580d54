/** Solves a game's graph by policy iteration. */
package rollbook.internal.strategy.solve;
