/** Lists the states of a game, and the moves and rolls between them. */
package rollbook.internal.strategy.graph;
