// One statement of a rule file. Statements are parsed one at a time, so that a mistake in one
// never hides a mistake in the next; the class Blocks then nests them.
//
// A few forms are parsed only to be refused with good advice: chains of comparisons, of powers and
// of trailing ifs, and any expression as the trigger of a scoring rule.
parser grammar RollbookParser;

options { tokenVocab = RollbookLexer; }

line : (OTHERWISE statement? | statement | blockLine | declaration | question) EOF ;

loneExpression : expression EOF ;

loneQuery : query EOF ;

// Statements

blockLine
  : REPEAT (expression TIMES)?                       # repeatLine
  | (REPEAT (UNTIL | WHILE) | WHILE) expression      # testedLoopLine
  | FOR NAME FROM expression TO expression           # forLine
  | UNTIL expression                                 # untilLine
  | END                                              # endLine
  ;

statement
  : IF expression (THEN (yes=statement (OTHERWISE no=statement)?)?)?
  | action (TRAILING_IF expression)*
  ;

action
  : (ROLL EQUALS? | FLIP) expressions (AS NAME)?                         # roll
  | NAME (ROLLS | EQUALS (ROLL | FLIP)) expressions                      # namedRoll
  | NAME EQUALS expression                                               # assign
  | (ADD expression TO | SUBTRACT expression FROM) NAME                  # add
  | (ENDING | OUTCOME STRING)                                            # finish
  | (BREAK | STOP)                                                       # leave
  | GIVE expression                                                      # give
  | DRAW expression FROM deck=NAME (AS name=NAME)?                       # draw
  | SHUFFLE NAME                                                         # shuffle
  | (KEEP | DROP | REROLL) ALL_BUT? selection manner*                    # change
  | EXPLODE faces manner*                                                # explode
  | (EACH match inPool? | TRIGGER trigger=expression)
    (VERB amount=expression | CANCEL) TALLY?                             # scoring
  ;

selection : EXTREME count? | MOST_COMMON | faces ;

manner
  : ONCE | UNTIL_NONE | UP_TO expression TIMES | INTO_SAME_DIE | (IN | OF) (NAME | THE_ROLL)
  ;

// Declarations

declaration
  : GAME STRING                                                          # title
  | INPUT NAME EQUALS whole (FROM whole TO whole)? (ASKS STRING)?        # input
  | TRIALS NUMBER                                                        # trials
  | USE STRING                                                           # use
  | (DIE | DECK) NAME EQUALS side (COMMA side)*                          # ownDie
  | DEFINE NAME (OPEN (NAME (COMMA NAME)*)? CLOSE)? (EQUALS expression)? # define
  | TABLE NAME OPEN NAME CLOSE EQUALS row (COMMA row)* (COMMA? OTHERWISE expression)?  # table
  ;

whole : MINUS? NUMBER ;

side : first=expression (TO last=expression)? (WEIGHT weight=expression)? ;

row : faces ARROW expression ;

// Questions

question
  : SHOW query (AS STRING)?                                                    # show
  | COMPARE expression VERSUS expression (WITHIN expression)? (AS STRING)?     # compare
  | SAY STRING                                                                 # say
  | EXPECT query TO_BE expression (WITHIN expression)?                         # expect
  | EXAMPLE (setting (COMMA setting)* COMMA?)? ROLLING rolled (COMMA rolled)*
    GIVES expression                                                           # example
  ;

query : (QUESTION | NUMBERED_QUESTION count OF) expressions (GIVEN expression)? ;

setting : NAME EQUALS whole ;

rolled : whole | NAME | STRING (PLUS STRING)* ;

// Expressions, loosest first

expressions : expression (COMMA expression)* ;

expression : conditional | disjunction ;

conditional : IF expression THEN expression OTHERWISE expression ;

disjunction : conjunction (OR conjunction)* ;

conjunction : negation (AND negation)* ;

negation : negated | sum test* ;

negated : NOT negation ;

test
  : (EQUALS | COMPARISON) sum
  | IS NOT? (BOUND sum | between | faces)
  | between
  ;

between : BETWEEN sum AND sum ;

sum : product sumStep* ;

sumStep : (PLUS | MINUS | WITHOUT) product | ADVANTAGE ;

product : signed productStep* ;

productStep : (STAR | SLASH | MOD) signed | ROUNDING ;

signed : negative | phrase (CARET signed)? ;

negative : MINUS signed ;

phrase
  : count (dice | NAME inPool? | (OR_MORE | OR_LESS)? counted)?  # counting
  | BOUND count (counted | NAME inPool?)                         # bounded
  | dice                                                         # plainDice
  | (NO | ANY | ALL) match inPool?                               # quantified
  | COUNT_OF match inPool?                                       # countOf
  | SUM_OF faces inPool?                                         # sumOf
  | (READING | MOST_COMMON) ofPool?                              # reading
  | ORDINAL EXTREME ofPool?                                      # ranked
  | EXTREME count? ofPool?                                       # extreme
  | STRAIGHT_OF count ofPool?                                    # straight
  | CALL OPEN expressions? CLOSE                                 # call
  | OPEN_SQUARE expressions? CLOSE_SQUARE                        # join
  | (STRING | TRUTH | THE_ROLL | ENDING | OUTCOME)               # atom
  ;

count : NUMBER | NAME | OPEN expression CLOSE ;

counted : OF? match inPool? | OF_A_KIND ofPool? ;

dice : DICE | OPEN_DICE OPEN expression CLOSE SUFFIXES? ;

inPool : IN phrase ;

ofPool : (IN | OF) phrase ;

match : faces | GROUPS (OF faces)? | SETS_OF count OF? faces ;

faces : face (FACE_OR face)* ;

face : faceValue (OR_MORE | OR_LESS | FACE_TO faceValue)? | PARITY | FACE_NAME ;

faceValue : FACE_MINUS? (NUMBER | PLURAL) | STRING | OPEN expression CLOSE ;
