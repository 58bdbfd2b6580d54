package rollbook.internal.parse;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.parse.grammar.FileNames;
import rollbook.internal.parse.grammar.StatementText;
import rollbook.internal.parse.tree.BlockBuilder;
import rollbook.internal.parse.tree.Builders;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;

/**
 * Reads rule text. A tree is as deep as its longest sum is long, so callers need a deep stack for
 * text that they did not write.
 */
public final class RuleParser {
  private RuleParser() {}

  /** Reads all that it can, and lists the rest among the script's mistakes. */
  public static Script read(Source source, Limits limits) {
    return read(source, List.of(), limits);
  }

  /** The same, for a file that uses others: what they declare hides words, as its own names do. */
  public static Script read(Source source, List<Declaration.Named> lent, Limits limits) {
    return BlockBuilder.script(source, lent, limits);
  }

  /** Throws a {@link Refusal} with every mistake, if there is one. */
  public static Script parse(Source source, Limits limits) {
    Script script = read(source, limits);
    if (!script.mistakes().isEmpty()) {
      throw Refusal.of(script.mistakes());
    }
    return script;
  }

  /** Where each statement or sentence stands, whatever it means, without the mark that ends it. */
  public static List<Span> sentences(Source source) {
    return StatementText.split(source).stream().map(StatementText::span).toList();
  }

  /** A script that shows the distribution of each expression, or a {@link Refusal}. */
  public static Script odds(List<Source> expressions, Limits limits) {
    List<Statement> questions = new ArrayList<>();
    for (Source source : expressions) {
      Expression value = expression(source, limits);
      Query query = new Query(Query.Kind.DISTRIBUTION, null, List.of(value), null, value.span());
      questions.add(new Declaration.Show(query, null, value.span()));
    }
    return new Script(expressions.get(0), questions, List.of());
  }

  /** A script that rolls the text, if that is one expression; else the text read as rules. */
  public static Script expressionOrRules(Source source, Limits limits) {
    Script rules = read(source, limits);
    if (rules.mistakes().isEmpty()) {
      return rules;
    }
    try {
      Expression value = expression(source, limits);
      return new Script(
          source, List.of(new Statement.Roll(List.of(value), null, value.span())), List.of());
    } catch (Refusal refusal) {
      if (refusal.diagnostics().get(0).code().equals("syntax")) {
        return rules;
      }
      throw refusal;
    }
  }

  /** The text as one expression, or a {@link Refusal}. */
  public static Expression expression(Source source, Limits limits) {
    Span all = new Span(source, 0, source.text().length());
    List<StatementText> lines = StatementText.split(source);
    if (lines.size() != 1) {
      throw Refusal.at(
          "syntax", all, "One expression is needed here.", "Write, for example, `4d6kh3`.");
    }
    return new Builders(FileNames.NONE, limits).expression(lines.get(0).tokens());
  }
}
