package rollbook.internal.check;

import java.util.List;
import java.util.Map;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Span;

/**
 * An {@code example} line.
 *
 * @param inputs those that it sets, as the file declares them
 * @param faces as the narrator takes them: "5", "heads", "s + a", "blank"
 * @param claim the text after {@code gives}
 */
public record Example(
    Span span, Map<String, InputValue> inputs, List<String> faces, String claim) {}
