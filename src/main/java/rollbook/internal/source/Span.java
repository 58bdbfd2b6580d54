package rollbook.internal.source;

/** A stretch of a source: UTF-16 offsets, the end excluded. */
public record Span(Source source, int start, int end) {
  /** From this span's start to the other's end. */
  public Span to(Span other) {
    return new Span(source, start, Math.max(end, other.end));
  }

  public String text() {
    return source.text().substring(start, end);
  }

  public int line() {
    return source.lineAt(start);
  }

  /** The column in code points, counted from 1. */
  public int column() {
    return source.text().codePointCount(source.lineStart(line()), start) + 1;
  }
}
