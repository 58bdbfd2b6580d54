package rollbook.internal.parse.advice;

import static rollbook.internal.parse.generated.RollbookLexer.ADD;
import static rollbook.internal.parse.generated.RollbookLexer.AS;
import static rollbook.internal.parse.generated.RollbookLexer.CALL;
import static rollbook.internal.parse.generated.RollbookLexer.COMPARE;
import static rollbook.internal.parse.generated.RollbookLexer.DECK;
import static rollbook.internal.parse.generated.RollbookLexer.DEFINE;
import static rollbook.internal.parse.generated.RollbookLexer.DIE;
import static rollbook.internal.parse.generated.RollbookLexer.DRAW;
import static rollbook.internal.parse.generated.RollbookLexer.DROP;
import static rollbook.internal.parse.generated.RollbookLexer.EACH;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.EXAMPLE;
import static rollbook.internal.parse.generated.RollbookLexer.EXPECT;
import static rollbook.internal.parse.generated.RollbookLexer.EXPLODE;
import static rollbook.internal.parse.generated.RollbookLexer.FLIP;
import static rollbook.internal.parse.generated.RollbookLexer.FOR;
import static rollbook.internal.parse.generated.RollbookLexer.FROM;
import static rollbook.internal.parse.generated.RollbookLexer.GAME;
import static rollbook.internal.parse.generated.RollbookLexer.GIVEN;
import static rollbook.internal.parse.generated.RollbookLexer.IF;
import static rollbook.internal.parse.generated.RollbookLexer.INPUT;
import static rollbook.internal.parse.generated.RollbookLexer.KEEP;
import static rollbook.internal.parse.generated.RollbookLexer.LOSE;
import static rollbook.internal.parse.generated.RollbookLexer.NOTATION;
import static rollbook.internal.parse.generated.RollbookLexer.OTHERWISE;
import static rollbook.internal.parse.generated.RollbookLexer.OUTCOME;
import static rollbook.internal.parse.generated.RollbookLexer.PAIRS;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL_WORD;
import static rollbook.internal.parse.generated.RollbookLexer.REPEAT;
import static rollbook.internal.parse.generated.RollbookLexer.REROLL;
import static rollbook.internal.parse.generated.RollbookLexer.ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.SAY;
import static rollbook.internal.parse.generated.RollbookLexer.SHOW;
import static rollbook.internal.parse.generated.RollbookLexer.SHUFFLE;
import static rollbook.internal.parse.generated.RollbookLexer.SUBTRACT;
import static rollbook.internal.parse.generated.RollbookLexer.TABLE;
import static rollbook.internal.parse.generated.RollbookLexer.THEN;
import static rollbook.internal.parse.generated.RollbookLexer.TIE;
import static rollbook.internal.parse.generated.RollbookLexer.TO;
import static rollbook.internal.parse.generated.RollbookLexer.TRIALS;
import static rollbook.internal.parse.generated.RollbookLexer.TRIPLES;
import static rollbook.internal.parse.generated.RollbookLexer.UNTIL;
import static rollbook.internal.parse.generated.RollbookLexer.USE;
import static rollbook.internal.parse.generated.RollbookLexer.WHILE;
import static rollbook.internal.parse.generated.RollbookLexer.WIN;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;

/**
 * Says where a statement stops parsing, and shows one like it that works. {@code Rewording} may
 * later find the very words that its writer wanted.
 */
public final class SyntaxAdvice {
  private static final String STATEMENTS =
      "A statement rolls (`roll 3d6`), sets a name (`hits = count of 6s`), scores (`each 6 deals"
          + " 1`), ends the trial (`win if hits >= 2`) or asks (`show chance of win`).";
  private static final String CONDITIONS =
      "A condition compares (`sum >= 10`, `highest is 5 or 6`) or looks at the dice (`any 6`, `no"
          + " 1s`, `three of a kind`). Join several with `and` or `or`.";
  private static final String VALUES =
      "A name is set to dice, a reading of the roll or arithmetic: `attack = d20 + 5`, `hits ="
          + " count of 5 or more`, `spread = highest - lowest`.";
  private static final String SCORING =
      "A scoring rule adds an amount or cancels: `each 6 deals 1`, `pairs of 5 score 4`, `three 1s"
          + " cancel`. Anything else takes an `if`: `damage = 2 * damage if any 6`.";
  private static final String QUESTIONS =
      "A question reads `show chance of sum >= 10`, `show mean of sum` or `show distribution of"
          + " sum`.";
  private static final String DRAWS =
      "Declare a deck, `deck Bag = \"red\" weight 5, \"blue\" weight 3`, then write `draw 3 from"
          + " Bag`. What is drawn stays out; to put each back, declare a `die` and roll it.";

  /** A statement of each kind that works, by its first word. */
  private static final Map<Integer, String> MODELS =
      Map.ofEntries(
          Map.entry(GAME, "game \"Snakes and Ladders\""),
          Map.entry(INPUT, "input dice = 6 from 1 to 100 asks \"How many dice?\""),
          Map.entry(TRIALS, "trials 10,000"),
          Map.entry(USE, "use \"common.dice\""),
          Map.entry(DIE, "die Loaded = 1 to 5, 6 weight 2"),
          Map.entry(DECK, "deck Bag = \"red\" weight 5, \"blue\" weight 3"),
          Map.entry(DEFINE, "define attack(bonus) = d20 + bonus"),
          Map.entry(TABLE, "table jump(square) = 1 -> 38, 4 -> 14, otherwise square"),
          Map.entry(SAY, "say \"Won {times win} of {trials}\""),
          Map.entry(EXPECT, "expect chance of win to be 1/6"),
          Map.entry(EXAMPLE, "example dice = 2 rolling 5, 6 gives sum = 11"),
          Map.entry(COMPARE, "compare sum = 9 versus sum = 10"),
          Map.entry(ROLL, "roll 3d6 as attack"),
          Map.entry(FLIP, "flip 10 coins"),
          Map.entry(SHUFFLE, "shuffle Bag"),
          Map.entry(ADD, "add 2 to score"),
          Map.entry(SUBTRACT, "subtract 2 from score"),
          Map.entry(KEEP, "keep highest 3"),
          Map.entry(DROP, "drop lowest"),
          Map.entry(REROLL, "reroll 1s once"),
          Map.entry(EXPLODE, "explode 6s up to 2 times"),
          Map.entry(REPEAT, "repeat 3 times"),
          Map.entry(FOR, "for i from 1 to 10"),
          Map.entry(IF, "if sum >= 10 then win"),
          Map.entry(LOSE, "lose if sum < 10"),
          Map.entry(TIE, "tie if sum = 10"),
          Map.entry(WIN, "win if sum >= 10"),
          Map.entry(OUTCOME, "outcome \"critical\" if two 6s"));

  private SyntaxAdvice() {}

  /**
   * The error for a statement that does not parse.
   *
   * @param at the index of the first token that fits no statement; the size if they ran out
   */
  public static Diagnostic on(List<Lexeme> tokens, int at) {
    Span span = Tokens.span(tokens);
    Lexeme stuck = at < tokens.size() ? tokens.get(at) : null;
    Lexeme last = tokens.get(tokens.size() - 1);
    Lexeme before = tokens.get(Math.max(at - 1, 0));
    Lexeme reserved = reservedAsName(tokens, at);
    if (reserved != null) {
      String text = reserved.span().text();
      return Diagnostic.error(
          "reserved",
          reserved.span(),
          "`" + text + "` belongs to the language, so it cannot be a name.",
          "Choose another, such as `my_" + text + "`.");
    }
    String fix = model(tokens, at);
    if (tokens.get(0).is(WORD, CALL) && (at <= 1 || (stuck == null && !tokens.get(1).is(EQUALS)))) {
      return Diagnostic.error(
          "syntax", span, "This is not a statement that the language has.", fix);
    } else if (stuck == null) {
      return Diagnostic.error(
          "syntax",
          last.span(),
          "This statement stops short after `" + last.span().text() + "`.",
          fix);
    }
    String place = at == 0 ? "start a statement" : "follow `" + before.span().text() + "` here";
    return Diagnostic.error(
        "syntax", stuck.span(), "`" + stuck.span().text() + "` cannot " + place + ".", fix);
  }

  /** Shows the part of the language in which the statement got stuck. */
  private static String model(List<Lexeme> tokens, int stuck) {
    Lexeme first = tokens.get(0);
    for (int at = stuck - 1; at >= 0 && !tokens.get(at).is(THEN, OTHERWISE); at--) {
      if (tokens.get(at).is(IF, UNTIL, WHILE, GIVEN)) {
        return CONDITIONS;
      }
    }
    if (first.is(SHOW)) {
      return QUESTIONS;
    } else if (first.is(DRAW)) {
      return DRAWS;
    } else if (first.is(EACH, PAIRS, TRIPLES, PLURAL, PLURAL_WORD)
        || (stuck > 1 && tokens.get(1).is(PLURAL))) {
      return SCORING;
    } else if (stuck > 1 && tokens.get(1).is(EQUALS)) {
      return VALUES;
    }
    String model = MODELS.get(first.getType());
    return model == null ? STATEMENTS : "A statement of this kind reads: `" + model + "`.";
  }

  private static @Nullable Lexeme reservedAsName(List<Lexeme> tokens, int stuck) {
    Lexeme named = null;
    if (tokens.size() > 1 && tokens.get(1).is(EQUALS)) {
      named = tokens.get(0);
    } else if (stuck > 0 && stuck < tokens.size()) {
      Lexeme before = tokens.get(stuck - 1);
      boolean wantsName =
          (stuck == 1 && before.is(INPUT, DIE, DECK, DEFINE, TABLE))
              || (stuck == tokens.size() - 1
                  && before.is(AS, TO, FROM)
                  && !tokens.get(0).is(SHOW, COMPARE));
      named = wantsName ? tokens.get(stuck) : null;
    }
    boolean reserved =
        named != null
            && !named.is(ROLL)
            && (named.isNumberWord() || named.is(NOTATION) || Keywords.isReserved(named.getType()));
    return reserved ? named : null;
  }
}
