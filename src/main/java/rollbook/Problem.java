package rollbook;

import java.util.List;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;

/** An error or a warning about some rules. */
public final class Problem {
  private final Diagnostic diagnostic;

  private Problem(Diagnostic diagnostic) {
    this.diagnostic = diagnostic;
  }

  static List<Problem> of(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(Problem::new).toList();
  }

  /** The name of the file that it is in; empty if it has no place in a text. */
  public String file() {
    Span span = diagnostic.span();
    return span == null ? "" : span.source().name();
  }

  /** Counted from 1; 0 if it has no place in a text. */
  public int line() {
    Span span = diagnostic.span();
    return span == null ? 0 : span.line();
  }

  /** In code points, counted from 1; 0 if it has no place in a text. */
  public int column() {
    Span span = diagnostic.span();
    return span == null ? 0 : span.column();
  }

  /** What is wrong. The wording may improve from release to release. */
  public String message() {
    return diagnostic.message();
  }

  /** Each way to put it right. */
  public List<String> fixes() {
    return diagnostic.fixes();
  }

  @Override
  public String toString() {
    String place = line() == 0 ? "" : file() + ":" + line() + ":" + column() + ": ";
    return (place + message() + " " + String.join(" ", fixes())).strip();
  }
}
