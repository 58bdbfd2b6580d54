package rollbook.internal.check;

import org.jspecify.annotations.Nullable;

/**
 * A number that is set from outside the rules.
 *
 * @param name as the file spells it
 * @param standard its value when none is given
 * @param least null when the file gives no range; likewise {@code most}
 */
public record Input(
    String name,
    long standard,
    @Nullable Long least,
    @Nullable Long most,
    @Nullable String prompt) {}
