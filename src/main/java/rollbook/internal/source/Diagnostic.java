package rollbook.internal.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning, apart from how it is shown.
 *
 * @param code a short stable name for the kind of mistake
 * @param span null when the mistake has no place in a text
 * @param message what is wrong, in whole sentences and the game's own words
 * @param remedies each way to put it right
 */
public record Diagnostic(
    Severity severity, String code, @Nullable Span span, String message, List<Fix> remedies) {
  /** Whether the rules can run all the same. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public static Diagnostic error(
      String code, @Nullable Span span, String message, String... fixes) {
    return new Diagnostic(Severity.ERROR, code, span, message, List.of()).advising(List.of(fixes));
  }

  public static Diagnostic warning(
      String code, @Nullable Span span, String message, String... fixes) {
    return new Diagnostic(Severity.WARNING, code, span, message, List.of())
        .advising(List.of(fixes));
  }

  /** The advice of each remedy, a line each. */
  public List<String> fixes() {
    return remedies.stream().map(Fix::advice).toList();
  }

  /** The same mistake, with these remedies in place of its own. */
  public Diagnostic offering(List<Fix> fixes) {
    return new Diagnostic(severity, code, span, message, List.copyOf(fixes));
  }

  /** The same mistake, with this advice in place of its remedies. */
  public Diagnostic advising(List<String> advice) {
    return offering(advice.stream().map(Fix::advice).toList());
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  public Diagnostic at(@Nullable Span place) {
    return new Diagnostic(severity, code, place, message, remedies);
  }

  public Diagnostic saying(String words) {
    return new Diagnostic(severity, code, span, words, remedies);
  }
}
