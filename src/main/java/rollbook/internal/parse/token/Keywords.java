package rollbook.internal.parse.token;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookLexer;
import rollbook.internal.parse.generated.RollbookParser;

/** What the grammar says of its keywords. */
public final class Keywords {
  private static final IntervalSet SOFT = starting(RollbookParser.RULE_softKeyword);
  private static final IntervalSet HIDEABLE = starting(RollbookParser.RULE_hideableWord);

  private Keywords() {}

  /** The token types with which a rule of the grammar can start. */
  public static IntervalSet starting(int rule) {
    return RollbookParser._ATN.nextTokens(RollbookParser._ATN.ruleToStartState[rule]);
  }

  /** Whether the keyword can also be a name. */
  public static boolean isSoft(int type) {
    return SOFT.contains(type);
  }

  /** Whether a name that the file sets hides the keyword. */
  public static boolean isHideable(int type) {
    return HIDEABLE.contains(type);
  }

  public static boolean isReserved(int type) {
    return !isSoft(type) && spelling(type) != null;
  }

  /** The word of a keyword; null for any other type of token. */
  public static @Nullable String spelling(int type) {
    String quoted = RollbookLexer.VOCABULARY.getLiteralName(type);
    return quoted != null && Character.isLetter(quoted.charAt(1))
        ? quoted.substring(1, quoted.length() - 1)
        : null;
  }

  /** Every keyword, the reserved ones first. */
  public static List<String> words() {
    List<String> words = new ArrayList<>();
    for (int type = 1; type <= RollbookLexer.VOCABULARY.getMaxTokenType(); type++) {
      String word = spelling(type);
      if (word != null) {
        words.add(word);
      }
    }
    return words;
  }
}
