/** The odds of what is read from one roll, found without listing its dice where that can be. */
package rollbook.internal.exact.pool;
