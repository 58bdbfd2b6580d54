// Numbers that are read from a roll. Built by ValueBuilder.
parser grammar ProseValues;

value
  : extreme 'of' formula 'and' formula                                            # extremeOf
  | NOTATION 'exploding'                                                          # exploding
  | 'number' 'of' turnNoun ('needed' | 'taken' | 'it' 'takes')?                   # turnCount
  | ('number' | 'count') 'of' trait (link? getVerb)?                              # countOf
  | 'net'? ('profit' | 'gain' | 'winnings' | 'prize' | 'payout' | 'loss')         # earnings
  | (article | whose)? measure                                                    # measureValue
  | single                                                                        # singleValue
  | formula                                                                       # formulaValue
  ;

// `the total score`, `the difference between the two numbers`, `the product of the scores`.
measure
  : ('total' valueNoun? | 'sum' | 'product' | ('positive' | 'absolute')? 'difference' | 'range' | extreme (valueNoun | dieNoun)?) ofRoll* getVerb?
  | ('score' | 'result' | 'answer') getVerb?
  ;

ofRoll : ('of' | 'on' | 'between' | 'from' | 'in') (both | whose)? NUMBER? noun ('shown' | 'showing' | getVerb)? ;

// One die, coin or card: `it`, `the second counter`, `the red die`, `the number on spinner A`.
single
  : valueNoun ('shown' | 'showing' | getVerb)? ('on' | 'of') single               # shownOn
  | whose? ordinal (NUMBER | noun)? (pronoun? getVerb)?                           # placedSingle
  | (WORD? deviceNoun LETTER? | LETTER | spinnerNoun NUMBER)                                           # deviceSingle
  | ('it' | ('this' | whose)? (noun | kindNoun) (('that'? (be | pronoun))? getVerb | 'shown' | 'showing')? | ('chosen' | 'selected') noun)  # onlySingle
  ;

// Plain arithmetic, which RollbookParser.g4 reads.
formula : term (('+' | '-' | '*' | '/' | '^' | '\u00D7' | '\u00F7' | 'mod') term)* ;

term : '-'? (NUMBER '%'? | NAME | NOTATION | 'total' | 'sum' | 'roll' | '(' formula ')') ;
