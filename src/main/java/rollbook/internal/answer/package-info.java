/** Results as values: figures, tables and verdicts, each with a simulated and an exact side. */
package rollbook.internal.answer;
