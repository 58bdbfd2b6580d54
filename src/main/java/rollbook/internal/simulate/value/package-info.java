/** How a running trial holds its pools, decks and fractions. */
package rollbook.internal.simulate.value;
