package rollbook.internal.check.lint;

import java.util.LinkedHashSet;
import java.util.Set;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.TypedFile;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Span;

/** Runs every lint. A new one is a class in this package and a line here. */
public final class Lints {
  private Lints() {}

  /** The traps that are refused. They are looked for even in a file with other errors. */
  public static Set<Diagnostic> errors(TypedFile file) {
    Set<Diagnostic> found = new LinkedHashSet<>();
    for (TypedBody body : file.trial().withAllUsed()) {
      PartedRules.find(body.resolved(), found);
      WhoseTotal.find(body, found);
      Events.find(body, found);
      CardsOut.find(body.resolved(), found);
    }
    EndsFirst.find(file, found);
    StrayFaces.find(file, found);
    return found;
  }

  /** What runs, but is probably not what was meant. The file must have no errors. */
  public static Set<Diagnostic> warnings(TypedFile file) {
    Set<Diagnostic> found = new LinkedHashSet<>();
    for (TypedBody body : file.trial().withAllUsed()) {
      TwoPools.find(body, found);
      FiresOnce.find(body, found);
      CountsUnsaid.find(body, found);
      ComparedSums.find(body, found);
      OtherDice.findNew(body, found);
      RolledTwice.find(body, found);
      LoopedRolls.find(body, found);
    }
    OtherDice.findOrdinary(file, found);
    OtherDice.findInGiven(file, found);
    LikelySlips.find(file.trial(), found);
    Unread.find(file.trial(), found);
    return found;
  }

  /** One reading of a doubtful text, with the edit that says it. */
  static Fix choice(String reading, Span span, String text) {
    return Fix.choice(reading + ", write `" + text + "`.", span, text);
  }
}
