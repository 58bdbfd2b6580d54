package rollbook.internal.check.resolve;

/**
 * A name that a trial or a definition sets.
 *
 * @param name as it is first spelled
 * @param index its place in its scope; parameters come first
 * @param hidden whether it is the unnamed roll or a definition's result, which no text can name
 */
public record Variable(String name, int index, boolean hidden) {}
