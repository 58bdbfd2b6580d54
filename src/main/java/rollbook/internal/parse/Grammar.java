package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.CALL;
import static rollbook.internal.parse.generated.RollbookLexer.FACE_NAME;
import static rollbook.internal.parse.generated.RollbookLexer.NAME;
import static rollbook.internal.parse.generated.RollbookLexer.TALLY;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.LineContext;
import rollbook.internal.parse.generated.RollbookParser.LoneExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.LoneQueryContext;
import rollbook.internal.parse.generated.RollbookParser.QueryContext;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;

/** Runs one statement, question or expression through the grammar, or refuses it. */
final class Grammar {
  /** What a run of tokens is meant to be. */
  enum Goal {
    LINE,
    QUERY,
    EXPRESSION
  }

  /** Bounds the depth of the tree, which is as deep as a flat sum is long. */
  private static final int MOST_TOKENS = 250_000;

  private static final int MOST_RESPELLINGS = 200;

  private final Limits limits;
  private int respellingsLeft = MOST_RESPELLINGS;

  Grammar(Limits limits) {
    this.limits = limits;
  }

  Limits limits() {
    return limits;
  }

  LineContext line(List<Lexeme> tokens, int depth) {
    return (LineContext) parse(tokens, Goal.LINE, depth);
  }

  QueryContext query(List<Lexeme> tokens) {
    return ((LoneQueryContext) parse(tokens, Goal.QUERY, 0)).query();
  }

  ExpressionContext expression(List<Lexeme> tokens) {
    return ((LoneExpressionContext) parse(tokens, Goal.EXPRESSION, 0)).expression();
  }

  private ParserRuleContext parse(List<Lexeme> tokens, Goal goal, int depth) {
    Span span = new Line(tokens, false).span();
    if (tokens.size() > MOST_TOKENS) {
      throw Refusal.at(
          "limit",
          span,
          "This statement is longer than the limit of "
              + Limits.grouped(MOST_TOKENS)
              + " words and signs.",
          "Split it into several.");
    }
    Slips.checkBrackets(tokens, limits);
    Tagger.Tagged tagged = tag(tokens, goal);
    Slips.check(tagged.tokens());
    if (tagged.mistake() != null) {
      throw Refusal.of(List.of(tagged.mistake()));
    }
    try {
      return run(tagged.tokens(), goal, depth);
    } catch (ParseCancellationException e) {
      Token stuck =
          e.getCause() instanceof RecognitionException cause ? cause.getOffendingToken() : null;
      Diagnostic misspelt = misspelling(tagged.tokens(), tokens, goal);
      throw Refusal.of(
          List.of(
              Advice.on(
                  span,
                  tagged.tokens(),
                  stuck instanceof Lexeme lexeme ? lexeme : null,
                  misspelt)));
    }
  }

  private static Tagger.Tagged tag(List<Lexeme> tokens, Goal goal) {
    return switch (goal) {
      case LINE -> Tagger.statement(tokens);
      case QUERY -> Tagger.query(tokens);
      case EXPRESSION -> Tagger.expression(tokens);
    };
  }

  /** Finds a word whose correction to a keyword makes the tokens parse. */
  private @Nullable Diagnostic misspelling(List<Lexeme> tagged, List<Lexeme> tokens, Goal goal) {
    for (Lexeme token : tagged) {
      if (!token.is(NAME, FACE_NAME, TALLY, CALL)
          || respellingsLeft <= 0
          || tokens.size() > MOST_RESPELLINGS) {
        continue;
      }
      List<String> candidates = new ArrayList<>(Vocabulary.keywords());
      for (Optional<String> near = Spelling.nearest(token.word(), candidates);
          near.isPresent();
          near = Spelling.nearest(token.word(), candidates)) {
        candidates.remove(near.get());
        respellingsLeft--;
        if (parsesWith(tokens, token, near.get(), goal)) {
          return Diagnostic.error(
              "misspelt",
              token.span(),
              "`" + token.span().text() + "` has no meaning here.",
              "Did you mean `" + near.get() + "`?");
        }
      }
    }
    return null;
  }

  private boolean parsesWith(List<Lexeme> tokens, Lexeme wrong, String keyword, Goal goal) {
    Lexeme right = Scanner.scan(new Span(Source.of("", keyword), 0, keyword.length())).get(0);
    List<Lexeme> mended = new ArrayList<>();
    for (Lexeme token : tokens) {
      mended.add(
          token.span().equals(wrong.span())
              ? new Lexeme(right.getType(), token.span(), right.word())
              : token);
    }
    try {
      run(tag(mended, goal).tokens(), goal, 0);
      return true;
    } catch (ParseCancellationException e) {
      return false;
    }
  }

  private ParserRuleContext run(List<Lexeme> tagged, Goal goal, int depth) {
    RollbookParser parser = new DepthCounting(tagged, depth);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    // After tagging, the only choice left open is whether a phrase goes on, and it always does.
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    return switch (goal) {
      case LINE -> parser.line();
      case QUERY -> parser.loneQuery();
      case EXPRESSION -> parser.loneExpression();
    };
  }

  static Refusal tooDeep(Span span, Limits limits) {
    return Refusal.at(
        "limit",
        span,
        "Brackets, phrases and blocks are nested here more deeply than the limit of "
            + limits.nesting()
            + ".",
        "Give some of the inner parts names of their own.");
  }

  private final class DepthCounting extends RollbookParser {
    private int depth;

    DepthCounting(List<Lexeme> tokens, int blocks) {
      super(new CommonTokenStream(new ListTokenSource(tokens)));
      // The innermost value is no nesting.
      depth = blocks - 1;
    }

    private boolean nests(ParserRuleContext rule) {
      int index = rule.getRuleIndex();
      return index == RULE_phrase
          || index == RULE_conditional
          || index == RULE_negated
          || index == RULE_negative
          || ((index == RULE_statement || index == RULE_signed)
              && rule.getParent().getRuleIndex() == index);
    }

    @Override
    public void enterRule(ParserRuleContext rule, int state, int index) {
      super.enterRule(rule, state, index);
      if (nests(rule) && ++depth > limits.nesting() && getCurrentToken() instanceof Lexeme token) {
        throw tooDeep(token.span(), limits);
      }
    }

    @Override
    public void exitRule() {
      depth -= nests(getContext()) ? 1 : 0;
      super.exitRule();
    }
  }
}
