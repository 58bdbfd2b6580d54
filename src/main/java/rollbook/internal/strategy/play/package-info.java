/** A strategy as plain data: to play it, and to say it. */
package rollbook.internal.strategy.play;
