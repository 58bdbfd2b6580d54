// Sentences that roll, draw or name an event. Built by ActionBuilder.
parser grammar ProseActions;

action
  : doer? ('keep' | 'keeps')? rollVerb rolled repeats? until? ('as' (WORD | NAME))?           # rollActive
  | ('if' | 'when')? (('they' | rolled) ','? (be 'then'? 'each'?)? | be) rollVerb repeats? until?                   # rollPassive
  | (doer? putBack 'it'? | putBackPassive)                                                    # replace
  | (doer? keepOut | (('it' | 'they' | 'this'? ordinal? noun)? be)? ('not' ('replaced' | 'returned' | 'put' 'back') (('in' | 'into' | 'to') container)? | 'eaten' | 'kept' | ('set' | 'put') 'aside'))  # setAside
  | doer? takeVerb 'out'? (taken 'out'? manner* | manner* 'again') until?                            # takeActive
  | ('if' | 'when')? taken source? (be 'then'?)? takeVerb 'out'? manner* until?                                # takePassive
  | doer? combineVerb ('up'? both? NUMBER? whose? (valueNoun | 'them' | dieNoun) ('on' both? NUMBER? noun)? 'up'?) outcomeName?  # combineActive
  | both? NUMBER? whose? valueNoun ('on' both? NUMBER? noun)? getVerb? be 'then'? combineVerb 'up'? outcomeName?  # combinePassive
  | whose? ('score' | 'result' | 'answer') ('is' | '=') value                                 # scoreIs
  | adjustment                                                                                # adjusting
  | (faces 'explode' | 'explode' faces)                                                       # explode
  | doer? ('record' | 'records' | 'note' | 'notes' | 'write' 'down' | 'writes' 'down') (whose? (valueNoun | kindNoun))  # note
  | whose? (valueNoun | kindNoun) ('shown' | getVerb)? be? ('recorded' | 'noted' | 'written' 'down')                # noted
  | doer? ('shuffle' | 'shuffles' | 'shake' | 'shakes') (container | 'cards')?                                                          # shuffle
    ;

// A roll only before a question: `two dice, P(total is 9)`.
unsaidRoll : rolled ;

adjustment
  : doer? ('drop' | 'drops' | 'keep' | 'keeps' | 'take' | 'discard' | 'ignore') NUMBER? extreme NUMBER? noun?  # keepOrDrop
  | 'reroll' 'any'? faces ('once' | 'until' 'none')?                                          # reroll
  ;

doer :  ('if' | 'when')? who 'then'? ;

rolled : ('it' | 'them') | roller (comma roller)* | both ('of' 'them')? ;

roller
  : more? (both | 'each')? device (','? features)? times?
  | more? count? NOTATION (('+' | '-') term)* 'exploding'?
  | more? count? 'exploding' NOTATION
  | more? count? spinnerNoun? (LETTER | WORD)
  | 'another' | 'again'
  ;

more : 'another' | article? ('second' | 'third') | NUMBER 'more' ;

both : 'both' | 'all' ;

repeats : times ('more' | 'in' 'a' 'row')? | 'again' | 'a' 'second' 'time' ;

until : 'until' condition ;

// `3 counters`, `another ball`, `one of the cards`, `a second`.
taken : (article ('committee' | 'team' | 'group' | 'sample' | 'hand' | 'panel') 'of' NUMBER | more | 'first' | 'another'? (count | NUMBER) 'of'? 'these'? 'them'?) (noun ('of'? noun)?)? ;

manner
  : ','* source
  | ','* ('with' 'replacement' | 'replacing' ('each' | 'it' | 'them') NUMBER? noun? ('each' 'time')?)
  | ','* ('without' | 'no') ('replacement' | 'replacing' ('it' | 'them' | ordinal noun?) | 'putting' ('it' | 'them' | 'any' | ordinal noun?) 'back')
  | '(' ('with' | 'without' | 'no') 'replacement' ')'
  | times
  | 'to' 'be' article? (WORD | containerNoun)+
  | 'as' (WORD | NAME)
  ;

source : ('from' | 'out'? 'of') ('each' containerNoun? | 'same'? whose? (article? pack | container (('of' | hasVerb) contents)?) | listNoun? 'from'? low=signed ('to' | 'through' | '-') high=signed 'inclusive'? | portion (comma portion)+ | LETTER | WORD | 'it' | 'them' | spelling) ;

putBack : ('put' | 'puts' | 'place' | 'places') ('it' | 'them' | noun) 'back' (('in' | 'into') container?)? | ('replace' | 'replaces' | 'return' | 'returns') ('it' | 'them' | noun) (('in' | 'to') container)? ;

putBackPassive : (('it' | 'they' | 'this'? ordinal? noun)? be 'then'?)? ('replaced' | 'put' 'back' | 'returned') (('in' | 'into' | 'to') container)? ;

keepOut
  : (('do' | 'does') 'not' | 'don\'t' | 'doesn\'t') putBack
  | ('keep' | 'keeps' | 'eat' | 'eats') ('it' | 'them')
  | ('set' | 'sets' | 'put' | 'puts') ('it' | 'them') 'aside'
  ;

combineVerb : 'add' | 'adds' | 'added' | 'sum' | 'multiply' | 'multiplies' | 'multiplied' ;

outcomeName : 'to' ('get' | 'give' | 'make') (article | whose)? ('score' | 'total' | 'result') ;

extreme : 'highest' | 'lowest' | 'higher' | 'lower' | 'largest' | 'smallest' | 'larger' | 'smaller' | 'bigger' | 'biggest' | 'maximum' | 'minimum' ;

// `1s and 2s`, `8, 9 or 10`.
faces : face ((comma | ','? 'or') face)* ;

face : PLURAL | NUMBER ('+' | 'or' ('more' | 'less'))? | label ;

event
  : 'if' condition ','? 'then'? yes=happening (','? ('otherwise' | 'else') ','? no=happening)?  # eventBranch
  | happening                                                                     # eventChance
  | pronoun? ('win' | 'lose') ('if' | 'when') condition                           # eventEnding
  | eventName 'if' condition                                                      # eventIf
  | 'if' condition 'then' eventName                                               # eventThen
  | (faces ('are' | 'count' 'as') | ('each' | 'every') faces ('is' | 'counts' 'as') article) eventName  # eventCount
  ;

happening : (eventName | 'win' | 'lose') 'with' article? chanceNoun 'of'? share ;

eventName : WORD | NAME ;
