package rollbook.internal.parse.prose;

import static rollbook.internal.parse.generated.RollbookLexer.AND;
import static rollbook.internal.parse.generated.RollbookLexer.COMMA;
import static rollbook.internal.parse.generated.RollbookLexer.OR;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL_WORD;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import rollbook.internal.parse.generated.RollbookParser;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;
import rollbook.internal.syntax.CoinSide;

/** Puts the looser words of an otherwise plain statement as the plain grammar has them. */
record LooseWords(Discourse story) {
  List<Lexeme> tidied(List<Lexeme> tokens) {
    int verb =
        IntStream.range(0, tokens.size())
            .filter(
                at ->
                    Keywords.starting(RollbookParser.RULE_verb).contains(tokens.get(at).getType())
                        || tokens.get(at).says("cancel", "cancels"))
            .findFirst()
            .orElse(-1);
    List<Lexeme> tidy = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      Lexeme token = tokens.get(at);
      String word =
          at > 0
                  && at < verb
                  && token.is(WORD)
                  && !story.names.contains(token.word())
                  && story.named(token.word()) == null
              ? story.word(token.span().text())
              : null;
      if (word != null && !CoinSide.WORDS.contains(word)) {
        tidy.add(new Lexeme(STRING, token.span(), word));
      } else if (token.is(AND) && joinsFaces(tokens, at)) {
        tidy.add(token.as(OR));
      } else if (verb < 0
          || at <= verb
          || !saysNothing(token, Tokens.at(tokens, at + 1), tokens.get(verb))) {
        tidy.add(token);
      }
    }
    return tidy;
  }

  /**
   * `1s and 2s` is a list of faces where a statement starts with it, or where dice are chosen or
   * counted by it.
   */
  private static boolean joinsFaces(List<Lexeme> tokens, int and) {
    int before = and - 1;
    while (Tokens.at(tokens, before).is(PLURAL, PLURAL_WORD, COMMA)) {
      before--;
    }
    return before < and - 1
        && Tokens.at(tokens, and + 1).is(PLURAL, PLURAL_WORD)
        && (before < 0
            || tokens.get(before).says("keep", "drop", "reroll", "explode", "but")
            || (tokens.get(before).says("of")
                && Tokens.at(tokens, before - 1).says("count", "number")));
  }

  /** `deals an extra 1` and `deals 1 extra damage` just add; `2 damage instead` is `2 instead`. */
  private boolean saysNothing(Lexeme token, Lexeme next, Lexeme verb) {
    boolean extra = token.says("extra") || (token.says("an") && next.says("extra"));
    return (extra && !story.names.contains("extra"))
        || (next.says("instead") && token.says("damage") && verb.says("deal", "deals"));
  }
}
