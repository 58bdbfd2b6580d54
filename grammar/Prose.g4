// Sentences as a textbook or a teacher words them. This grammar is tried only on a statement that
// has no meaning in RollbookParser.g4, so it never changes what a plain rule means.
//
// Every word of a sentence must fit: nothing is skipped but a FILLER. Where text fits several
// alternatives, the first with which the whole sentence can be read is taken.
grammar Prose;

options { caseInsensitive = true; }

import ProseThings, ProseActions, ProseMoney, ProseQuestions, ProseClaims, ProseValues, ProseTales, ProseWords;

// What the class ProseReader makes of a word, going by the rest of the file.
tokens {
  NAME,     // a name that the file sets, which hides any word here
  LETTER    // a capital letter by itself: `spinner A`
}

sentence : partLabel? scene? ','? (clause (joiner clause | adjustment)* ','?)? ('?' | '!')? (open NUMBER ('mark' | 'marks')? close)? EOF ;

// What follows `if`, `while` or `until` in a plain statement, or its `=`.
loneCondition : condition EOF ;

loneValue : value EOF ;

partLabel : '('? (WORD | 'a' | 'i' | NUMBER) ')' ;

scene : ('in' | 'at' | 'for') article? WORD? ('game' | 'fair' | 'fete' | 'experiment' | 'carnival') | 'suppose' 'that'? | 'then' | 'next' | 'after' 'that' | 'hence' ;

joiner : ','? 'and'? 'then' | ','? 'and' | ',' | '-' | ':' | ','? 'before' ;

clause : statedChance | working | question | aside | money | action | description | unsaidRoll | event | premise ;

// These say nothing that changes an answer.
aside
  : ('give' | 'write' | 'leave' | 'express') 'your'? ('answer' | 'answers') ('as' article? ('fraction' | 'decimal' | 'percentage' | 'percent'))? ('in' 'its'? ('simplest' | 'lowest') ('form' | 'terms'))?
  | ('show' | 'explain') 'your' ('working' | 'work' | 'answer')
  | (('these' | NUMBER)? ('events' | turnNoun) | 'events'? (LETTER | 'a' | NAME) 'and' (LETTER | NAME)) 'are' 'independent' 'events'?
  | ('they' | 'it' | noun) be ('shuffled' | 'mixed' 'up'? | 'shaken' | fair)
  | ('each' | 'all') (noun | sectionNoun) be ('same' 'size' | 'equal' | 'equally' 'likely')
  | 'all'? 'equally' 'likely'
  | ('assume' | 'assuming') 'that'? (label comma label | 'each' (WORD | valueNoun) | 'all' (WORD | valueNoun)) be 'equally' 'likely'
  | ('round' | 'give') whose ('answer' | 'answers') 'to' ('nearest' WORD | NUMBER ('decimal' | 'significant') WORD)
  ;

open : '(' | '[' ;

close : ')' | ']' ;

FILLER
  : 'the' | 'randomly' | 'together' | 'identical'
  | 'simultaneously' | 'altogether' | 'please' | 'now' | 'also' | 'still'
  | ('at' | 'in' GAP 'a') GAP 'random' | 'at' GAP 'the' GAP 'same' GAP 'time' | 'without' GAP 'looking'
  | 'one' GAP ('after' GAP ('the' GAP 'other' | 'another') | 'at' GAP 'a' GAP 'time' | 'by' GAP 'one')
  | 'in' GAP ('succession' | 'turn' | 'any' GAP 'order' | 'either' GAP 'order')
  | 'well' (GAP | '-') 'shuffled' | 'at' GAP 'once' | 'blindly' | 'from' GAP 'the' GAP 'top' (GAP 'of' GAP 'it')? | 'consecutively' | 'successively'
  ;

MONEY    : [$\u00A3\u20AC] DIGITS (',' [0-9] [0-9] [0-9])* ('.' DIGITS)? | DIGITS [pc\u00A2] ;
NUMBER   : DIGITS ('.' DIGITS)? | '.' DIGITS | NUMBER_WORD ;
PLURAL   : (DIGITS '\''? | NUMBER_WORD) 's' | 'sixes' ;
ORDINAL  : DIGITS ('st' | 'nd' | 'rd' | 'th') ;
NOTATION : [0-9]* 'd' (DIGITS | '%' | 'f') ([a-z0-9!] | [a-z!] [<>] '='? [0-9])* ;
STRING   : '"' ~["\n]* '"' ;
OWNER    : WORD '\'s' ;
WORD     : [\p{L}_] [\p{L}\p{M}0-9_]* ;
COMMENT  : '#' ~'\n'* -> skip ;
SPACE    : [\p{White_Space}]+ -> skip ;
STRAY    : . ;

fragment GAP    : [ \t]+ ;
fragment DIGITS : [0-9]+ ;

fragment NUMBER_WORD
  : 'zero' | 'one' | 'two' | 'three' | 'four' | 'five' | 'six' | 'seven' | 'eight' | 'nine' | 'ten'
  | 'eleven' | 'twelve' | 'thirteen' | 'fourteen' | 'fifteen' | 'sixteen' | 'seventeen'
  | 'eighteen' | 'nineteen' | 'twenty'
  ;
