/** Rewrites a program into one frame of steps, each of which is certain, random or a choice. */
package rollbook.internal.strategy.prepare;
