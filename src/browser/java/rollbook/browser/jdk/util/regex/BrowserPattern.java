package rollbook.browser.jdk.util.regex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.teavm.jso.JSObject;
import rollbook.browser.jdk.JavaScript;
import rollbook.browser.jdk.RegexTranslator;

/** The twin of {@link java.util.regex.Pattern}, on the browser's own engine. */
public final class BrowserPattern {
  private static final int MOST_KEPT = 500;

  /** String's own methods compile their pattern at every call. */
  private static final Map<String, BrowserPattern> KEPT = new HashMap<>();

  final List<String> groups;
  private final String regex;
  private final RegexTranslator.Translation script;
  private final Map<Anchor, JSObject> compiled = new HashMap<>();

  /** Where a match must lie. */
  enum Anchor {
    ANYWHERE,
    START,
    WHOLE
  }

  private BrowserPattern(String regex, int flags) {
    this.regex = regex;
    this.script = RegexTranslator.translate(regex, flags);
    this.groups = script.groups();
  }

  JSObject compiled(Anchor anchor) {
    return compiled.computeIfAbsent(
        anchor,
        unused ->
            JavaScript.regex(
                anchor == Anchor.WHOLE ? "(?:" + script.source() + ")$" : script.source(),
                (script.ignoresCase() ? "dvi" : "dv") + (anchor == Anchor.ANYWHERE ? "g" : "y")));
  }

  public static BrowserPattern compile(String regex) {
    if (KEPT.size() > MOST_KEPT) {
      KEPT.clear();
    }
    return KEPT.computeIfAbsent(regex, unused -> compile(regex, 0));
  }

  public static BrowserPattern compile(String regex, int flags) {
    return new BrowserPattern(regex, flags);
  }

  public static boolean matches(String regex, CharSequence text) {
    return compile(regex).matcher(text).matches();
  }

  public static String quote(String text) {
    return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E";
  }

  public BrowserMatcher matcher(CharSequence text) {
    return new BrowserMatcher(this, text.toString());
  }

  public Predicate<String> asPredicate() {
    return text -> matcher(text).find();
  }

  public Predicate<String> asMatchPredicate() {
    return text -> matcher(text).matches();
  }

  public Stream<String> splitAsStream(CharSequence text) {
    return Stream.of(split(text));
  }

  public String[] split(CharSequence text) {
    return split(text, 0);
  }

  public String[] split(CharSequence input, int limit) {
    String text = input.toString();
    List<String> parts = new ArrayList<>();
    int from = 0;
    for (BrowserMatcher gap = matcher(text); parts.size() + 1 != limit && gap.find(); ) {
      if (gap.end() > 0) {
        parts.add(text.substring(from, gap.start()));
        from = gap.end();
      }
    }
    parts.add(text.substring(from));
    while (limit == 0 && from > 0 && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) {
      parts.remove(parts.size() - 1);
    }
    return parts.toArray(new String[0]);
  }

  public String pattern() {
    return regex;
  }

  @Override
  public String toString() {
    return regex;
  }
}
