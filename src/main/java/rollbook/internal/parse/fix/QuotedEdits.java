package rollbook.internal.parse.fix;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Span;

/** Gives advice such as "To keep them, write `keep 3s`." the edit that does it. */
public final class QuotedEdits {
  private static final Pattern QUOTE =
      Pattern.compile("(?:[^`]|`[^`]*`)*?(?:[Ww]rite|Did you mean) `([^`]+)`[.?]");

  private QuotedEdits() {}

  /**
   * The error, with an edit for each quoted wording that mends it in place of what is underlined.
   */
  public static Diagnostic attach(Diagnostic error, Span statement, Rereader rereader) {
    Span place = Objects.requireNonNull(error.span());
    List<Fix> fixes = new ArrayList<>();
    for (Fix fix : error.remedies()) {
      Matcher quote = QUOTE.matcher(fix.advice());
      boolean mends =
          fix.edits().isEmpty()
              && fix.advice().length() < 300
              && quote.matches()
              && place.end() <= statement.end()
              && rereader.faults(statement, new Edit(place, quote.group(1))) == 0;
      fixes.add(mends ? Fix.choice(fix.advice(), place, quote.group(1)) : fix);
    }
    return error.offering(fixes);
  }
}
