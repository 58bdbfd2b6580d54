package rollbook.internal.source;

import java.util.Comparator;
import java.util.List;

/** Puts a text in place of a span. An empty span inserts, and an empty text deletes. */
public record Edit(Span span, String text) {
  /** A source's text after some edits of it, of which none overlap. */
  public static String apply(Source source, List<Edit> edits) {
    StringBuilder edited = new StringBuilder();
    int done = 0;
    for (Edit edit : edits.stream().sorted(Comparator.comparingInt(e -> e.span.start())).toList()) {
      edited.append(source.text(), done, edit.span.start()).append(edit.text);
      done = edit.span.end();
    }
    return edited.append(source.text().substring(done)).toString();
  }
}
