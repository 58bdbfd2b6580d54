package rollbook.internal.parse.advice;

import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.EXAMPLE;
import static rollbook.internal.parse.generated.RollbookLexer.FULL_STOP;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.NOTATION;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.PERCENT;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.STRAY;
import static rollbook.internal.parse.generated.RollbookLexer.TIGHT_PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.TRIALS;
import static rollbook.internal.parse.generated.RollbookLexer.WEIGHT;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.NumberWords;

/** Refuses the slips that show in the tokens alone, before the grammar sees them. */
public final class TokenSlips {
  private TokenSlips() {}

  public static void checkBrackets(List<Lexeme> tokens, Limits limits) {
    Deque<Lexeme> open = new ArrayDeque<>();
    for (Lexeme token : tokens) {
      if (token.is(OPEN, OPEN_SQUARE)) {
        open.push(token);
        if (open.size() > limits.nesting()) {
          throw tooDeep(token.span(), limits);
        }
      } else if (token.is(CLOSE, CLOSE_SQUARE)) {
        String partner = token.is(CLOSE) ? "(" : "[";
        Lexeme opener = open.poll();
        if (opener == null || !opener.says(partner)) {
          throw Refusal.at(
              "bracket",
              token.span(),
              "This `" + token.word() + "` closes nothing.",
              "Remove it, or put a `" + partner + "` before it.");
        }
      }
    }
    Lexeme unclosed = open.peek();
    if (unclosed != null) {
      throw Refusal.at(
          "bracket",
          unclosed.span(),
          "This `" + unclosed.word() + "` is never closed.",
          "Add a `" + (unclosed.is(OPEN) ? ")" : "]") + "` after what it holds.");
    }
  }

  public static Refusal tooDeep(Span span, Limits limits) {
    return Refusal.at(
        "limit",
        span,
        "Brackets, phrases and blocks are nested here more deeply than the limit of "
            + limits.nesting()
            + ".",
        "Give some of the inner parts names of their own.");
  }

  /** Refuses what the grammar stuck at for want of spaces, or for a misplaced percent sign. */
  public static void checkStuck(List<Lexeme> tokens, int stuck) {
    for (int at = Math.max(stuck - 1, 0); at <= stuck && at < tokens.size(); at++) {
      if (tokens.get(at).is(PERCENT)
          && (at == stuck || Tokens.at(tokens, stuck).is(NUMERAL, NOTATION, OPEN))) {
        throw stray(tokens.get(at), tokens.get(at));
      }
    }
    boolean afterPlus = Tokens.at(tokens, stuck - 1).is(TIGHT_PLUS);
    checkFace(Tokens.at(tokens, stuck - (afterPlus ? 2 : 1)), afterPlus);
  }

  /**
   * Refuses a face that runs into arithmetic: {@code 5+1}, {@code 1-3}.
   *
   * @param orMore whether a plus that touches it was read as "or more"
   */
  public static void checkFace(Lexeme face, boolean orMore) {
    Span span = face.span();
    String text = span.source().text();
    char sign = span.end() + 1 < text.length() ? text.charAt(span.end()) : ' ';
    if (!face.is(NUMERAL) || "+-\u2013\u2212".indexOf(sign) < 0) {
      return;
    }
    int end = span.end() + 1;
    while (end < text.length() && Character.isLetterOrDigit(text.charAt(end))) {
      end++;
    }
    Span all = new Span(span.source(), span.start(), end);
    String after = text.substring(span.end() + 1, end);
    if (sign == '+' && (!orMore || after.matches("\\d.*"))) {
      throw Refusal.at(
          "ambiguous-faces",
          all,
          "This could be the faces %1$s or more, or the face %1$s and then a sum."
              .formatted(span.text()),
          "For the faces, leave a space after them: `" + span.text() + "+ + ...`.",
          "For the sum, put spaces around the plus: `" + span.text() + "s + ...`.");
    } else if (sign != '+' && (after.matches("\\d+") || NumberWords.value(after) >= 0)) {
      throw Refusal.at(
          "ambiguous-faces",
          all,
          "This could be a range of faces or a difference.",
          "For the range, write `" + face.word() + " to " + after + "`.",
          "For the difference, put spaces around the minus.");
    }
  }

  /** Refuses stray characters, and numbers that were cut in two. */
  public static void check(List<Lexeme> tokens) {
    boolean keyword = !Tokens.at(tokens, 1).is(EQUALS);
    boolean commasAreClear = keyword && tokens.get(0).is(EXAMPLE, TRIALS);
    for (int at = 0; at < tokens.size(); at++) {
      Lexeme token = tokens.get(at);
      if (token.is(STRAY, FULL_STOP)
          || (token.is(PERCENT) && !Tokens.at(tokens, at - 1).is(NUMERAL))) {
        throw stray(token, at + 1 < tokens.size() ? tokens.get(at + 1) : token);
      }
      if (token.is(NUMERAL) && at + 1 < tokens.size()) {
        Lexeme after = at + 2 < tokens.size() ? tokens.get(at + 2) : token;
        splitNumber(
            token,
            tokens.get(at + 1),
            after,
            at > 0 && tokens.get(at - 1).is(WEIGHT),
            commasAreClear);
      }
    }
  }

  private static void splitNumber(
      Lexeme number, Lexeme next, Lexeme after, boolean weight, boolean commasAreClear) {
    boolean glued = number.touches(next) && next.touches(after);
    Span all = number.span().to(after.span());
    if (glued && next.says(",") && after.is(NUMERAL, NOTATION, PLURAL) && !number.isNumberWord()) {
      String two = "For two values, put a space after the comma.";
      if (after.word().matches("\\d{3}(\\D.*)?")
          && number.word().length() <= 3
          && !commasAreClear) {
        throw Refusal.at(
            "grouped-digits",
            all,
            "`" + all.text() + "` could be one number or two.",
            "For one, write `" + number.word() + after.span().text() + "`.",
            two);
      } else if (weight) {
        throw Refusal.at(
            "decimal-comma",
            all,
            "`" + all.text() + "` could be one weight, or a weight and the next face.",
            "For one weight, write `" + number.word() + "." + after.word() + "`.",
            two);
      }
    }
    Lexeme unit = glued && next.is(MINUS) ? after : next;
    if (number.isNumberWord()
        && number.says("20")
        && unit.isNumberWord()
        && unit.word().length() == 1) {
      Span both = number.span().to(unit.span());
      throw Refusal.at(
          "number-words",
          both,
          "Number words end at twenty, so `" + both.text() + "` is not read as one number.",
          "Write `2" + unit.word() + "`.");
    }
    if (next.is(NUMERAL) && next.word().matches("0\\d\\d")) {
      throw Refusal.at(
          "grouped-digits",
          number.span().to(next.span()),
          "A number has no spaces in it.",
          "Write `" + number.word() + next.word() + "`.");
    }
  }

  private static Refusal stray(Lexeme token, Lexeme next) {
    String text = token.span().text();
    String word = token.word();
    if (word.matches("\\d+[a-z_]*[a-ce-z_]")) {
      String digits = word.replaceAll("\\D", "");
      return Refusal.at(
          "stray",
          token.span(),
          "`" + text + "` is neither a number nor a name.",
          "To multiply, write `"
              + digits
              + " * "
              + (word.endsWith("x") && word.length() == digits.length() + 1
                  ? "..."
                  : word.substring(digits.length()))
              + "`.",
          "Otherwise put a space after the number.");
    }
    if (Character.isDigit(word.codePointAt(0))) {
      return Refusal.at(
          "stray",
          token.span(),
          "`" + text + "` is neither a number, dice nor a name.",
          "Write numbers in plain digits (`1000000`), and dice as `3d6` or `3d(sides)`. A name"
              + " starts with a letter.");
    }
    if (word.equals("\"")) {
      return Refusal.at(
          "open-quote",
          token.span(),
          "This text in quotes is not closed on its line.",
          "End it with `\"`.");
    }
    String fix =
        switch (word) {
          case "'" -> "Put words between double quotes: `\"heads\"`.";
          case ":" -> "Leave the colon out. A block starts on the next line and closes with `end`.";
          case "{", "}" ->
              "A block needs no braces: it starts on the next line and closes with `end`.";
          case "&" -> "Write `and`.";
          case "|" -> "Write `or`, or `given` in a question.";
          case "!" -> "Write `not`. To explode dice, put the `!` right after them: `3d6!`.";
          case "%" ->
              "For a remainder write `mod`: `x mod 2`. A percentage follows its number: `25%`.";
          case "\u2014" -> "For a minus, write `-`.";
          case "." ->
              next.says(".")
                  ? "Write a range with `to`: `1 to 6`."
                  : "A full stop ends a statement only before a space. Add one, or remove the"
                      + " stop.";
          default -> "Remove it, or start a comment with `#`.";
        };
    int letter = text.codePointAt(0);
    boolean unseen =
        Character.isISOControl(letter)
            || Character.isSpaceChar(letter)
            || Character.getType(letter) == Character.FORMAT;
    String shown =
        unseen
            ? String.format(Locale.ROOT, "The unseen character U+%04X", letter)
            : "`" + text + "`";
    return Refusal.at("stray", token.span(), shown + " has no meaning here.", fix);
  }
}
