// The characters of a rule file: signs and quotes here, then the keywords, then all other words.
lexer grammar RollbookLexer;

options { caseInsensitive = true; }

import Keywords, Words;

// What depends on spacing, which the class TokenFilter marks. It also drops `the`, which may
// stand before anything, except in `the roll`.
tokens {
  CALL,          // a word that touches a `(`; also min, max, abs, floor or ceil before one
  OPEN_DICE,     // the `d` or `3d` that touches the bracket of `3d(sides)`
  SUFFIXES,      // what touches the end of that bracket: `3d(sides)kh2`
  TIGHT_PLUS,    // a `+` that touches the number before it: `5+`
  TIGHT_MINUS,   // a `-` that touches the plural after it: `-1s`
  PROSE,         // a condition or a value in words, which Prose.g4 has read
  CONDITION_OR   // an `or` before a condition that starts like a face: `any 6 or (x > 3)`
}

COMMENT : '#' ~'\n'* -> skip ;
SPACE   : BLANK+ -> skip ;

// Each of these ends a statement, but for a line end inside brackets or after an operator.
NEWLINE   : '\n' ;
SEMICOLON : ';' ;
FULL_STOP : '.' ;

// Read as `say` and a STRING. A question in braces may have quotes of its own.
SAY_TEXT : 'say' BLANK* QUOTE ('{{' | '{' ~[{}\n]* '}' | ~[{"\u201C\u201D\u201E\n])* QUOTE ;
STRING   : QUOTE ~["\u201C\u201D\u201E\n]* QUOTE ;

ARROW        : DASH '>' | '\u2192' ;
EQUALS       : '=' ;
EQUALS_TWICE : '==' ;
UNEQUAL_SIGN : '!=' | '\u2260' ;
LESS_SIGN    : '<' ;
AT_MOST_SIGN : '<=' | '\u2264' ;
MORE_SIGN    : '>' ;
AT_LEAST_SIGN: '>=' | '\u2265' ;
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

fragment DASH  : [\-\u2013\u2212] ;
fragment QUOTE : ["\u201C\u201D\u201E] ;
fragment BLANK : [ \t\f\u00A0\u2000-\u200B\u200E\u200F\u202F\u205F\u2060\u3000] ;
