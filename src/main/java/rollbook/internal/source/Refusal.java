package rollbook.internal.source;

import java.util.List;
import java.util.function.UnaryOperator;

/** The one exception that is meant for users: diagnostics in place of an answer. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;
  private final boolean whileRunning;

  private Refusal(List<Diagnostic> diagnostics, boolean whileRunning) {
    super(diagnostics.get(0).message(), null, false, false);
    this.diagnostics = List.copyOf(diagnostics);
    this.whileRunning = whileRunning;
  }

  /** Refuses what is wrong as it is written. */
  public static Refusal of(List<Diagnostic> diagnostics) {
    return new Refusal(diagnostics, false);
  }

  /** Refuses something that has no place in a text. */
  public static Refusal of(String code, String message, String... fixes) {
    return of(List.of(Diagnostic.error(code, null, message, fixes)));
  }

  public static Refusal at(String code, Span span, String message, String... fixes) {
    return of(List.of(Diagnostic.error(code, span, message, fixes)));
  }

  /** Reports a trial that failed, or a limit that was reached while running. */
  public static Refusal running(Diagnostic diagnostic) {
    return new Refusal(List.of(diagnostic), true);
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  public boolean whileRunning() {
    return whileRunning;
  }

  /** The code of the first diagnostic. */
  public String code() {
    return diagnostics.get(0).code();
  }

  /** The same kind of refusal, with each diagnostic changed. */
  public Refusal map(UnaryOperator<Diagnostic> change) {
    return new Refusal(diagnostics.stream().map(change).toList(), whileRunning);
  }
}
