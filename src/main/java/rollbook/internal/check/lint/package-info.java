/** Lints: traps in rules whose names and types are sound. Each class is one kind of trap. */
package rollbook.internal.check.lint;
