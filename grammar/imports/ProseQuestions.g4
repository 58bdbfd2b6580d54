// Questions in words. Built by AskingBuilder.
parser grammar ProseQuestions;

question : (('given' 'that'? | 'if') before=condition ',')? opener? asked setting? (','? given)? form? ('as' STRING)? ;

working
  : ('show' | 'draw') ('working' ('for' | 'of') question
    | article? 'tree' 'diagram'? ('of' | 'for') condition ('as' STRING)?
    | article? 'sample' 'space' 'diagram'? (('of' | 'for') value)? ('where' condition)? ('as' STRING)?)
  ;

given :  ('given' 'that'? | 'if' 'it' 'is' 'known' 'that') condition ;

opener
  : 'show' | 'find' | 'work' 'out' | 'calculate' | 'determine' | 'compute' | 'state' | 'give'
  | 'write' 'down' | 'write' | 'estimate' | 'what' ('is' | 'are') | 'what\'s' | 'whats'
  ;

asked
  : 'p' '(' condition (('|' | 'given' 'that'?) condition)? ')' ('=' '?'?)?                    # askP
  | ('theoretical'? chanceNoun ('of' | 'that')? | 'how' 'likely' 'is' 'it' ('that' | 'to')) condition  # askChance
  | ('about' | 'approximately')? 'how' 'many' turnNoun (('it' | device | who) 'will' | 'should' ('it' | device | who)) (link | getVerb) traits  # askEstimate
  | ('about' | 'approximately')? 'how' 'many' (turnNoun | trait) expecting (('it' | 'her' | 'him' | 'them' | device | who)? 'to' (link | getVerb))? traits?  # askHowMany
  | (article? 'estimate' ('for' | 'of') | 'expected')? 'number' 'of' turnNoun 'that'? (expecting? ('it' | device) 'to'? link | who? 'will'? getVerb) traits  # askHowOften
  | ('expected' | 'mean' | 'average') ('value' | 'score') 'of' (article | NUMBER) 'single'? turnNoun 'of' device  # askOneGo
  | 'expected' 'value' ('of' 'playing'? 'this'? ('game' | 'playing') | eachGo)                # askGameValue
  | house ('expected' | 'mean' | 'average') 'profit' eachGo?                                  # askHouse
  | whose? ('expected' | 'mean' | 'average') ('value' 'of' | 'of')? whose? value? eachGo?      # askMean
  | 'e' open value close                                                                      # askE
  | ('variance' | 'standard' 'deviation' | 'median' | 'mode') 'of'? value?                    # askSpread
  | (chanceNoun? 'distribution' | 'histogram' | 'table') ('of' | 'for')? value?               # askDistribution
  ;

house : 'stall\'s' | 'stallholder\'s' | 'organiser\'s' | 'organizer\'s' | 'owner\'s' | 'operator\'s' | 'house\'s' | 'casino\'s' ;

// A sentence by itself, which the next question takes as given.
premise : (('given' | 'you' 'are' 'told' | 'it' 'is' 'known' | 'you' 'know') 'that')? condition ;

expecting : ('would' | 'do' | 'does' | 'should' | 'can' | 'could')? who ('would' | 'should')? 'expect' | be 'expected' ;

chanceNoun : 'probability' | 'chance' | 'chances' | 'likelihood' | 'prob' ;

// What is done, said last: `when two dice are rolled`, `on a fair die`, `from a pack of cards`.
setting : ','? ('when' | 'if' | 'after') action | ('with' | 'on' | 'using') device | ('in' | 'on' | 'with') (NUMBER | article) 'single'? turnNoun 'of' device | source ;

form : ','? ('as' article ('fraction' | 'decimal' | 'percentage' | 'percent') | 'in' ('pence' | 'cents' | 'pounds' | 'dollars')) ;
