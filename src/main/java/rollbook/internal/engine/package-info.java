/** Loads rules, runs them through both evaluators, and puts the answers side by side. */
package rollbook.internal.engine;
