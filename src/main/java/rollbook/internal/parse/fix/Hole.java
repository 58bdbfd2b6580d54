package rollbook.internal.parse.fix;

import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.NOTATION;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import rollbook.internal.parse.generated.RollbookLexer;
import rollbook.internal.parse.generated.RollbookParser.ActionContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionsContext;
import rollbook.internal.parse.generated.RollbookParser.FaceListContext;
import rollbook.internal.parse.generated.RollbookParser.PhraseContext;
import rollbook.internal.parse.generated.RollbookParser.QueryContext;
import rollbook.internal.parse.generated.RollbookParser.ScoringContext;
import rollbook.internal.parse.generated.RollbookParser.SumContext;
import rollbook.internal.parse.generated.RollbookParser.TriggerContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;

/** What a gap in a {@link TokenPattern} takes. The grammar says whether the tokens are that. */
enum Hole {
  /** Any tokens with their brackets paired. */
  TEXT("text", false),
  /** Any expression. */
  VALUE("value", false),
  /** Expressions with commas between. */
  VALUES("values", false),
  /** An expression that is plainly true or false. */
  CONDITION("condition", false),
  /** An expression with no comparison outside brackets. */
  SUM("sum", false),
  /** An expression with no operator outside brackets. */
  TERM("term", false),
  FACES("faces", false),
  /** Whole numbers with commas between, which are written back as a list of faces. */
  LIST("list", false),
  QUERY("query", false),
  TRIGGER("trigger", false),
  SCORING("scoring", false),
  /** One step of a trial, with no {@code if}. */
  STATEMENT("statement", false),
  /** A name, or {@code the roll}. */
  POOL("pool", false),
  /** One word that rolls nothing, and so may be written twice. */
  FIXED("fixed", true),
  NAME("name", true),
  /** A word that is no keyword. */
  UNKNOWN("unknown", true),
  NUMBER("number", true),
  /** A chance such as 0.35, which is written back as 35. */
  HUNDREDTHS("hundredths", true),
  DICE("dice", true),
  STRING("string", true),
  /** A token at the edge of a value. */
  OPERAND("operand", true),
  /** A token after which a value starts. */
  OPERATOR("operator", true);

  private final String label;
  private final boolean oneToken;

  Hole(String label, boolean oneToken) {
    this.label = label;
    this.oneToken = oneToken;
  }

  static Hole labelled(String label) {
    return Arrays.stream(values())
        .filter(hole -> hole.label.equals(label))
        .findFirst()
        .orElseThrow();
  }

  boolean isOneToken() {
    return oneToken;
  }

  boolean takes(List<Lexeme> tokens) {
    Lexeme first = tokens.get(0);
    String text = Tokens.span(tokens).text();
    return switch (this) {
      case TEXT -> isBalanced(tokens);
      case VALUE -> Fragments.is("x = ", text, "", ExpressionContext.class);
      case VALUES -> Fragments.is("roll ", text, "", ExpressionsContext.class);
      case CONDITION -> Fragments.isCondition(text);
      case SUM -> Fragments.is("x = ", text, "", SumContext.class);
      case TERM -> Fragments.is("x = ", text, "", PhraseContext.class);
      case FACES -> Fragments.is("x = y is ", text, "", FaceListContext.class);
      // AnyDice counts a face twice that is listed twice, and a list of faces does not.
      case LIST ->
          text.matches("-?\\d+(?: *, *-?\\d+)*")
              && Arrays.stream(text.split(" *, *", -1)).allMatch(new HashSet<>()::add);
      case QUERY -> Fragments.is("show ", text, "", QueryContext.class);
      case TRIGGER -> !first.is(WORD) && Fragments.is("", text, " deals 1", TriggerContext.class);
      case SCORING -> Fragments.is("", text, "", ScoringContext.class);
      case STATEMENT -> Fragments.is("", text, "", ActionContext.class);
      case POOL -> tokens.size() == 1 && (first.canBeName() || first.is(RollbookLexer.ROLL));
      case FIXED -> first.is(NUMERAL) || (first.canBeName() && !first.says("die", "coin"));
      case NAME -> first.canBeName();
      case UNKNOWN -> first.is(WORD);
      case NUMBER -> first.is(NUMERAL) && first.word().matches("\\d{1,9}");
      case HUNDREDTHS -> first.is(NUMERAL) && first.word().matches("0?\\.\\d\\d?");
      case DICE -> first.is(NOTATION);
      case STRING -> first.is(RollbookLexer.STRING);
      case OPERAND ->
          first.canBeName() || first.is(NUMERAL, NOTATION, OPEN, CLOSE, CLOSE_SQUARE, ROLL);
      case OPERATOR ->
          first.says(
              "=",
              "==",
              "!=",
              "<",
              "<=",
              ">",
              ">=",
              "+",
              "-",
              "*",
              "(",
              ",",
              "if",
              "while",
              "until",
              "and",
              "or",
              "of",
              "give",
              "add",
              "subtract",
              "return");
    };
  }

  private static boolean isBalanced(List<Lexeme> tokens) {
    int depth = 0;
    for (int at = 0; at < tokens.size() && depth >= 0; at++) {
      Lexeme token = tokens.get(at);
      depth += token.is(OPEN, OPEN_SQUARE) ? 1 : token.is(CLOSE, CLOSE_SQUARE) ? -1 : 0;
    }
    return depth == 0;
  }

  /** What it took, as a wording quotes it. */
  String written(List<Lexeme> tokens) {
    String text = Tokens.span(tokens).text();
    if (this == NUMBER) {
      return tokens.get(0).word();
    } else if (this == HUNDREDTHS) {
      return new BigDecimal(text).movePointRight(2).toPlainString();
    } else if (this == LIST) {
      return text.replaceAll(" *, *", ", ").replaceFirst(", ([^,]*)$", " or $1");
    }
    return this == POOL && tokens.get(0).is(RollbookLexer.ROLL) ? "the roll" : text;
  }
}
