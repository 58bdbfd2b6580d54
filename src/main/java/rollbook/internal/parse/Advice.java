package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.ADD;
import static rollbook.internal.parse.generated.RollbookLexer.AS;
import static rollbook.internal.parse.generated.RollbookLexer.COMPARE;
import static rollbook.internal.parse.generated.RollbookLexer.DECK;
import static rollbook.internal.parse.generated.RollbookLexer.DEFINE;
import static rollbook.internal.parse.generated.RollbookLexer.DICE;
import static rollbook.internal.parse.generated.RollbookLexer.DIE;
import static rollbook.internal.parse.generated.RollbookLexer.DRAW;
import static rollbook.internal.parse.generated.RollbookLexer.DROP;
import static rollbook.internal.parse.generated.RollbookLexer.EACH;
import static rollbook.internal.parse.generated.RollbookLexer.ENDING;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.EXAMPLE;
import static rollbook.internal.parse.generated.RollbookLexer.EXPECT;
import static rollbook.internal.parse.generated.RollbookLexer.EXPLODE;
import static rollbook.internal.parse.generated.RollbookLexer.FLIP;
import static rollbook.internal.parse.generated.RollbookLexer.FOR;
import static rollbook.internal.parse.generated.RollbookLexer.FROM;
import static rollbook.internal.parse.generated.RollbookLexer.GAME;
import static rollbook.internal.parse.generated.RollbookLexer.IF;
import static rollbook.internal.parse.generated.RollbookLexer.INPUT;
import static rollbook.internal.parse.generated.RollbookLexer.KEEP;
import static rollbook.internal.parse.generated.RollbookLexer.NAME;
import static rollbook.internal.parse.generated.RollbookLexer.OUTCOME;
import static rollbook.internal.parse.generated.RollbookLexer.REPEAT;
import static rollbook.internal.parse.generated.RollbookLexer.REROLL;
import static rollbook.internal.parse.generated.RollbookLexer.ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.SAY;
import static rollbook.internal.parse.generated.RollbookLexer.SHOW;
import static rollbook.internal.parse.generated.RollbookLexer.SHUFFLE;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.SUBTRACT;
import static rollbook.internal.parse.generated.RollbookLexer.TABLE;
import static rollbook.internal.parse.generated.RollbookLexer.TO;
import static rollbook.internal.parse.generated.RollbookLexer.TRIALS;
import static rollbook.internal.parse.generated.RollbookLexer.TRIGGER;
import static rollbook.internal.parse.generated.RollbookLexer.USE;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;

/** Says why a statement does not parse, in the words that its writer probably wanted. */
final class Advice {
  private static final int LONGEST_GUESSED = 300;

  /** A way in which people guess the language. The fixes may quote the pattern's groups as $1. */
  private record Guess(Pattern pattern, String message, List<String> fixes) {
    Guess(String pattern, String message, String... fixes) {
      this(
          Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS),
          message,
          List.of(fixes));
    }
  }

  private static final String ACTION =
      "(?:roll|add|subtract|win|lose|tie|outcome|break|stop|give|keep|drop|reroll|explode|draw|flip|\\w+"
          + " = )";
  private static final String VERB_WORD = "(?:deals?|scores?|pays?|costs?)";

  private static final List<Guess> GUESSES =
      List.of(
          new Guess("(?://|/\\*|--).*", "A comment starts with `#`.", "Write `#` in its place."),
          new Guess(
              "(?:let|set|var|int) (\\w+) (?:=|to|be) (.+)",
              "A name is set with `=` alone.",
              "Write `$1 = $2`."),
          new Guess("(\\w+) ?\\+= ?(.+)", "There is no `+=`.", "Write `add $2 to $1`."),
          new Guess("(\\w+) ?-= ?(.+)", "There is no `-=`.", "Write `subtract $2 from $1`."),
          new Guess(
              "(?:elif|elsif|elseif) (.+)",
              "The next branch of an `if` starts with `otherwise if`.",
              "Write `otherwise if $1`."),
          new Guess(
              "end ?(?:if|repeat|while|for|define|loop)",
              "Every block closes with `end` alone.",
              "Write `end`."),
          new Guess("return (.+)", "A definition ends with `give`.", "Write `give $1`."),
          new Guess(
              "(?:print|output|display) (\".*)", "Text is printed with `say`.", "Write `say $1`."),
          new Guess(
              "(?:print|output|display) (.+)",
              "A question starts with `show`.",
              "Write `show distribution of $1`, or `show chance of $1` for a condition."),
          new Guess(
              "(show|expect) (?:the )?(?:probability|odds|chances|likelihood)(?: of| that| to)?"
                  + " (.+)",
              "A probability is asked for as `chance of`.",
              "Write `$1 chance of $2`."),
          new Guess(
              "(show|expect) (?:the )?chance (?:that|to) (.+)",
              "A probability is asked for as `chance of`.",
              "Write `$1 chance of $2`."),
          new Guess(
              "(show|expect) (?:the )?expected (?:value of )?(.+)",
              "An expected value is asked for as `mean of`.",
              "Write `$1 mean of $2`."),
          new Guess(
              "((?:chance|mean|average|distribution|median) of .+)",
              "A question starts with `show`.",
              "Write `show $1`."),
          new Guess(
              "compare (.+?) (?:vs|with|to|against) (.+)",
              "The two conditions are parted by `versus`.",
              "Write `compare $1 versus $2`."),
          new Guess(
              "(.*\\w) (?:when|whenever) (.+)", "A condition follows `if`.", "Write `$1 if $2`."),
          new Guess("(.+) unless (.+)", "There is no `unless`.", "Write `$1 if not ($2)`."),
          new Guess(
              "(?:\\w+ )?(win|lose|tie)s? (if .+)",
              "A trial ends with `win`, `lose` or `tie` alone.",
              "Write `$1 $2`.",
              "To name the winner: `outcome \"Ann wins\" $2`."),
          new Guess(
              "(\\w+) = (.+) if (.+) (?:else|otherwise) (.+)",
              "In a choice of values the condition comes first.",
              "Write `$1 = if $3 then $2 otherwise $4`."),
          new Guess(
              "(?!" + ACTION + ")(\\w+) if (.+)",
              "`$1` is a name, not something to do.",
              "To give the name that truth, write `$1 = $2`.",
              "To end the trial so, write `outcome \"$1\" if $2`."),
          new Guess(
              "(.*\\bthen) (deal|score|pay)s? (\\S+)(.*)",
              "`$2` belongs in a scoring rule such as `each 6 $2s 1`.",
              "Here, write `$1 add $3 to damage`, with the name of your tally."),
          new Guess(
              "(deal|score|pay)s? (\\S+).*?( if .+)?",
              "A scoring rule starts with the dice that set it off, as in `each 6 $1s 1`.",
              "To add it outright, write `add $2 to damage$3`, with the name of your tally."),
          new Guess(
              "((?:otherwise |else )?if (?!.*\\bthen\\b).+?),? ("
                  + ACTION
                  + "(?!.*\\bthen\\b)(?:\\b.*)?)",
              "A `then` is missing between the condition and what is done.",
              "Write `$1 then $2`."),
          new Guess("(if .+ then .+) end", "An `if` on one line needs no `end`.", "Write `$1`."),
          new Guess(
              "(.*)\\b(?:is )?(?:greater|higher|bigger|larger) than or equal to (.+)",
              "That comparison has other words.",
              "Write `$1is at least $2`."),
          new Guess(
              "(.*?)\\b(?:is )?(?:(?:greater|higher|bigger|larger) than|above|over|exceeds|beats)"
                  + " (.+)",
              "That comparison has other words.",
              "Write `$1is more than $2`."),
          new Guess(
              "(.*?)\\b(?:is )?(?:(?:lower|smaller) than|below|under) (.+)",
              "That comparison has other words.",
              "Write `$1is less than $2`."),
          new Guess(
              "(.*?)\\b(?:equals|is equal to) (.+)",
              "That comparison has other words.",
              "Write `$1= $2`."),
          new Guess(
              "(.*)\\bor (?:higher|better|above|greater|over)\\b(.*)",
              "Faces from one upward end in `or more`.",
              "Write `$1or more$2`."),
          new Guess(
              "(.*)\\bor (?:lower|worse|below|under)\\b(.*)",
              "Faces from one downward end in `or less`.",
              "Write `$1or less$2`."),
          new Guess(
              "(.*)=> ?(.+)",
              "There is no `=>`.",
              "To compare, write `$1>= $2`. In a table, write `->`."),
          new Guess("(.*)=< ?(.+)", "There is no `=<`.", "Write `$1<= $2`."),
          new Guess("(.*)<> ?(.+)", "There is no `<>`.", "Write `$1!= $2`."),
          new Guess("(.*)\\*\\*(.+)", "A power is written with `^`.", "Write `$1^$2`."),
          new Guess(
              "(.*)\\bsecond (highest|lowest)\\b(.*)",
              "A place is written in digits.",
              "Write `$12nd $2$3`."),
          new Guess(
              "(.*)\\bthird (highest|lowest)\\b(.*)",
              "A place is written in digits.",
              "Write `$13rd $2$3`."),
          new Guess(
              "(keep|drop|reroll) (?:the )?(\\w+) (highest|lowest)(.*)",
              "The number of dice comes last.",
              "Write `$1 $3 $2`."),
          new Guess(
              "(keep|drop|reroll) (?:the )?(?:best|top)( \\w+)?.*",
              "The best dice are the `highest`.",
              "Write `$1 highest$2`."),
          new Guess(
              "(keep|drop|reroll) (?:the )?(?:worst|bottom)( \\w+)?.*",
              "The worst dice are the `lowest`.",
              "Write `$1 lowest$2`."),
          new Guess(
              "(keep|drop|reroll|explode) (?:all|any|each|every|on) (?!but)(.+)",
              "The faces stand alone after `$1`.",
              "Write `$1 $2`."),
          new Guess(
              "(\\S+) explodes?",
              "A change to the roll starts with its verb.",
              "Write `explode $1`."),
          new Guess(
              "(roll .+?),? (?:and )?((?:keep|drop|reroll|explode)\\b.+)",
              "These are two statements.",
              "Write `$1; $2`."),
          new Guess(
              "(.*\\bis (?:not )?(?:-?\\d+, ?)*-?\\d+), ?(-?\\d+)(.*)",
              "A list of faces ends in `or`.",
              "Write `$1 or $2$3`."),
          new Guess("(each .*\\d) and (\\d.*)", "Faces are joined by `or`.", "Write `$1 or $2`."),
          new Guess(
              "(?:each|every) (\\w+) (\\d+s|\\w+s) (" + VERB_WORD + ".*)",
              "Groups of dice are sets.",
              "Write `each set of $1 $2 $3`."),
          new Guess(
              "((?:each|every|pairs|triples) .+?) (?:is worth|are"
                  + " worth|gives?|does|do|adds?|earns?|wins?|counts? as|heals?|gains?) (\\S+)(.*)",
              "The verb of a scoring rule is `deals`, `scores`, `pays`, `costs` or `cancels`.",
              "Write `$1 scores $2$3`."),
          new Guess(
              "((?:each|every|pairs|triples) .+?) (?:subtracts?|removes?|loses?) (\\S+)(.*)",
              "The verb of a scoring rule is `deals`, `scores`, `pays`, `costs` or `cancels`.",
              "To take points away, write `$1 scores -$2$3`, or `deals -$2`."),
          new Guess(
              "(.+ cancels?) (?:the |all )?(?:everything|all|\\w+ \\w+.*)",
              "`cancel` stands alone, or before the name of one tally.",
              "Write `$1`."),
          new Guess(
              "(.*)\\b(highest|lowest|sum|total) (\\d*d\\d+.*)",
              "An `of` is missing.",
              "Write `$1$2 of $3`."),
          new Guess(
              "(.*)\\b(\\d+) d (\\d+)(.*)",
              "Dice are written without spaces.",
              "Write `$1$2d$3$4`."),
          new Guess("(\\w+) = draw (.+)", "A draw is named with `as`.", "Write `draw $2 as $1`."),
          new Guess("(repeat \\S+)", "A count of passes ends in `times`.", "Write `$1 times`."),
          new Guess(
              "input (\\w+)((?: from| asks).*)?",
              "An input needs the value that it has when none is given.",
              "Write `input $1 = 6$2`, with your number."),
          new Guess(
              "(?!repeat|explode|show|expect)(.*\\S) times (.+)",
              "`times` does not multiply.",
              "Write `$1 * $2`."),
          new Guess(
              "(.*\\b(?:if|and|or|until|while|of|[-+=<>]) )roll (\\d*d\\d+.*)",
              "Inside a statement, dice are rolled just by naming them.",
              "Write `$1$2`."),
          new Guess(
              "(.*)\\bis (\\S*d\\d+.*|\\w+ [-+*/] .*|\\w+ of .*|true|false)",
              "After `is` come faces. A computed value is compared with `=`.",
              "Write `$1= $2`."),
          new Guess(
              "(.*)\\b(?:all|every) (?:dice |die )?(?:are |is )?(?:the"
                  + " )?(?:same|equal|match|alike)(.*)",
              "That phrase has other words.",
              "Write `$1largest set = size$2`."),
          new Guess(
              "(.*)\\b(any|all|no) (?:of the )?(?:dice|die) (?:is|are|shows?) (.+)",
              "The faces come right after `$2`.",
              "Write `$1$2 $3`."));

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
          Map.entry(SHOW, "show chance of sum >= 10"),
          Map.entry(SAY, "say \"Won {times win} of {trials}\""),
          Map.entry(EXPECT, "expect chance of win to be 1/6"),
          Map.entry(EXAMPLE, "example dice = 2 rolling 5, 6 gives sum = 11"),
          Map.entry(COMPARE, "compare sum = 9 versus sum = 10"),
          Map.entry(ROLL, "roll 3d6 as attack"),
          Map.entry(FLIP, "flip 10 coins"),
          Map.entry(DRAW, "draw 3 from Bag as hand"),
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
          Map.entry(ENDING, "win if sum >= 10"),
          Map.entry(OUTCOME, "outcome \"critical\" if two 6s"),
          Map.entry(EACH, "each 6 deals 1"));

  private Advice() {}

  /**
   * The error for a statement that does not parse.
   *
   * @param stuck the first token that fits no statement; null if the tokens ran out
   * @param misspelt the error to give if a corrected spelling would parse
   */
  static Diagnostic on(
      Span span, List<Lexeme> tokens, @Nullable Lexeme stuck, @Nullable Diagnostic misspelt) {
    List<Lexeme> tagged = tokens.stream().filter(token -> !token.is(TRIGGER)).toList();
    Diagnostic guessed = guessed(span);
    if (guessed != null || misspelt != null) {
      return guessed != null ? guessed : Objects.requireNonNull(misspelt);
    }
    Lexeme first = tagged.get(0);
    Lexeme last = tagged.get(tagged.size() - 1);
    int at = stuck == null ? tagged.size() : Math.max(tagged.indexOf(stuck), 0);
    Lexeme before = tagged.get(Math.max(at - 1, 0));
    Lexeme reserved = reservedAsName(tagged, at);
    if (reserved != null) {
      String text = reserved.span().text();
      return Diagnostic.error(
          "reserved",
          reserved.span(),
          "`" + text + "` belongs to the language, so it cannot be a name.",
          "Choose another, such as `my_" + text + "`.");
    }
    if (first.is(SHOW) && at == 1 && stuck != null) {
      String rest = stuck.span().to(last.span()).text();
      return Diagnostic.error(
          "syntax",
          stuck.span(),
          "`show` must say what it wants to know.",
          stuck.is(STRING)
              ? "To print text, write `say " + rest + "`."
              : "For a condition, write `show chance of " + rest + "`.",
          "For a number, write `show mean of "
              + (stuck.is(STRING) ? "score" : rest)
              + "` or `show distribution of "
              + (stuck.is(STRING) ? "score" : rest)
              + "`.");
    }
    String model = MODELS.get(first.getType());
    String fix =
        model != null
            ? "A statement of this kind reads: `" + model + "`."
            : "A statement rolls (`roll 3d6`), sets a name (`hits = count of 6s`), scores (`each 6"
                + " deals 1`), ends the trial (`win if hits >= 2`) or asks (`show chance of"
                + " win`).";
    if (stuck == null) {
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

  private static @Nullable Lexeme reservedAsName(List<Lexeme> tagged, int stuck) {
    Lexeme named = null;
    if (tagged.size() > 1 && tagged.get(1).is(EQUALS)) {
      named = tagged.get(0);
    } else if (stuck > 0 && stuck < tagged.size()) {
      Lexeme before = tagged.get(stuck - 1);
      boolean wantsName =
          before.is(INPUT, DIE, DECK, DEFINE, TABLE)
              || (stuck == tagged.size() - 1
                  && before.is(AS, TO, FROM)
                  && !tagged.get(0).is(SHOW, COMPARE));
      named = wantsName ? tagged.get(stuck) : null;
    }
    boolean reserved =
        named != null
            && !named.is(NAME, ROLL)
            && (named.isNumberWord()
                || named.is(DICE)
                || Scanner.reservedWords().contains(named.word()));
    return reserved ? named : null;
  }

  private static @Nullable Diagnostic guessed(Span span) {
    String text = Scanner.plain(span.text()).replaceAll("\\s+", " ");
    if (text.length() > LONGEST_GUESSED) {
      return null;
    }
    for (Guess guess : GUESSES) {
      Matcher matcher = guess.pattern().matcher(text);
      if (matcher.matches()) {
        String[] fixes =
            guess.fixes().stream().map(fix -> quoting(fix, matcher)).toArray(String[]::new);
        return Diagnostic.error("syntax", span, quoting(guess.message(), matcher), fixes);
      }
    }
    return null;
  }

  private static String quoting(String template, Matcher found) {
    return Pattern.compile("\\$(\\d)")
        .matcher(template)
        .replaceAll(
            group ->
                Matcher.quoteReplacement(
                    Objects.requireNonNullElse(found.group(Integer.parseInt(group.group(1))), "")));
  }
}
