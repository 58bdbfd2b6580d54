package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/**
 * Reads lines that are only expressions, such as {@code 4d6kh3}, as asking for their distributions.
 */
final class BareExpressions {
  /** A longer text is a game with a mistake in it, not a list of dice to compare. */
  private static final int MOST_LINES = 30;

  private static final Pattern MAY_STAND_BESIDE =
      Pattern.compile("(?is)(#.*|(input|die|game)\\s.*)?");

  /**
   * The text with a question in place of each expression.
   *
   * @param expressions as they were typed
   */
  record Asking(Source source, List<String> expressions) {}

  private BareExpressions() {}

  /** Empty unless the text has expressions, and else only comments and simple declarations. */
  static Optional<Asking> in(Source source, Limits limits) {
    List<String> lines = source.text().lines().map(String::strip).limit(MOST_LINES + 1L).toList();
    List<String> expressions = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      if (!MAY_STAND_BESIDE.matcher(line).matches()) {
        if (lines.size() > MOST_LINES
            || RuleParser.read(Source.of(source.name(), line), limits).mistakes().isEmpty()) {
          return Optional.empty();
        }
        expressions.add(line.replaceFirst("\\s*#.*", ""));
        text.append("show distribution of ");
      }
      text.append(line).append('\n');
    }
    // Under a name of its own, so that no place in it is taken for one in the user's text.
    return expressions.isEmpty()
        ? Optional.empty()
        : Optional.of(new Asking(source.edited("<expressions>", text.toString()), expressions));
  }
}
