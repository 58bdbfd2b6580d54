// Operators, from the loosest to the tightest, and plain values. Built by ExpressionBuilder.
parser grammar Expressions;

expressions : expression (',' expression)* ;

expression : conditional | disjunction ;

conditional : 'if' expression 'then' expression 'otherwise' expression ;

disjunction : conjunction (('or' | CONDITION_OR) conjunction)* ;

conjunction : negation ('and' negation)* ;

negation : negated | sum test* ;

negated : 'not' negation ;

// Built by TestBuilder.
test
  : sign sum                                                       # signTest
  | 'is' 'not'? bound sum                                          # boundTest
  | ('is' 'not'?)? 'between' sum 'and' sum                         # betweenTest
  | 'is' 'not'? faces                                              # facesTest
  ;

sign : '=' | '==' | UNEQUAL_SIGN | '<' | AT_MOST_SIGN | '>' | AT_LEAST_SIGN ;

sum : product sumStep* ;

sumStep
  : ('+' | TIGHT_PLUS | MINUS | TIGHT_MINUS | 'without') product
  | 'with' ('advantage' | 'disadvantage')
  ;

product : signed productStep* ;

productStep : (STAR | SLASH | 'mod') signed | 'rounded' ('down' | 'up') ;

signed : negative | phrase ('^' signed)? ;

negative : MINUS signed ;

// A number, a name or a bracket alone is a `counting` that counts nothing.
phrase
  : answer                                                         # answerPhrase
  | CALL answer                                                    # answerCall
  | reading                                                        # readingPhrase
  | counting                                                       # countingPhrase
  | dice                                                           # plainDice
  | percentage                                                     # plainPercentage
  | CALL '(' expressions? ')' (dice | WORD)??                      # call
  | '[' expressions? ']'                                           # join
  | STRING                                                         # word
  | PROSE                                                          # prose
  | ('true' | 'false')                                             # truth
  | 'the'? 'roll'                                                  # theRoll
  | ('win' | 'lose' | 'tie')                                       # endedIn
  | 'outcome'                                                      # theOutcome
  ;

percentage : NUMERAL '%' ;

dice : NOTATION | OPEN_DICE '(' expression ')' SUFFIXES? ;
