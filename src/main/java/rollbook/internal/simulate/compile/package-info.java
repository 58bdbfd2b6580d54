/** Turns a planned tree into JVM classes. Nothing else needs run-time bytecode. */
package rollbook.internal.simulate.compile;
