package rollbook.internal.parse.prose;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseLexer;
import rollbook.internal.parse.generated.ProseParser;
import rollbook.internal.parse.grammar.BacktrackingPredictor;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.NumberWords;

/** Runs text through the prose grammar. */
final class ProseParsing {
  /** No sentence is longer, and the search for a reading is bounded besides. */
  private static final int MOST_CHARACTERS = 2000;

  /** Keeps a sentence far within the plain grammar's limit on nesting. */
  private static final int MOST_BRACKETS = 20;

  /**
   * What the plain grammar refuses as having two readings has two here as well: `3d6>4`, `twenty
   * one`.
   */
  private static final Pattern TRAP =
      Pattern.compile(
          "(?i)\\b\\d*d(\\d+|%|f\\b)[a-z0-9!]*[<>=\\u2264\\u2265]|\\btwenty["
              + " -]+(one|two|three|four|five|six|seven|eight|nine)\\b");

  private ProseParsing() {}

  /**
   * Gives the first reading of the text as one of the grammar's rules; null if there is none.
   *
   * @param small whether {@code a}, {@code I} and {@code P} are words, even where they could be
   *     names or letters
   */
  static <T> @Nullable T parse(
      Span text, Set<String> names, boolean small, int rule, Function<ProseParser, T> start) {
    if (isTooLong(text) || TRAP.matcher(text.text()).find()) {
      return null;
    }
    List<Lexeme> tokens = scan(text, names, small);
    ProseParser parser = new ProseParser(new CommonTokenStream(new ListTokenSource(tokens)));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    return !tokens.isEmpty() && BacktrackingPredictor.prepare(parser, tokens, rule)
        ? start.apply(parser)
        : null;
  }

  /**
   * The first word that fits no sentence, or all the text if each does; null for text that is not
   * like a sentence.
   */
  static @Nullable Span stuck(Span text, Set<String> names) {
    if (isTooLong(text) || !text.text().matches("(?s)\\p{Lu}[^=;{}\\[\\]]*")) {
      return null;
    }
    List<Lexeme> tokens = scan(text, names, true);
    int at =
        BacktrackingPredictor.stuck(
            new ProseParser(new CommonTokenStream(new ListTokenSource(tokens))),
            tokens,
            ProseParser.RULE_sentence);
    return tokens.size() < 5 ? null : at < tokens.size() ? tokens.get(at).span() : text;
  }

  private static boolean isTooLong(Span text) {
    return text.end() - text.start() > MOST_CHARACTERS
        || text.text().chars().filter(letter -> letter == '(').count() > MOST_BRACKETS;
  }

  private static List<Lexeme> scan(Span text, Set<String> names, boolean small) {
    String plain = Scanner.plain(text.text());
    ProseLexer lexer = new ProseLexer(CharStreams.fromString(plain));
    lexer.removeErrorListeners();
    List<Lexeme> tokens = new ArrayList<>();
    for (Token token : lexer.getAllTokens()) {
      int start = text.start() + plain.offsetByCodePoints(0, token.getStartIndex());
      String written = token.getText();
      String word = Scanner.composed(written).toLowerCase(Locale.ROOT);
      int type = token.getType();
      boolean little = word.matches("a|an|i|p|e");
      if (word.equals("p")
          && plain.startsWith("(", start - text.start() + 1)
          && (!names.contains(word)
              || (!tokens.isEmpty() && tokens.get(tokens.size() - 1).says("find")))) {
        type = token.getType();
      } else if (names.contains(word) && !(small && little)) {
        type = ProseParser.NAME;
      } else if (written.matches("\\p{Lu}") && !(little && (small || tokens.isEmpty()))) {
        type = ProseParser.LETTER;
      } else if (type == ProseParser.STRING) {
        word = Scanner.quoted(written.substring(1, written.length() - 1));
      } else if (type == ProseParser.NUMBER || type == ProseParser.PLURAL) {
        word =
            Character.isLetter(word.charAt(0))
                ? Integer.toString(Math.max(NumberWords.value(word), NumberWords.pluralValue(word)))
                : word.replaceAll("['s]", "");
      }
      if (type != ProseParser.FILLER) {
        tokens.add(
            new Lexeme(type, new Span(text.source(), start, start + written.length()), word));
      }
    }
    return tokens;
  }
}
