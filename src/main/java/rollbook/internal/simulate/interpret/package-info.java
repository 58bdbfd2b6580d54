/** The tree of simple nodes that a program is planned into, and the machine that walks it. */
package rollbook.internal.simulate.interpret;
