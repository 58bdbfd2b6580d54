package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.ADVANTAGE;
import static rollbook.internal.parse.generated.RollbookLexer.ALL;
import static rollbook.internal.parse.generated.RollbookLexer.ANY;
import static rollbook.internal.parse.generated.RollbookLexer.BETWEEN;
import static rollbook.internal.parse.generated.RollbookLexer.BOUND;
import static rollbook.internal.parse.generated.RollbookLexer.CALL;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.COMPARISON;
import static rollbook.internal.parse.generated.RollbookLexer.COUNT_OF;
import static rollbook.internal.parse.generated.RollbookLexer.DICE;
import static rollbook.internal.parse.generated.RollbookLexer.EACH;
import static rollbook.internal.parse.generated.RollbookLexer.EXTREME;
import static rollbook.internal.parse.generated.RollbookLexer.IN;
import static rollbook.internal.parse.generated.RollbookLexer.IS;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.MOST_COMMON;
import static rollbook.internal.parse.generated.RollbookLexer.NAME;
import static rollbook.internal.parse.generated.RollbookLexer.NO;
import static rollbook.internal.parse.generated.RollbookLexer.NOT;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBERED_QUESTION;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_DICE;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.ORDINAL;
import static rollbook.internal.parse.generated.RollbookLexer.PERCENT;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.QUESTION;
import static rollbook.internal.parse.generated.RollbookLexer.READING;
import static rollbook.internal.parse.generated.RollbookLexer.ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.ROUNDING;
import static rollbook.internal.parse.generated.RollbookLexer.STRAIGHT_OF;
import static rollbook.internal.parse.generated.RollbookLexer.STRAY;
import static rollbook.internal.parse.generated.RollbookLexer.SUFFIXES;
import static rollbook.internal.parse.generated.RollbookLexer.SUM_OF;
import static rollbook.internal.parse.generated.RollbookLexer.THE_ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;

/** Tags the words of expressions and questions. */
final class PhraseTagger {

  private static final Map<String, Query.Kind> QUESTIONS = questions();

  private final Cursor cursor;
  private final FaceTagger faces;
  private final Runnable bracketed;

  /** Whether the next token is a scoring rule's verb or tally. */
  private final BooleanSupplier endsRule;

  PhraseTagger(Cursor cursor, FaceTagger faces, Runnable bracketed, BooleanSupplier endsRule) {
    this.endsRule = endsRule;
    this.cursor = cursor;
    this.faces = faces;
    this.bracketed = bracketed;
  }

  private static Map<String, Query.Kind> questions() {
    Map<String, Query.Kind> kinds = new LinkedHashMap<>();
    for (Query.Kind kind : Query.Kind.values()) {
      kinds.put(kind.words().replace(" of", ""), kind);
    }
    kinds.put("average", Query.Kind.MEAN);
    kinds.put("histogram", Query.Kind.DISTRIBUTION);
    kinds.put("table", Query.Kind.DISTRIBUTION);
    return kinds;
  }

  static Set<String> questionWords() {
    return QUESTIONS.keySet();
  }

  /** Tags the words that ask a question, with the name of its kind as their word. */
  void question() {
    for (Map.Entry<String, Query.Kind> entry : QUESTIONS.entrySet()) {
      String[] words = entry.getKey().split(" ", -1);
      Query.Kind kind = entry.getValue();
      if (cursor.sees(words)) {
        if (kind == Query.Kind.PERCENTILE || kind == Query.Kind.FIRST) {
          cursor.take(NUMBERED_QUESTION, 1, kind.name());
          count();
        } else {
          cursor.take(
              QUESTION, words.length + (cursor.peek(words.length).is(OF) ? 1 : 0), kind.name());
        }
        return;
      }
    }
  }

  /** Tags a number, name or bracket, if one is next, that no faces can follow. */
  void count() {
    if (cursor.peek(0).is(OPEN)) {
      inBrackets(false);
    } else if (cursor.peek(0).is(WORD)) {
      cursor.take(NAME);
    } else if (cursor.peek(0).is(NUMBER)) {
      number();
    }
  }

  /** Tags at least one token. */
  void step() {
    Lexeme token = cursor.peek(0);
    if (token.is(OPEN)) {
      inBrackets(cursor.previous().is(CALL));
      if (!endsRule.getAsBoolean()) {
        faces.afterCount();
      }
    } else if (token.is(OPEN_SQUARE, CLOSE_SQUARE)) {
      faces.bracket(token.is(OPEN_SQUARE), true);
      cursor.pass();
    } else if (openDice()) {
      diceSuffixes();
    } else if (!faces.barePlural(false) && !fixedWords() && !readsPool()) {
      other(token);
    }
  }

  private void inBrackets(boolean list) {
    faces.bracket(true, list);
    bracketed.run();
    faces.bracket(false, list);
  }

  private void other(Lexeme token) {
    Lexeme next = cursor.peek(1);
    if (token.is(WORD)
        && next.is(OPEN)
        && (token.touches(next) || Expression.Call.BUILT_IN.contains(token.word()))) {
      cursor.take(CALL);
    } else if (token.is(NUMBER, WORD)) {
      count();
      if (!endsRule.getAsBoolean()) {
        faces.afterCount();
      }
    } else if (token.is(IS)) {
      cursor.pass();
      cursor.takeIf(NOT, "not");
      if (!bound() && !between()) {
        faces.list();
      }
    } else if (token.is(EACH, NO, ANY, ALL)) {
      cursor.pass();
      faces.match();
    } else {
      cursor.take(token.is(ROLL) ? THE_ROLL : token.getType());
    }
  }

  private void number() {
    boolean percent = cursor.peek(1).is(PERCENT) && !cursor.peek(2).is(NUMBER, DICE, OPEN);
    cursor.take(NUMBER, percent ? 2 : 1, cursor.peek(0).word() + (percent ? "%" : ""));
  }

  /** Tags the {@code d(sides)} of {@code 3d(sides)}, if that comes next. */
  private boolean openDice() {
    Lexeme token = cursor.peek(0);
    boolean dice =
        token.is(WORD, STRAY)
            && token.touches(cursor.peek(1))
            && cursor.peek(1).is(OPEN)
            && token.word().matches("\\d*d");
    if (dice) {
      cursor.take(OPEN_DICE);
      inBrackets(false);
    }
    return dice;
  }

  private void diceSuffixes() {
    StringBuilder suffixes = new StringBuilder();
    int count = 0;
    for (Lexeme last = cursor.previous();
        last.touches(cursor.peek(count));
        last = cursor.peek(count++)) {
      Lexeme next = cursor.peek(count);
      boolean test =
          next.is(COMPARISON)
              && (next.says("!=")
                  || (count > 0 && !Character.isDigit(suffixes.charAt(suffixes.length() - 1))));
      if (!test && !next.is(WORD, DICE, NUMBER, STRAY)) {
        break;
      }
      suffixes.append(next.word());
    }
    if (count > 0) {
      cursor.take(SUFFIXES, count, suffixes.toString());
    }
  }

  private boolean fixedWords() {
    if (cursor.peek(0).says("a", "an")
        && ((cursor.peek(1).says("full") && cursor.peek(2).says("house"))
            || (cursor.peek(1).says("straight") && cursor.peek(2).is(OF)))) {
      cursor.skip();
    }
    if (cursor.takeIf(STRAIGHT_OF, "straight", "of")) {
      count();
      return true;
    }
    return bound()
        || (cursor.previous().endsValue() && between())
        || cursor.takeIf(ROUNDING, "rounded", "down")
        || cursor.takeIf(ROUNDING, "rounded", "up")
        || cursor.takeIf(ADVANTAGE, "with", "advantage")
        || cursor.takeIf(ADVANTAGE, "with", "disadvantage")
        || cursor.takeIf(READING, "largest", "set")
        || cursor.takeIf(READING, "longest", "straight")
        || cursor.takeIf(READING, "distinct", "faces")
        || cursor.takeIf(READING, "full", "house")
        || cursor.takeIf(MOST_COMMON, "most", "common");
  }

  private boolean between() {
    return valueStarts(1) && cursor.takeIf(BETWEEN, "between");
  }

  private boolean bound() {
    return cursor.takeIf(BOUND, "at", "least")
        || cursor.takeIf(BOUND, "at", "most")
        || cursor.takeIf(BOUND, "more", "than")
        || cursor.takeIf(BOUND, "less", "than")
        || cursor.takeIf(BOUND, "fewer", "than")
        || (cursor.peek(1).is(NUMBER, WORD, OPEN) && cursor.takeIf(BOUND, "exactly"));
  }

  private boolean valueStarts(int ahead) {
    return cursor
        .peek(ahead)
        .is(NUMBER, WORD, OPEN, DICE, MINUS, PLURAL, OPEN_SQUARE, ORDINAL, THE_ROLL);
  }

  private boolean readsPool() {
    Lexeme token = cursor.peek(0);
    boolean poolNext = cursor.peek(1).is(OF, IN);
    if (cursor.takeIf(COUNT_OF, "count", "of") || cursor.takeIf(COUNT_OF, "number", "of")) {
      faces.match();
    } else if (token.says("sum", "total") && cursor.peek(1).is(OF) && faces.summedAt(2)) {
      cursor.take(SUM_OF, 2);
      faces.list();
    } else if (token.says("sum", "total", "size") && poolNext) {
      cursor.take(READING, 1, token.says("size") ? "size" : "sum");
    } else if (token.says("highest", "lowest") && (poolNext || cursor.previous().is(ORDINAL))) {
      cursor.take(EXTREME);
    } else if (token.says("highest", "lowest") && keepsCount()) {
      cursor.take(EXTREME);
      count();
    } else {
      return false;
    }
    return true;
  }

  /** Whether the {@code highest} that comes next is that of {@code highest 3 of P}. */
  private boolean keepsCount() {
    int past = cursor.pastCount(1);
    return past > 0 && (cursor.peek(1).is(NUMBER) || cursor.peek(past).is(OF, IN));
  }
}
