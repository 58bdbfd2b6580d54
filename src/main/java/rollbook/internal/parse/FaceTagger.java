package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.COMMA;
import static rollbook.internal.parse.generated.RollbookLexer.COUNT_OF;
import static rollbook.internal.parse.generated.RollbookLexer.DICE;
import static rollbook.internal.parse.generated.RollbookLexer.FACE_MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.FACE_NAME;
import static rollbook.internal.parse.generated.RollbookLexer.FACE_OR;
import static rollbook.internal.parse.generated.RollbookLexer.FACE_TO;
import static rollbook.internal.parse.generated.RollbookLexer.GROUPS;
import static rollbook.internal.parse.generated.RollbookLexer.IN;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.NAME;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.OF_A_KIND;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OR;
import static rollbook.internal.parse.generated.RollbookLexer.OR_LESS;
import static rollbook.internal.parse.generated.RollbookLexer.OR_MORE;
import static rollbook.internal.parse.generated.RollbookLexer.PARITY;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.SETS_OF;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.TO;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.NumberWords;

/**
 * Tags lists of faces, in which {@code or}, commas, {@code to} and {@code +} have their own
 * meanings.
 */
final class FaceTagger {
  private static final List<String> GROUP_WORDS = List.of("pair", "pairs", "triple", "triples");

  /** The words that may follow a list of faces, and so are not what its last number counts. */
  private static final List<String> FOLLOWERS = List.of("once", "up", "into", "weight", "between");

  private final Cursor cursor;
  private final Runnable bracketed;

  /** For each open bracket, whether commas part its contents. */
  private final Deque<Boolean> brackets = new ArrayDeque<>();

  private @Nullable Diagnostic mistake;

  FaceTagger(Cursor cursor, Runnable bracketed) {
    this.cursor = cursor;
    this.bracketed = bracketed;
  }

  @Nullable Diagnostic mistake() {
    return mistake;
  }

  void bracket(boolean opens, boolean list) {
    if (opens) {
      brackets.push(list);
    } else {
      brackets.poll();
    }
  }

  boolean inBrackets() {
    return !brackets.isEmpty();
  }

  /**
   * Reads {@code 6s} or {@code pairs of 5}, if that comes next, as if "count of" stood before it.
   *
   * @param trigger whether it starts a scoring rule, where a word such as "sixes" is never a name
   */
  boolean barePlural(boolean trigger) {
    Lexeme token = cursor.peek(0);
    Lexeme next = cursor.peek(1);
    boolean word =
        token.is(WORD)
            && (NumberWords.pluralValue(token.word()) >= 0
                || token.says("evens", "odds", "pairs", "triples"));
    boolean plural =
        token.is(PLURAL)
            || (token.is(MINUS)
                && next.is(PLURAL)
                && token.touches(next)
                && !cursor.previous().endsValue())
            || (word
                && (next.is(IN)
                    || (trigger && (next.is(OR, COMMA) || Tagger.VERBS.contains(next.word())))))
            || (token.says("pairs", "triples", "sets") && next.is(OF));
    if (plural) {
      cursor.take(COUNT_OF, 0, "count of");
      match();
    }
    return plural;
  }

  /** Tags what a number, name or bracket counts, if faces or groups come next. */
  void afterCount() {
    if (orMoreCounts(0)) {
      cursor.take(cursor.peek(1).says("more") ? OR_MORE : OR_LESS, 2);
      if (!cursor.peek(0).is(OF)) {
        match();
        return;
      }
    }
    if (cursor.takeIf(OF_A_KIND, "of", "a", "kind")) {
      return;
    }
    Lexeme next = cursor.peek(0);
    boolean negativePlural =
        next.is(MINUS)
            && cursor.peek(1).is(PLURAL)
            && next.touches(cursor.peek(1))
            && cursor.previous().isNumberWord();
    if (cursor.takeIf(OF, "of")
        || negativePlural
        || next.is(OPEN)
        || isGroup(0)
        || (literalLength(0) > 0 && !next.is(MINUS))) {
      match();
    }
  }

  /** Whether {@code sum of} goes on with faces there, rather than with a pool. */
  boolean summedAt(int ahead) {
    if (cursor.peek(ahead).is(WORD, OPEN) && cursor.peek(cursor.pastCount(ahead)).is(IN)) {
      return cursor.peek(ahead).is(OPEN) || literalLength(ahead) > 0;
    }
    return !cursor.peek(ahead).is(WORD) && isFace(ahead);
  }

  /** Tags faces or groups. */
  void match() {
    if (cursor.peek(0).says("set", "sets") && cursor.peek(1).is(OF)) {
      cursor.take(SETS_OF, 2);
      value();
      cursor.takeIf(OF, "of");
    } else if (isGroup(0)) {
      cursor.take(GROUPS);
      if (!cursor.takeIf(OF, "of")) {
        return;
      }
    }
    list();
  }

  private boolean isGroup(int ahead) {
    return cursor.peek(ahead).is(WORD)
        && (GROUP_WORDS.contains(cursor.peek(ahead).word())
            || (cursor.peek(ahead).says("set", "sets") && cursor.peek(ahead + 1).is(OF)));
  }

  /** Tags a list of faces, if one comes next. */
  void list() {
    if (cursor.peek(0).is(WORD) && literalLength(0) == 0) {
      if (!cursor.peek(1).is(OPEN) || !cursor.peek(0).touches(cursor.peek(1))) {
        cursor.take(FACE_NAME);
      }
      return;
    }
    Span start = cursor.peek(0).span();
    boolean literal = literalLength(0) > 0;
    int commas = 0;
    face();
    while (literal) {
      commas = commas > 0 ? commas - 1 : commasBeforeOr();
      int joiner = cursor.peek(0).is(COMMA) && cursor.peek(1).is(OR) ? 2 : 1;
      if (!(commas > 0 || cursor.peek(joiner - 1).is(OR)) || !isFace(joiner)) {
        break;
      }
      if (commas > 0 && Boolean.TRUE.equals(brackets.peek())) {
        refuse(
            start.to(cursor.peek(1).span()),
            "This comma could join the faces, or part two values of the list around them.",
            "Put brackets around the phrase: `max((count of 1, 2 or 3), 0)`, or join the faces with"
                + " `or` alone.");
      }
      cursor.take(FACE_OR, joiner);
      face();
    }
  }

  /** How many commas, each before a literal face, lead from here to an {@code or} and one more. */
  private int commasBeforeOr() {
    int commas = 0;
    int ahead = 0;
    while (cursor.peek(ahead).is(COMMA) && isFace(ahead + 1)) {
      commas++;
      ahead += 1 + literalLength(ahead + 1);
      if (cursor.peek(ahead).is(TO) && literalLength(ahead + 1) > 0) {
        ahead += 1 + literalLength(ahead + 1);
      } else if (isOpenEnd(ahead) || cursor.peek(ahead).is(PLUS)) {
        ahead += isOpenEnd(ahead) ? 2 : 1;
      }
    }
    ahead += cursor.peek(ahead).is(COMMA) ? 1 : 0;
    return cursor.peek(ahead).is(OR) && isFace(ahead + 1) ? commas : 0;
  }

  private void face() {
    Lexeme first = cursor.peek(0);
    if (first.is(WORD) && first.says("even", "odd", "evens", "odds")) {
      cursor.take(PARITY);
      return;
    }
    if (literalLength(0) == 0 && !first.is(OPEN)) {
      return;
    }
    value();
    Lexeme last = cursor.previous();
    Lexeme next = cursor.peek(0);
    Lexeme after = cursor.peek(1);
    boolean glued = last.is(NUMBER) && last.touches(next);
    if (isOpenEnd(0)) {
      cursor.take(after.says("more") ? OR_MORE : OR_LESS, 2);
    } else if (next.is(TO) && (after.is(OPEN) || (!after.is(WORD, STRING) && isFace(1)))) {
      cursor.take(FACE_TO);
      value();
    } else if (glued && next.is(PLUS)) {
      if (next.touches(after) && after.is(NUMBER, WORD, DICE, OPEN)) {
        String face = last.span().text();
        refuse(
            last.span().to(after.span()),
            "This could be the faces "
                + face
                + " or more, or the face "
                + face
                + " and then a sum.",
            "For the faces, leave a space after them: `" + face + "+ + ...`.",
            "For the sum, put spaces around the plus: `" + face + "s + ...`.");
      }
      cursor.take(OR_MORE);
    } else if (glued && next.is(MINUS) && next.touches(after) && after.is(NUMBER)) {
      refuse(
          last.span().to(after.span()),
          "This could be a range of faces or a difference.",
          "For the range, write `" + last.word() + " to " + after.word() + "`.",
          "For the difference, put spaces around the minus.");
    }
  }

  private void value() {
    Lexeme token = cursor.peek(0);
    if (token.is(OPEN)) {
      bracket(true, false);
      bracketed.run();
      bracket(false, false);
    } else if (token.is(WORD)) {
      int face = NumberWords.pluralValue(token.word());
      cursor.take(face < 0 ? NAME : PLURAL, 1, face < 0 ? token.word() : Integer.toString(face));
    } else if (literalLength(0) > 0) {
      if (token.is(MINUS)) {
        cursor.take(FACE_MINUS);
      }
      cursor.pass();
    }
  }

  private boolean isOpenEnd(int ahead) {
    return cursor.peek(ahead).is(OR)
        && cursor.peek(ahead + 1).says("more", "less", "fewer")
        && !cursor.peek(ahead + 2).says("than");
  }

  /** Whether the "or more" of {@code three or more 1s} stands there. */
  private boolean orMoreCounts(int ahead) {
    return isOpenEnd(ahead) && isCounted(ahead + 2);
  }

  private boolean isCounted(int ahead) {
    Lexeme token = cursor.peek(ahead);
    return token.is(NUMBER, PLURAL, STRING, DICE, OPEN, OF)
        || (token.is(WORD)
            && !FOLLOWERS.contains(token.word())
            && !Tagger.VERBS.contains(token.word()));
  }

  /** The tokens in the literal face that starts there; 0 if none does. */
  private int literalLength(int ahead) {
    Lexeme token = cursor.peek(ahead);
    if (token.is(MINUS)) {
      return cursor.peek(ahead + 1).is(NUMBER, PLURAL) ? 2 : 0;
    }
    boolean word =
        token.is(WORD)
            && (NumberWords.pluralValue(token.word()) >= 0
                || token.says("even", "odd", "evens", "odds"));
    return word || token.is(NUMBER, PLURAL, STRING) ? 1 : 0;
  }

  /** Whether a literal face starts there that is not the count of other faces or of dice. */
  private boolean isFace(int ahead) {
    int length = literalLength(ahead);
    boolean counts =
        cursor.peek(ahead).is(NUMBER) && (isCounted(ahead + 1) || orMoreCounts(ahead + 1));
    return length > 0 && !counts;
  }

  private void refuse(Span span, String message, String... fixes) {
    if (mistake == null) {
      mistake = Diagnostic.error("ambiguous-faces", span, message, fixes);
    }
  }
}
