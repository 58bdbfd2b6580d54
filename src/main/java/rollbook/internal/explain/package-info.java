/** Says rules back in English that leaves no reading open. */
package rollbook.internal.explain;
