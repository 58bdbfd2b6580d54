package rollbook.internal.engine;

import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;

/**
 * An {@code expect} or {@code example} line that has been tried.
 *
 * @param failure null when it holds; one that cannot be decided does not
 */
public record Claim(Span span, @Nullable Diagnostic failure) {}
