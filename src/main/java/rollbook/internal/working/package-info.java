/**
 * Sample spaces, tree diagrams and lines of working, found by following every way in which a small
 * game's dice can fall. It uses neither evaluator.
 */
package rollbook.internal.working;
