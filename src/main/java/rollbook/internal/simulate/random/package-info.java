/** Random numbers, and unbiased draws from them. */
package rollbook.internal.simulate.random;
