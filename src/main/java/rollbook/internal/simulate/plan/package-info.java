/** Turns a core program into a tree of simple nodes, choosing how to hold and roll each pool. */
package rollbook.internal.simulate.plan;
