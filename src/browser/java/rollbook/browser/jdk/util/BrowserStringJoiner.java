package rollbook.browser.jdk.util;

import java.util.ArrayList;
import java.util.List;

/** The twin of {@link java.util.StringJoiner}. */
public final class BrowserStringJoiner {
  private final List<String> parts = new ArrayList<>();
  private final String delimiter;
  private final String prefix;
  private final String suffix;
  private String empty;

  public BrowserStringJoiner(CharSequence delimiter) {
    this(delimiter, "", "");
  }

  public BrowserStringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
    this.delimiter = delimiter.toString();
    this.prefix = prefix.toString();
    this.suffix = suffix.toString();
    this.empty = this.prefix + suffix;
  }

  public BrowserStringJoiner setEmptyValue(CharSequence value) {
    empty = value.toString();
    return this;
  }

  public BrowserStringJoiner add(CharSequence part) {
    parts.add(String.valueOf(part));
    return this;
  }

  public int length() {
    return toString().length();
  }

  @Override
  public String toString() {
    return parts.isEmpty() ? empty : prefix + String.join(delimiter, parts) + suffix;
  }
}
