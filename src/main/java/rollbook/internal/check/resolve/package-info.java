/**
 * Name resolution: what each name means, and which assignments and rolls can reach each statement.
 * Nothing here depends on types or on the values of inputs.
 */
package rollbook.internal.check.resolve;
