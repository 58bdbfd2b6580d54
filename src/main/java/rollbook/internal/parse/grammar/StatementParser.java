package rollbook.internal.parse.grammar;

import static rollbook.internal.parse.generated.RollbookLexer.CONDITION_OR;
import static rollbook.internal.parse.generated.RollbookLexer.OR;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.advice.SyntaxAdvice;
import rollbook.internal.parse.advice.TokenSlips;
import rollbook.internal.parse.generated.RollbookParser;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.LineContext;
import rollbook.internal.parse.generated.RollbookParser.LoneExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.LoneQueryContext;
import rollbook.internal.parse.generated.RollbookParser.QueryContext;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.TokenFilter;
import rollbook.internal.parse.token.Tokens;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** Runs one statement, question or expression through the grammar, or refuses it. */
public final class StatementParser {
  /** What a run of tokens is meant to be. */
  private enum Goal {
    LINE(RollbookParser.RULE_line),
    QUERY(RollbookParser.RULE_loneQuery),
    EXPRESSION(RollbookParser.RULE_loneExpression);

    private final int rule;

    Goal(int rule) {
      this.rule = rule;
    }
  }

  /**
   * What came of parsing.
   *
   * @param tokens as the grammar saw them
   * @param tree null if they do not parse
   * @param stuck the index of the first token that fits nothing; the size if they ran out
   */
  public record Attempt(List<Lexeme> tokens, @Nullable ParserRuleContext tree, int stuck) {}

  /** Bounds the depth of the tree, which is as deep as a flat sum is long. */
  private static final int MOST_TOKENS = 250_000;

  /** ANTLR's prediction can take time that grows with the square of this, or faster. */
  private static final int MOST_PREDICTED = 200;

  private static final int MOST_FALLBACKS = 20;

  private final FileNames names;
  private final Limits limits;

  public StatementParser(FileNames names, Limits limits) {
    this.names = names;
    this.limits = limits;
  }

  public FileNames names() {
    return names;
  }

  public Limits limits() {
    return limits;
  }

  /** A statement that stands inside so many blocks. */
  public LineContext line(List<Lexeme> tokens, int depth) {
    return (LineContext) parse(tokens, Goal.LINE, depth);
  }

  public QueryContext query(List<Lexeme> tokens) {
    return ((LoneQueryContext) parse(tokens, Goal.QUERY, 0)).query();
  }

  public ExpressionContext expression(List<Lexeme> tokens) {
    return ((LoneExpressionContext) parse(tokens, Goal.EXPRESSION, 0)).expression();
  }

  /** Parses a statement, and never refuses. */
  public Attempt tryLine(List<Lexeme> tokens) {
    try {
      checkSize(tokens);
      return attempt(marked(tokens), Goal.LINE, 0);
    } catch (Refusal refusal) {
      return new Attempt(tokens, null, 0);
    }
  }

  private ParserRuleContext parse(List<Lexeme> scanned, Goal goal, int depth) {
    checkSize(scanned);
    List<Lexeme> tokens = marked(scanned);
    TokenSlips.check(tokens);
    Attempt attempt = attempt(tokens, goal, depth);
    if (attempt.tree() != null) {
      return attempt.tree();
    }
    TokenSlips.checkStuck(attempt.tokens(), attempt.stuck());
    throw Refusal.of(List.of(SyntaxAdvice.on(attempt.tokens(), blamed(attempt, goal))));
  }

  /** Nearly any words could start a scoring rule, so without a verb that reading does not count. */
  private int blamed(Attempt attempt, Goal goal) {
    List<Lexeme> tokens = attempt.tokens();
    IntervalSet verbs = Keywords.starting(RollbookParser.RULE_verb);
    if (!tokens.get(0).canBeName()
        || tokens.stream().skip(1).anyMatch(token -> verbs.contains(token.getType()))) {
      return attempt.stuck();
    }
    BacktrackingPredictor predictor = new BacktrackingPredictor(new DepthCounting(tokens, 0));
    return predictor.search(tokens, goal.rule, RollbookParser.RULE_scoring)
            == BacktrackingPredictor.Result.STUCK
        ? predictor.furthest()
        : attempt.stuck();
  }

  private void checkSize(List<Lexeme> tokens) {
    if (tokens.size() > MOST_TOKENS) {
      throw Refusal.at(
          "limit",
          Tokens.span(tokens),
          "This statement is longer than the limit of "
              + Limits.grouped(MOST_TOKENS)
              + " words and signs.",
          "Split it into several.");
    }
    TokenSlips.checkBrackets(tokens, limits);
  }

  private List<Lexeme> marked(List<Lexeme> scanned) {
    List<Lexeme> tokens = TokenFilter.apply(scanned);
    for (int at = 0; at < tokens.size(); at++) {
      Lexeme token = tokens.get(at);
      if ((Keywords.isHideable(token.getType())
              || opensAnswer(tokens, at)
              || asksForHands(tokens, at))
          && names.sets(token)) {
        tokens.set(at, token.preferably(WORD));
      } else if (token.is(OR) && ConditionOr.isAt(tokens, at, names)) {
        tokens.set(at, token.preferably(CONDITION_OR));
      }
    }
    return tokens;
  }

  /** Whether the token is the first word of a question, straight after a bracket. */
  private static boolean opensAnswer(List<Lexeme> tokens, int at) {
    return at > 0
        && tokens.get(at - 1).is(RollbookParser.OPEN)
        && Keywords.starting(RollbookParser.RULE_asked).contains(tokens.get(at).getType());
  }

  /** Where {@code faces} is a name, {@code distribution of faces of 6} counts 6s. */
  private static boolean asksForHands(List<Lexeme> tokens, int at) {
    return tokens.get(at).is(RollbookParser.FACES)
        && Tokens.at(tokens, at + 1).is(RollbookParser.OF)
        && !Tokens.at(tokens, at - 1).is(RollbookParser.DISTINCT);
  }

  private static boolean holdsAnswer(List<Lexeme> tokens) {
    for (int at = 1; at < tokens.size(); at++) {
      if (opensAnswer(tokens, at)) {
        return true;
      }
    }
    return false;
  }

  /** Where the parser sticks, takes the nearest fallback at or before there that gets further. */
  private Attempt attempt(List<Lexeme> tokens, Goal goal, int depth) {
    Attempt best = run(tokens, goal, depth);
    int at = best.stuck();
    int tries = 0;
    while (best.tree() == null && at >= 0 && tries < MOST_FALLBACKS) {
      Lexeme fallback = Tokens.at(best.tokens(), at).fallback();
      if (fallback != null) {
        List<Lexeme> other = new ArrayList<>(best.tokens());
        other.set(at, fallback);
        Attempt next = run(other, goal, depth);
        tries++;
        if (next.tree() != null || next.stuck() > best.stuck()) {
          best = next;
          at = best.stuck() + 1;
        }
      }
      at--;
    }
    return best;
  }

  private Attempt run(List<Lexeme> tokens, Goal goal, int depth) {
    RollbookParser parser = new DepthCounting(tokens, depth);
    BacktrackingPredictor predictor = new BacktrackingPredictor(parser);
    return switch (predictor.search(
        tokens, goal.rule, holdsAnswer(tokens) ? -1 : RollbookParser.RULE_calculation)) {
      case FITS -> {
        parser.setInterpreter(predictor);
        yield run(parser, tokens, goal);
      }
      case STUCK -> new Attempt(tokens, null, predictor.furthest());
      case OUT_OF_STEPS -> {
        if (tokens.size() > MOST_PREDICTED) {
          throw Refusal.at(
              "limit",
              Tokens.span(tokens),
              "This statement is too long and too intricate to be read.",
              "Split it into several, and give some of its parts names of their own.");
        }
        // ANTLR's two stages: whatever its quick SLL prediction accepts, full LL reads alike.
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        Attempt quick = run(parser, tokens, goal);
        yield quick.tree() != null ? quick : run(new DepthCounting(tokens, depth), tokens, goal);
      }
    };
  }

  private static Attempt run(RollbookParser parser, List<Lexeme> tokens, Goal goal) {
    try {
      ParserRuleContext tree =
          switch (goal) {
            case LINE -> parser.line();
            case QUERY -> parser.loneQuery();
            case EXPRESSION -> parser.loneExpression();
          };
      return new Attempt(tokens, tree, tokens.size());
    } catch (ParseCancellationException e) {
      Token stuck =
          e.getCause() instanceof RecognitionException cause
              ? cause.getOffendingToken()
              : parser.getCurrentToken();
      return new Attempt(tokens, null, stuck.getTokenIndex());
    }
  }

  private final class DepthCounting extends RollbookParser {
    private int depth;

    DepthCounting(List<Lexeme> tokens, int blocks) {
      super(new CommonTokenStream(new ListTokenSource(tokens)));
      removeErrorListeners();
      setErrorHandler(new BailErrorStrategy());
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
        throw TokenSlips.tooDeep(token.span(), limits);
      }
    }

    @Override
    public void exitRule() {
      depth -= nests(getContext()) ? 1 : 0;
      super.exitRule();
    }
  }
}
