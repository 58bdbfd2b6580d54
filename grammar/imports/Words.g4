// Numbers, dice, and the words that are no keywords.
lexer grammar Words;

NUMERAL : DIGIT+ ('.' DIGIT+)? | '.' DIGIT+ | NUMBER_WORD ;
PLURAL  : DIGIT+ ['\u2018\u2019]? 's' ;
ORDINAL : DIGIT+ ('st' | 'nd' | 'rd' | 'th') ;

PLURAL_WORD
  : 'zeros' | 'zeroes' | 'ones' | 'twos' | 'threes' | 'fours' | 'fives' | 'sixes' | 'sixs'
  | 'sevens' | 'eights' | 'nines' | 'tens' | 'elevens' | 'twelves' | 'thirteens' | 'fourteens'
  | 'fifteens' | 'sixteens' | 'seventeens' | 'eighteens' | 'nineteens' | 'twenties' | 'twentys'
  ;

// `3d6`, `d%`, `4dF`. DiceSuffixes.g4 reads the ending; any is taken here, so that those of other
// tools can be refused with advice.
NOTATION : DIGIT* 'd' (DIGIT+ | '%' | 'f') SUFFIX* ;

WORD : (LETTER | DIGIT)+ ;

// No character is ever dropped.
STRAY : . ;

fragment NUMBER_WORD
  : 'zero' | 'one' | 'two' | 'three' | 'four' | 'five' | 'six' | 'seven' | 'eight' | 'nine' | 'ten'
  | 'eleven' | 'twelve' | 'thirteen' | 'fourteen' | 'fifteen' | 'sixteen' | 'seventeen'
  | 'eighteen' | 'nineteen' | 'twenty'
  ;

fragment SUFFIX : [a-z0-9!] | [a-z!] ([<>] '='? | [\u2264\u2265]) DASH? DIGIT | 'r' [or] DASH DIGIT ;
fragment DIGIT  : [0-9] ;

// All of Unicode but its spaces, punctuation and operators; the Scanner refuses what is no letter.
fragment LETTER options { caseInsensitive = false; }
  : [a-zA-Z_\u00AA\u00B5\u00BA\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u200C\u200D\u2C00-\u2FFF\u3001-\u{10FFFF}]
  ;
