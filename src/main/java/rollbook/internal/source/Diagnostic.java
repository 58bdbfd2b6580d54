package rollbook.internal.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning, apart from how it is shown.
 *
 * @param code a short stable name for the kind of mistake
 * @param span null when the mistake has no place in a text
 * @param message what is wrong, in whole sentences and the game's own words
 * @param fixes each way to put it right, a line each
 */
public record Diagnostic(
    Severity severity, String code, @Nullable Span span, String message, List<String> fixes) {
  /** Whether the rules can run all the same. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public static Diagnostic error(
      String code, @Nullable Span span, String message, String... fixes) {
    return new Diagnostic(Severity.ERROR, code, span, message, List.of(fixes));
  }

  public static Diagnostic warning(
      String code, @Nullable Span span, String message, String... fixes) {
    return new Diagnostic(Severity.WARNING, code, span, message, List.of(fixes));
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  public Diagnostic at(@Nullable Span place) {
    return new Diagnostic(severity, code, place, message, fixes);
  }

  public Diagnostic saying(String words) {
    return new Diagnostic(severity, code, span, words, fixes);
  }
}
