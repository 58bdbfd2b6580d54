/**
 * Reads the sentences of {@code grammar/Prose.g4} into the same syntax tree as plain rules. A
 * {@link rollbook.internal.parse.prose.Discourse} holds what earlier sentences have said.
 */
package rollbook.internal.parse.prose;
