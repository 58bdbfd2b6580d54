package rollbook.internal.experiment;

import java.util.Comparator;
import java.util.List;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** A text with some stretches swapped for others, which knows where each part of it came from. */
final class Patched {
  /** New text in place of a stretch of the old; errors in it are shown at its origin. */
  record Patch(int start, int end, String text, Span origin) {}

  private final Source before;
  private final List<Patch> patches;
  private final Source after;

  /** The patches must not overlap. Those at one place keep their order. */
  Patched(Source before, String name, List<Patch> patches) {
    this.before = before;
    this.patches = patches.stream().sorted(Comparator.comparingInt(Patch::start)).toList();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Patch patch : this.patches) {
      text.append(before.text(), copied, patch.start()).append(patch.text());
      copied = patch.end();
    }
    this.after = before.edited(name, text.append(before.text().substring(copied)).toString());
  }

  Source source() {
    return after;
  }

  /** Where a span of the new text was written; a span of any other text is left as it is. */
  Span origin(Span span) {
    if (!span.source().equals(after)) {
      return span;
    }
    int growth = 0;
    int limit = before.text().length();
    for (Patch patch : patches) {
      int start = patch.start() + growth;
      if (span.start() < start) {
        limit = patch.start();
        break;
      }
      if (span.start() < start + patch.text().length()) {
        return within(patch.origin(), patch.text(), span.start() - start, span.end() - start);
      }
      growth += patch.text().length() - (patch.end() - patch.start());
    }
    return new Span(before, span.start() - growth, Math.min(span.end() - growth, limit));
  }

  /** Part of a text as a part of its origin, or all of the origin if that is spelled otherwise. */
  static Span within(Span origin, String text, int start, int end) {
    return origin.text().equals(text)
        ? new Span(
            origin.source(),
            origin.start() + Math.min(start, text.length()),
            origin.start() + Math.min(end, text.length()))
        : origin;
  }
}
