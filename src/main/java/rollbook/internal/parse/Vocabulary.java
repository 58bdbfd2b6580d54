package rollbook.internal.parse;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import rollbook.internal.parse.generated.RollbookParser;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.syntax.Expression;

/** The words and phrases of the grammar, for did-you-mean and for editors. */
public final class Vocabulary {
  /** Names to the grammar, which the checker gives a meaning. */
  private static final List<String> NAMES = List.of("dice", "coins", "heads", "tails", "blank");

  private Vocabulary() {}

  /** Each word that has a meaning of its own. */
  public static List<String> words() {
    Set<String> words = new LinkedHashSet<>(Keywords.words());
    words.addAll(List.of("ones", "twos", "threes", "fours", "fives", "sixes"));
    words.addAll(NAMES);
    words.addAll(Expression.Call.BUILT_IN);
    return List.copyOf(words);
  }

  /** What an editor may offer to complete: those words, and each run of keywords in a rule. */
  public static List<String> phrases() {
    Set<String> phrases = new LinkedHashSet<>(words());
    for (ATNState state : RollbookParser._ATN.states) {
      if (state != null) {
        addRuns(state, "", phrases);
      }
    }
    return List.copyOf(phrases);
  }

  /** Follows the keywords that one rule spells in a row from a state of ANTLR's network. */
  private static void addRuns(ATNState state, String run, Set<String> phrases) {
    if (run.contains(" ")) {
      phrases.add(run);
    }
    for (Transition step : state.getTransitions()) {
      if (step.label() != null) {
        for (int type : step.label().toArray()) {
          String word = Keywords.spelling(type);
          if (word != null) {
            addRuns(step.target, (run + " " + word).strip(), phrases);
          }
        }
      } else if (!run.isEmpty()
          && step.target.ruleIndex == state.ruleIndex
          && !(step instanceof RuleTransition)
          && !(step.target instanceof RuleStopState)
          && state.getStateType() != ATNState.STAR_LOOP_BACK
          && state.getStateType() != ATNState.PLUS_LOOP_BACK) {
        addRuns(step.target, run, phrases);
      }
    }
  }
}
