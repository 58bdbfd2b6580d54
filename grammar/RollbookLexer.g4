// The characters of a rule file. Every word is a WORD here: most keywords are also legal names,
// so the Tagger gives each word its token type once it can see the words around it.
lexer grammar RollbookLexer;

options { caseInsensitive = true; }

tokens {
  // Reserved words. An `if` with no `then` after a statement is a TRAILING_IF.
  IF, TRAILING_IF, THEN, OTHERWISE, END, AND, OR, NOT, IS, IN, OF, TO, FROM, AS, GIVEN, VERSUS, WITH,
  WITHOUT, UNTIL, WHILE, REPEAT, FOR, TIMES, MOD, ROUNDED, WITHIN, EACH, NO, ANY, ALL, THE, ROLL,
  ENDING, OUTCOME, TRUTH, BREAK, STOP,
  // Words that start a statement.
  GAME, INPUT, TRIALS, DIE, DECK, DEFINE, TABLE, USE, SHOW, SAY, EXPECT, EXAMPLE, COMPARE,
  ADD, SUBTRACT, KEEP, DROP, REROLL, EXPLODE, FLIP, DRAW, SHUFFLE, GIVE,
  // Words inside one kind of statement.
  ASKS, WEIGHT, TO_BE, ROLLING, GIVES, ROLLS, VERB, CANCEL, TALLY, ALL_BUT, ONCE, UNTIL_NONE, UP_TO,
  INTO_SAME_DIE, QUESTION, NUMBERED_QUESTION,
  // Stands for no text: marks a statement that can only be a scoring rule.
  TRIGGER,
  // Words and runs of words in expressions.
  NAME, CALL, THE_ROLL, ROUNDING, ADVANTAGE, BETWEEN, BOUND, COUNT_OF, SUM_OF, READING, MOST_COMMON,
  EXTREME, STRAIGHT_OF, OF_A_KIND, OPEN_DICE, SUFFIXES,
  // Words in a list of faces. FACE_OR is also the comma there, and OR_MORE the plus of `5+`.
  FACE_NAME, FACE_MINUS, FACE_OR, FACE_TO, OR_MORE, OR_LESS, PARITY, GROUPS, SETS_OF
}

COMMENT   : '#' ~'\n'* -> skip ;
SPACE     : BLANK+ -> skip ;
NEWLINE   : '\n' ;
SEMICOLON : ';' ;
FULL_STOP : '.' ;

// A question in braces may have quotes of its own.
SAY_TEXT  : 'say' BLANK* QUOTE ('{{' | '{' ~[{}\n]* '}' | ~[{"\u201C\u201D\u201E\n])* QUOTE ;
STRING    : QUOTE ~["\u201C\u201D\u201E\n]* QUOTE ;

NUMBER    : DIGIT+ ('.' DIGIT+)? | '.' DIGIT+ ;
PLURAL    : DIGIT+ ['\u2018\u2019]? 's' ;
ORDINAL   : DIGIT+ ('st' | 'nd' | 'rd' | 'th') ;
// Takes any suffix, so that those of other tools can be refused with advice.
DICE      : DIGIT* 'd' (DIGIT+ | '%' | 'f') SUFFIX* ;
WORD      : (LETTER | DIGIT)+ ;

ARROW        : DASH '>' | '\u2192' ;
EQUALS       : '=' ;
COMPARISON   : '==' | '!=' | '\u2260' | ORDER ;
PLUS         : '+' ;
MINUS        : DASH ;
STAR         : [*\u00D7] ;
SLASH        : [/\u00F7] ;
CARET        : '^' ;
PERCENT      : '%' ;
COMMA        : ',' ;
OPEN         : '(' ;
CLOSE        : ')' ;
OPEN_SQUARE  : '[' ;
CLOSE_SQUARE : ']' ;

// No character is ever dropped.
STRAY : . ;

fragment SUFFIX : [a-z0-9!] | [a-z!] ORDER DASH? DIGIT | 'r' [or] DASH DIGIT ;
fragment ORDER  : [<>] '='? | [\u2264\u2265] ;
fragment DASH   : [\-\u2013\u2212] ;
fragment QUOTE  : ["\u201C\u201D\u201E] ;
fragment DIGIT  : [0-9] ;
fragment BLANK  : [ \t\f\u00A0\u2000-\u200B\u200E\u200F\u202F\u205F\u2060\u3000] ;
// All of Unicode but its spaces, punctuation and operators; the Scanner refuses what is no letter.
fragment LETTER options { caseInsensitive = false; }
  : [a-zA-Z_\u00AA\u00B5\u00BA\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u200C\u200D\u2C00-\u2FFF\u3001-\u{10FFFF}]
  ;
