/** What every part of the exact engine counts with: weights, tables of them, and the budget. */
package rollbook.internal.exact.base;
