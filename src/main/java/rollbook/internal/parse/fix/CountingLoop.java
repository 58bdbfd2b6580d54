package rollbook.internal.parse.fix;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether C's {@code for (i = 0; i < n; i++)} means what a counted loop does. C works the
 * bound out at every pass, lets the body move the counter, and leaves it one past its last value.
 */
final class CountingLoop {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern MAY_ROLL =
      Pattern.compile("(?i)\\w *\\(|\\b\\d*d[\\d%f]|\\b(die|dice|coins?)\\b");

  private CountingLoop() {}

  /** The text is all that follows the loop's heading. */
  static boolean isFixed(String counter, String bound, String text) {
    int end = endOfBody(text);
    // Braces that an earlier fix took out no longer show where the body ends.
    String body = isBraced(text) ? text.substring(0, end) : text;
    Matcher next = Pattern.compile("\\b" + counter + "\\b( *=(?!=))?").matcher(text.substring(end));
    boolean readLater = next.find() && next.group(1) == null;
    return !readLater
        && !MAY_ROLL.matcher(bound).find()
        && Stream.concat(
                Stream.of(counter), WORD.matcher(bound).results().map(word -> word.group()))
            .noneMatch(name -> isSet(name, body));
  }

  private static boolean isSet(String name, String code) {
    return Pattern.compile(
            "\\b%1$s *([-+*/%%]?=(?!=)|\\+\\+|--)|(\\+\\+|--) *%1$s\\b|\\b(add|subtract)\\b.*\\b(to|from) +%1$s\\b"
                .formatted(name))
        .matcher(code)
        .find();
  }

  private static boolean isBraced(String text) {
    return text.stripLeading().startsWith("{");
  }

  /** Past its closing brace; or with no braces, past its one statement. */
  private static int endOfBody(String text) {
    boolean braced = isBraced(text);
    int depth = 0;
    for (int at = 0; at < text.length(); at++) {
      char sign = text.charAt(at);
      depth += "{(".indexOf(sign) >= 0 ? 1 : "})".indexOf(sign) >= 0 ? -1 : 0;
      boolean ends = sign == ';' || (sign == '\n' && !text.substring(0, at).isBlank());
      if (depth == 0 && (sign == '}' || (ends && !braced))) {
        return at + 1;
      }
    }
    return text.length();
  }
}
