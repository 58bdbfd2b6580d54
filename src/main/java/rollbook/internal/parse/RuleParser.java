package rollbook.internal.parse;

import java.util.List;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Script;

/** Reads rule text. Each method throws a {@link Refusal} with every mistake that it finds. */
public final class RuleParser {
  private RuleParser() {}

  public static Script parse(Source source, Limits limits) {
    throw new UnsupportedOperationException();
  }

  /** A script that shows the distribution of each expression. */
  public static Script odds(List<Source> expressions, Limits limits) {
    throw new UnsupportedOperationException();
  }

  /** A script that rolls the text, if that is one expression; else the text as rules. */
  public static Script expressionOrRules(Source source, Limits limits) {
    throw new UnsupportedOperationException();
  }
}
