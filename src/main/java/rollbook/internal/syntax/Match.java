package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/**
 * Dice that show some faces, singly or in groups of equal dice.
 *
 * @param groupSize null for single dice; 2 for pairs
 * @param faces empty for groups of any face
 */
public record Match(@Nullable Expression groupSize, List<Face> faces, Span span) {}
