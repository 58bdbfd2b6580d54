package rollbook.browser.jdk.util.regex;

import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;
import rollbook.browser.jdk.JavaScript;
import rollbook.browser.jdk.util.regex.BrowserPattern.Anchor;

/** The twin of {@link java.util.regex.Matcher}. */
public final class BrowserMatcher implements MatchResult {
  private final BrowserPattern pattern;
  private final String text;
  private int from;
  private int to;
  private int appended;

  /** The region, as the browser has it; made when it is first needed. */
  private @Nullable JSObject region;

  /** The start and end of each group within the region, or -1; null without a match. */
  private int @Nullable [] found;

  private int next;

  BrowserMatcher(BrowserPattern pattern, String text) {
    this.pattern = pattern;
    this.text = text;
    this.to = text.length();
  }

  public static String quoteReplacement(String text) {
    return text.replace("\\", "\\\\").replace("$", "\\$");
  }

  public BrowserMatcher region(int start, int end) {
    region = start == from && end == to ? region : null;
    from = start;
    to = end;
    found = null;
    next = 0;
    appended = 0;
    return this;
  }

  public BrowserMatcher reset() {
    return region(0, text.length());
  }

  private boolean search(Anchor anchor, int start) {
    if (region == null) {
      region = JavaScript.string(text.substring(from, to));
    }
    found = JavaScript.search(pattern.compiled(anchor), region, start, groupCount());
    if (found != null) {
      // After an empty match the search moves on, by a whole character.
      boolean wide = end() < to && Character.isHighSurrogate(text.charAt(end()));
      next = found[1] + (found[1] > found[0] ? 0 : wide ? 2 : 1);
    }
    return found != null;
  }

  public boolean find() {
    return search(Anchor.ANYWHERE, next);
  }

  public boolean find(int start) {
    return reset().search(Anchor.ANYWHERE, start);
  }

  public boolean lookingAt() {
    return search(Anchor.START, 0);
  }

  public boolean matches() {
    return search(Anchor.WHOLE, 0);
  }

  private int place(int index) {
    if (found == null) {
      throw new IllegalStateException("No match found");
    }
    return found[index] < 0 ? -1 : from + found[index];
  }

  @Override
  public int start(int group) {
    return place(2 * group);
  }

  @Override
  public int end(int group) {
    return place(2 * group + 1);
  }

  @Override
  public int start() {
    return start(0);
  }

  @Override
  public int end() {
    return end(0);
  }

  @Override
  public @Nullable String group(int group) {
    return start(group) < 0 ? null : text.substring(start(group), end(group));
  }

  @Override
  public String group() {
    return text.substring(start(), end());
  }

  public @Nullable String group(String name) {
    return group(pattern.groups.indexOf(name) + 1);
  }

  @Override
  public int groupCount() {
    return pattern.groups.size();
  }

  public MatchResult toMatchResult() {
    BrowserMatcher copy = new BrowserMatcher(pattern, text).region(from, to);
    copy.found = found;
    return copy;
  }

  public Stream<MatchResult> results() {
    Stream.Builder<MatchResult> results = Stream.builder();
    while (find()) {
      results.add(toMatchResult());
    }
    return results.build();
  }

  public BrowserMatcher appendReplacement(StringBuilder out, String replacement) {
    out.append(text, appended, start());
    for (int at = 0; at < replacement.length(); at++) {
      char next = replacement.charAt(at);
      if (next == '$') {
        String group = group(Integer.parseInt(replacement.substring(++at, at + 1)));
        out.append(group == null ? "" : group);
      } else {
        out.append(next == '\\' ? replacement.charAt(++at) : next);
      }
    }
    appended = end();
    return this;
  }

  public StringBuilder appendTail(StringBuilder out) {
    return out.append(text, appended, text.length());
  }

  public String replaceAll(Function<MatchResult, String> replacer) {
    StringBuilder out = new StringBuilder();
    for (reset(); find(); ) {
      appendReplacement(out, replacer.apply(this));
    }
    return appendTail(out).toString();
  }

  public String replaceAll(String replacement) {
    return replaceAll(unused -> replacement);
  }

  public String replaceFirst(Function<MatchResult, String> replacer) {
    StringBuilder out = new StringBuilder();
    if (reset().find()) {
      appendReplacement(out, replacer.apply(this));
    }
    return appendTail(out).toString();
  }

  public String replaceFirst(String replacement) {
    return replaceFirst(unused -> replacement);
  }
}
