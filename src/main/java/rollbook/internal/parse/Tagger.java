package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.ALL_BUT;
import static rollbook.internal.parse.generated.RollbookLexer.ASKS;
import static rollbook.internal.parse.generated.RollbookLexer.BREAK;
import static rollbook.internal.parse.generated.RollbookLexer.CANCEL;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.COMMA;
import static rollbook.internal.parse.generated.RollbookLexer.DECK;
import static rollbook.internal.parse.generated.RollbookLexer.DEFINE;
import static rollbook.internal.parse.generated.RollbookLexer.DICE;
import static rollbook.internal.parse.generated.RollbookLexer.DIE;
import static rollbook.internal.parse.generated.RollbookLexer.DROP;
import static rollbook.internal.parse.generated.RollbookLexer.EACH;
import static rollbook.internal.parse.generated.RollbookLexer.END;
import static rollbook.internal.parse.generated.RollbookLexer.ENDING;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.EXAMPLE;
import static rollbook.internal.parse.generated.RollbookLexer.EXPECT;
import static rollbook.internal.parse.generated.RollbookLexer.EXPLODE;
import static rollbook.internal.parse.generated.RollbookLexer.EXTREME;
import static rollbook.internal.parse.generated.RollbookLexer.FLIP;
import static rollbook.internal.parse.generated.RollbookLexer.FOR;
import static rollbook.internal.parse.generated.RollbookLexer.GAME;
import static rollbook.internal.parse.generated.RollbookLexer.GIVE;
import static rollbook.internal.parse.generated.RollbookLexer.GIVES;
import static rollbook.internal.parse.generated.RollbookLexer.IF;
import static rollbook.internal.parse.generated.RollbookLexer.INPUT;
import static rollbook.internal.parse.generated.RollbookLexer.INTO_SAME_DIE;
import static rollbook.internal.parse.generated.RollbookLexer.KEEP;
import static rollbook.internal.parse.generated.RollbookLexer.MOST_COMMON;
import static rollbook.internal.parse.generated.RollbookLexer.NAME;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.ONCE;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.OTHERWISE;
import static rollbook.internal.parse.generated.RollbookLexer.OUTCOME;
import static rollbook.internal.parse.generated.RollbookLexer.REPEAT;
import static rollbook.internal.parse.generated.RollbookLexer.REROLL;
import static rollbook.internal.parse.generated.RollbookLexer.ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.ROLLING;
import static rollbook.internal.parse.generated.RollbookLexer.ROLLS;
import static rollbook.internal.parse.generated.RollbookLexer.SHOW;
import static rollbook.internal.parse.generated.RollbookLexer.SHUFFLE;
import static rollbook.internal.parse.generated.RollbookLexer.STOP;
import static rollbook.internal.parse.generated.RollbookLexer.STRAY;
import static rollbook.internal.parse.generated.RollbookLexer.TABLE;
import static rollbook.internal.parse.generated.RollbookLexer.TALLY;
import static rollbook.internal.parse.generated.RollbookLexer.THE;
import static rollbook.internal.parse.generated.RollbookLexer.THEN;
import static rollbook.internal.parse.generated.RollbookLexer.THE_ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.TIMES;
import static rollbook.internal.parse.generated.RollbookLexer.TO_BE;
import static rollbook.internal.parse.generated.RollbookLexer.TRAILING_IF;
import static rollbook.internal.parse.generated.RollbookLexer.TRIALS;
import static rollbook.internal.parse.generated.RollbookLexer.TRIGGER;
import static rollbook.internal.parse.generated.RollbookLexer.UNTIL;
import static rollbook.internal.parse.generated.RollbookLexer.UNTIL_NONE;
import static rollbook.internal.parse.generated.RollbookLexer.UP_TO;
import static rollbook.internal.parse.generated.RollbookLexer.VERB;
import static rollbook.internal.parse.generated.RollbookLexer.WEIGHT;
import static rollbook.internal.parse.generated.RollbookLexer.WHILE;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookLexer;
import rollbook.internal.source.Diagnostic;

/**
 * Gives each word of a statement its token type. A keyword that is not reserved is one only where
 * the words around it say so, and is a name everywhere else.
 */
final class Tagger {
  private static final Map<String, Integer> STARTERS = starters();
  static final List<String> VERBS =
      List.of(
          "deal", "deals", "score", "scores", "pay", "pays", "cost", "costs", "cancel", "cancels");

  private final Cursor cursor;
  private final PhraseTagger phrases;
  private final FaceTagger faces;
  private final BitSet ifsWithThen = new BitSet();

  /**
   * For each {@code if} whose {@code otherwise} may still come, whether its branches are
   * statements.
   */
  private final Deque<Boolean> openIfs = new ArrayDeque<>();

  /**
   * The token that started the statement; in a scoring rule, EACH before its verb and VERB after.
   */
  private int statement;

  private Tagger(List<Lexeme> tokens) {
    List<Lexeme> kept = withoutThe(tokens);
    cursor = new Cursor(kept, tokens.get(tokens.size() - 1).span());
    faces = new FaceTagger(cursor, this::bracketed);
    phrases = new PhraseTagger(cursor, faces, this::bracketed, this::endsRule);
    int thens = 0;
    for (int at = kept.size() - 1; at >= 0; at--) {
      if (kept.get(at).is(THEN)) {
        thens++;
      } else if (kept.get(at).is(IF) && thens > 0) {
        thens--;
        ifsWithThen.set(at);
      }
    }
  }

  /** The tagged tokens, and the first ambiguous list of faces among them. */
  record Tagged(List<Lexeme> tokens, @Nullable Diagnostic mistake) {}

  private static Map<String, Integer> starters() {
    Map<String, Integer> words = new LinkedHashMap<>();
    for (int type = GAME; type <= GIVE; type++) {
      words.put(RollbookLexer.VOCABULARY.getSymbolicName(type).toLowerCase(Locale.ROOT), type);
    }
    return words;
  }

  static Set<String> starterWords() {
    return STARTERS.keySet();
  }

  static Tagged statement(List<Lexeme> tokens) {
    Tagger tagger = new Tagger(tokens);
    if (tagger.cursor.peek(0).is(OTHERWISE)) {
      tagger.cursor.pass();
    }
    tagger.startStatement();
    return tagger.rest();
  }

  static Tagged query(List<Lexeme> tokens) {
    Tagger tagger = new Tagger(tokens);
    tagger.phrases.question();
    return tagger.rest();
  }

  static Tagged expression(List<Lexeme> tokens) {
    return new Tagger(tokens).rest();
  }

  private static List<Lexeme> withoutThe(List<Lexeme> tokens) {
    List<Lexeme> kept = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      Lexeme token = tokens.get(at);
      Lexeme next = at + 1 < tokens.size() ? tokens.get(at + 1) : token;
      if (token.is(THE) && next.is(ROLL)) {
        kept.add(new Lexeme(THE_ROLL, token.span().to(next.span()), "the roll"));
        at++;
      } else if (!token.is(THE) || next.is(THE, EQUALS)) {
        kept.add(token);
      }
    }
    return kept;
  }

  private Tagged rest() {
    while (!cursor.done()) {
      step();
    }
    return new Tagged(cursor.tagged(), faces.mistake());
  }

  /** Tags from the bracket that comes next to its partner. */
  private void bracketed() {
    int end = cursor.position() + cursor.pastCount(0);
    cursor.pass();
    while (cursor.position() < end - 1) {
      step();
    }
    if (cursor.peek(0).is(CLOSE)) {
      cursor.pass();
    }
  }

  private void startStatement() {
    Lexeme first = cursor.peek(0);
    statement = first.getType();
    if (first.is(IF)) {
      openIfs.push(true);
      cursor.pass();
    } else if (first.is(ROLL) || (first.is(THE_ROLL) && cursor.peek(1).is(EQUALS))) {
      cursor.take(ROLL);
    } else if (first.is(WORD) && cursor.peek(1).is(EQUALS)) {
      cursor.take(NAME);
      cursor.pass();
      Lexeme dice = cursor.peek(1);
      if (cursor.peek(0).is(ROLL)
          && dice.is(NUMBER, WORD, DICE, STRAY, OPEN, OPEN_SQUARE)
          && !dice.says("between")) {
        cursor.pass();
      } else if (cursor.peek(2).says("coin", "coins")) {
        cursor.takeIf(FLIP, "flip");
      }
    } else if (first.is(WORD) && STARTERS.containsKey(first.word())) {
      statement = STARTERS.getOrDefault(first.word(), WORD);
      cursor.take(statement);
      afterStarter();
    } else if (first.is(WORD) && cursor.peek(1).says("rolls")) {
      cursor.take(NAME);
      cursor.take(ROLLS);
    } else if (!first.is(
        FOR, REPEAT, WHILE, UNTIL, END, EACH, ENDING, OUTCOME, BREAK, STOP, Token.EOF)) {
      statement = EACH;
      cursor.take(TRIGGER, 0, "");
      faces.barePlural(true);
    }
  }

  private void afterStarter() {
    switch (statement) {
      case SHOW, EXPECT -> phrases.question();
      case TRIALS -> groupedDigits();
      case KEEP, DROP, REROLL -> selection();
      case EXPLODE -> faces.list();
      case INPUT, DIE, DECK, DEFINE, TABLE, SHUFFLE -> declaredNames();
      case EXAMPLE -> example();
      default -> {}
    }
  }

  private void groupedDigits() {
    StringBuilder digits = new StringBuilder(cursor.peek(0).word());
    int count = 1;
    while (cursor.peek(count).is(COMMA) && cursor.peek(count + 1).word().matches("\\d{3}")) {
      digits.append(cursor.peek(count + 1).word());
      count += 2;
    }
    if (cursor.peek(0).is(NUMBER)) {
      cursor.take(NUMBER, count, digits.toString());
    }
  }

  private void selection() {
    cursor.takeIf(ALL_BUT, "all", "but");
    if (cursor.peek(0).says("highest", "lowest")) {
      cursor.take(EXTREME);
      if (!cursor.sees("once")) {
        phrases.count();
      }
    } else if (!cursor.takeIf(MOST_COMMON, "most", "common")) {
      faces.list();
    }
  }

  private void declaredNames() {
    while (cursor.peek(0).is(WORD, OPEN, COMMA, CLOSE)) {
      cursor.take(cursor.peek(0).is(WORD) ? NAME : cursor.peek(0).getType());
    }
    if (statement == TABLE && cursor.takeIf(EQUALS, "=")) {
      faces.list();
    }
  }

  private void example() {
    while (!cursor.done() && !cursor.previous().is(GIVES)) {
      Lexeme token = cursor.peek(0);
      boolean keyword = token.says("rolling", "gives") && !cursor.peek(1).is(EQUALS);
      cursor.take(
          !token.is(WORD)
              ? token.getType()
              : !keyword ? NAME : token.says("gives") ? GIVES : ROLLING);
    }
  }

  private void step() {
    Lexeme token = cursor.peek(0);
    if (token.is(IF)) {
      boolean expression = ifsWithThen.get(cursor.position());
      if (expression) {
        openIfs.push(false);
      }
      cursor.take(expression ? IF : TRAILING_IF);
    } else if (token.is(THEN, OTHERWISE)) {
      cursor.pass();
      if (Boolean.TRUE.equals(token.is(THEN) ? openIfs.peek() : openIfs.poll())) {
        startStatement();
      }
    } else if (!statementWord(token)) {
      phrases.step();
    }
  }

  /** Whether the next token is the word that ends a scoring rule's trigger or amount. */
  private boolean endsRule() {
    Lexeme word = cursor.peek(0);
    Lexeme next = cursor.peek(1);
    boolean last =
        next.is(Token.EOF, IF) || (next.is(OTHERWISE) && Boolean.TRUE.equals(openIfs.peek()));
    return word.is(WORD)
        && (statement == VERB ? last : statement == EACH && VERBS.contains(word.word()));
  }

  private boolean statementWord(Lexeme token) {
    if (statement == TABLE && token.is(COMMA) && !faces.inBrackets()) {
      cursor.pass();
      faces.list();
      return true;
    }
    if (!cursor.previous().endsValue()
        && !cursor.previous().is(CANCEL, ONCE, UNTIL_NONE, TIMES, INTO_SAME_DIE)) {
      return false;
    }
    if (endsRule()) {
      cursor.take(statement == VERB ? TALLY : token.word().startsWith("cancel") ? CANCEL : VERB);
      statement = VERB;
      return true;
    }
    return switch (statement) {
      case INPUT -> cursor.takeIf(ASKS, "asks");
      case DIE, DECK -> cursor.takeIf(WEIGHT, "weight");
      case EXPECT -> cursor.takeIf(TO_BE, "to", "be");
      case KEEP, DROP, REROLL, EXPLODE ->
          cursor.takeIf(ONCE, "once")
              || cursor.takeIf(UNTIL_NONE, "until", "none")
              || cursor.takeIf(UP_TO, "up", "to")
              || cursor.takeIf(INTO_SAME_DIE, "into", "same", "die");
      default -> false;
    };
  }
}
