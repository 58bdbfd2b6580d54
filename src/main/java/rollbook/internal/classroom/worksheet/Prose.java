package rollbook.internal.classroom.worksheet;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;

/**
 * A teacher's words in YAML, where a space and a {@code #} start a comment even in mid-sentence.
 */
final class Prose {
  private static final Pattern NUMBER_SIGN = Pattern.compile(" #\\d.*?(?= +# |$)");

  private Prose() {}

  /** The value's text, which goes on through a number such as "#1". */
  static String text(Yaml value) {
    Matcher rest = NUMBER_SIGN.matcher(after(value));
    return value.text() + (rest.lookingAt() ? rest.group().stripTrailing() : "");
  }

  /**
   * Warns of a comment that may have been meant as part of the value.
   *
   * @param sentence whether the value is read by {@link #text}
   */
  static void warnIfCut(Yaml value, boolean sentence, List<Diagnostic> warnings) {
    String text = sentence ? text(value) : value.text();
    String rest = after(value).substring(text.length() - value.text().length());
    if (rest.matches(" #\\S.*")
        || (sentence && rest.startsWith(" #") && !text.matches("(?s).*[.?!]"))) {
      warnings.add(
          Diagnostic.warning(
              "yaml-comment",
              value.span(),
              "`" + rest.strip() + "` is left out, as a `#` starts a comment.",
              "To keep it, put the whole text in quotes. If it is a comment, put two spaces before"
                  + " it."));
    }
  }

  /** The rest of the line on which a value without quotes ends. */
  private static String after(Yaml value) {
    Span span = value.span();
    if (span.text().matches("[\"'“‘„|>].*")) {
      return "";
    }
    // A value of several lines has each line end as a space.
    String all = span.source().text();
    int end = span.start();
    for (String word : value.text().split("\\s+", -1)) {
      end = Math.max(end, all.indexOf(word, end) + word.length());
    }
    int lineEnd = all.indexOf('\n', end);
    return all.substring(end, lineEnd < 0 ? all.length() : lineEnd);
  }
}
