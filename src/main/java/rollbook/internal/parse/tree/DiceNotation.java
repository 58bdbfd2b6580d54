package rollbook.internal.parse.tree;

import static rollbook.internal.parse.tree.Nodes.first;
import static rollbook.internal.parse.tree.Nodes.span;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.advice.DiceAdvice;
import rollbook.internal.parse.generated.DiceSuffixesLexer;
import rollbook.internal.parse.generated.DiceSuffixesParser;
import rollbook.internal.parse.generated.RollbookParser.DiceContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Suffixes;

/** Reads {@code 4d6ro1kh3}. */
final class DiceNotation {
  private static final Pattern HEAD = Pattern.compile("(\\d*)d(\\d+|%|f|)(.*)");

  private final Span span;

  private DiceNotation(Span span) {
    this.span = span;
  }

  /**
   * Makes the node.
   *
   * @param count what stands before the token, if anything
   * @param sides what stands in the brackets of {@code d(sides)}, if anything
   */
  static Expression.Dice read(
      @Nullable Expression count, @Nullable Expression sides, DiceContext rule, Span all) {
    String word = first(rule).word() + (rule.SUFFIXES() == null ? "" : Nodes.word(rule.SUFFIXES()));
    Span token = span(rule);
    Matcher head = HEAD.matcher(word);
    if (!head.matches()) {
      throw new IllegalArgumentException(word);
    }
    Expression dice = count;
    if (!head.group(1).isEmpty()) {
      if (count != null) {
        throw Refusal.at(
            "two-counts",
            all,
            "These dice have two counts.",
            "Write one, as in `"
                + count.span().text()
                + " d6`, or multiply the total: `"
                + count.span().text()
                + " * "
                + token.text()
                + "`.");
      }
      dice = Nodes.literal(head.group(1), false, token);
    }
    String size = sides != null ? "" : head.group(2);
    Expression faces =
        sides != null
            ? sides
            : size.equals("f")
                ? null
                : Nodes.literal(size.equals("%") ? "100" : size, false, token);
    String suffixes = sides != null ? head.group(2) + head.group(3) : head.group(3);
    String base =
        head.group(1)
            + "d"
            + (sides == null ? size.toUpperCase(Locale.ROOT) : "(" + sides.span().text() + ")");
    return new Expression.Dice(
        dice,
        faces,
        suffixes.isEmpty() ? Suffixes.NONE : new DiceNotation(token).suffixes(suffixes, base),
        all);
  }

  private Suffixes suffixes(String text, String base) {
    DiceSuffixesParser parser =
        new DiceSuffixesParser(
            new CommonTokenStream(new DiceSuffixesLexer(CharStreams.fromString(text))));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    DiceSuffixesParser.SuffixesContext parsed;
    try {
      parsed = parser.suffixes();
    } catch (ParseCancellationException e) {
      throw new DiceAdvice(span, base).refusal(text);
    }
    DiceSuffixesParser.RerollContext reroll = parsed.reroll();
    DiceSuffixesParser.ExplodeContext explode = parsed.explode();
    DiceSuffixesParser.KeptContext kept = parsed.kept();
    return new Suffixes(
        parsed.least == null ? null : number(parsed.least.getText(), false),
        parsed.most == null ? null : number(parsed.most.getText(), false),
        reroll == null ? null : again(reroll.UNTIL_NONE() != null, reroll.faces(), false),
        explode == null
            ? null
            : again(explode.SAME_DIE() != null, explode.faces(), explode.PENETRATING() != null),
        kept == null
            ? null
            : new Suffixes.Kept(
                kept.DROP() != null,
                kept.HIGHEST() != null,
                kept.DIGITS() == null ? 1 : number(kept.DIGITS().getText(), false)));
  }

  private Suffixes.Again again(
      boolean doubled, DiceSuffixesParser.@Nullable FacesContext faces, boolean penetrating) {
    if (faces == null) {
      return new Suffixes.Again(doubled, Operator.EQUAL, null, penetrating);
    }
    Operator test =
        faces.AT_MOST() != null
            ? Operator.AT_MOST
            : faces.AT_LEAST() != null ? Operator.AT_LEAST : Operator.EQUAL;
    return new Suffixes.Again(
        doubled, test, number(faces.DIGITS().getText(), faces.MINUS() != null), penetrating);
  }

  private long number(String digits, boolean negative) {
    return Nodes.whole(digits, negative, span);
  }
}
