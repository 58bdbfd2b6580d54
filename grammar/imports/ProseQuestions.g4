// Questions in words. Built by AskingBuilder.
parser grammar ProseQuestions;

question : (('given' 'that'? | 'if') before=condition ',')? opener? asked setting? (','? given)? form? ('as' STRING)? ;

given : ('given' 'that'? | 'if' 'it' 'is' 'known' 'that') condition ;

opener
  : 'show' | 'find' | 'work' 'out' | 'calculate' | 'determine' | 'compute' | 'state' | 'give'
  | 'write' 'down' | 'estimate' | 'what' ('is' | 'are') | 'what\'s' | 'whats'
  ;

asked
  : 'p' '(' condition (('|' | 'given' 'that'?) condition)? ')' ('=' '?'?)?                    # askP
  | ('theoretical'? chanceNoun ('of' | 'that')? | 'how' 'likely' 'is' 'it' ('that' | 'to')) condition  # askChance
  | 'how' 'many' (turnNoun | trait) expecting (('it' | device)? 'to' (link | getVerb) | 'to' 'be')? traits?  # askHowMany
  | (article? 'estimate' ('for' | 'of') | 'expected')? 'number' 'of' turnNoun 'that'? (expecting? ('it' | device) 'to'? link | who? 'will'? getVerb) traits  # askHowOften
  | whose? ('expected' | 'mean' | 'average') ('value' 'of' | 'of')? whose? value? eachGo?     # askMean
  | 'e' open value close                                                                      # askE
  | ('variance' | 'standard' 'deviation' | 'median' | 'mode') 'of'? value?                    # askSpread
  | (chanceNoun? 'distribution' | 'histogram' | 'table') ('of' | 'for')? value?               # askDistribution
  ;

expecting : ('would' | 'do' | 'does' | 'should' | 'can' | 'could')? who ('would' | 'should')? 'expect' | be 'expected' ;

chanceNoun : 'probability' | 'chance' | 'chances' | 'likelihood' | 'prob' ;

// What is done, said last: `when two dice are rolled`, `on a fair die`, `from a pack of cards`.
setting : ','? ('when' | 'if' | 'after') action | ('with' | 'on' | 'using') device | 'in' NUMBER turnNoun 'of' device | source ;

form : ','? ('as' article ('fraction' | 'decimal' | 'percentage' | 'percent') | 'in' ('pence' | 'cents' | 'pounds' | 'dollars')) ;
