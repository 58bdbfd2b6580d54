package rollbook.internal.source;

import java.util.List;

/**
 * One way to put a mistake right.
 *
 * @param advice what to do, as a sentence
 * @param edits what does it; empty if only the writer can
 * @param certain whether the text can have meant nothing else, so that the edits may be applied
 *     without asking
 */
public record Fix(String advice, List<Edit> edits, boolean certain) {
  /** Advice with no edits. */
  public static Fix advice(String advice) {
    return new Fix(advice, List.of(), false);
  }

  /** One of the things that may have been meant: the writer must choose it. */
  public static Fix choice(String advice, Span span, String text) {
    return new Fix(advice, List.of(new Edit(span, text)), false);
  }

  /** The only thing that can have been meant. */
  public static Fix certain(String advice, Span span, String text) {
    return new Fix(advice, List.of(new Edit(span, text)), true);
  }
}
