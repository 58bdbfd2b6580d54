package rollbook.internal.parse.grammar;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.token.Lexeme;

/**
 * Predicts a statement's alternatives by one depth-first search of the grammar's network.
 *
 * <p>ANTLR's ALL(*) prediction makes the same choices: at each decision, the first alternative with
 * which the rest can be read. But it pays for a cache that a file of thirty lines never gets back,
 * and more with every keyword. It takes over when this search runs out of steps, as it can where
 * ambiguous brackets are nested.
 */
public final class BacktrackingPredictor extends ParserATNSimulator {
  private static final int LEAST_STEPS = 200_000;
  private static final int STEPS_PER_TOKEN = 1000;

  /** Where each rule that was entered goes on. */
  private record Return(ATNState state, @Nullable Return caller) {}

  /** A decision on the path, and how many of its alternatives were tried: the last one holds. */
  private static final class Choice {
    final ATNState state;
    final int token;
    final @Nullable Return stack;
    int tried;

    Choice(ATNState state, int token, @Nullable Return stack) {
      this.state = state;
      this.token = token;
      this.stack = stack;
    }
  }

  /** What a search found. */
  enum Result {
    FITS,
    STUCK,
    OUT_OF_STEPS
  }

  private final List<Choice> path = new ArrayList<>();
  private int furthest;
  private int replayed;

  BacktrackingPredictor(Parser parser) {
    super(parser, parser.getATN(), parser.getInterpreter().decisionToDFA, null);
  }

  /**
   * Makes the parser follow the first way in which the tokens fit a rule, if the search finds one.
   */
  public static boolean prepare(Parser parser, List<Lexeme> tokens, int rule) {
    BacktrackingPredictor predictor = new BacktrackingPredictor(parser);
    parser.setInterpreter(predictor);
    return predictor.search(tokens, rule, -1) == Result.FITS;
  }

  /**
   * Where the search for a rule gets stuck, as the index of a token; past the end if it does not.
   */
  public static int stuck(Parser parser, List<Lexeme> tokens, int rule) {
    BacktrackingPredictor predictor = new BacktrackingPredictor(parser);
    return predictor.search(tokens, rule, -1) == Result.STUCK
        ? predictor.furthest()
        : tokens.size();
  }

  /** The index of the first token that no reading got past. */
  int furthest() {
    return furthest;
  }

  /**
   * Looks for the first way in which the tokens fit a rule that ends in EOF.
   *
   * @param barred a rule that is taken to fit nothing, or -1
   */
  Result search(List<Lexeme> tokens, int rule, int barred) {
    ATNState state = atn.ruleToStartState[rule];
    Return stack = null;
    int token = 0;
    for (int steps = 0; steps < LEAST_STEPS + STEPS_PER_TOKEN * tokens.size(); steps++) {
      if (state.getStateType() == ATNState.RULE_STOP) {
        if (stack == null) {
          return Result.FITS;
        }
        state = stack.state();
        stack = stack.caller();
        continue;
      }
      Transition step = state.transition(0);
      if (state.getNumberOfTransitions() > 1) {
        path.add(new Choice(state, token, stack));
      } else if (step.isEpsilon() && step.target.ruleIndex != barred) {
        stack = step instanceof RuleTransition call ? new Return(call.followState, stack) : stack;
        state = step.target;
        continue;
      } else if (step.matches(
          token < tokens.size() ? tokens.get(token).getType() : Token.EOF, 0, atn.maxTokenType)) {
        furthest = Math.max(furthest, ++token);
        state = step.target;
        continue;
      }
      Choice open = lastOpenChoice();
      if (open == null) {
        return Result.STUCK;
      }
      state = open.state.transition(open.tried++).target;
      token = open.token;
      stack = open.stack;
    }
    return Result.OUT_OF_STEPS;
  }

  private @Nullable Choice lastOpenChoice() {
    while (!path.isEmpty()) {
      Choice last = path.get(path.size() - 1);
      if (last.tried < last.state.getNumberOfTransitions()) {
        return last;
      }
      path.remove(path.size() - 1);
    }
    return null;
  }

  /** Replays the path that fits, skipping the decisions that the generated code makes itself. */
  @Override
  public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
    DecisionState asked = atn.getDecisionState(decision);
    while (!path.get(replayed).state.equals(asked)) {
      replayed++;
    }
    return path.get(replayed++).tried;
  }
}
