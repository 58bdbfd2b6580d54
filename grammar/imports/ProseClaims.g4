// What may be true of a roll or a draw. Built by ClaimBuilder and TraitBuilder.
parser grammar ProseClaims;

condition : 'either'? allOf (','? 'or' allOf)* ;

allOf : claim ((comma | ','? 'but') claim)* ;

claim
  : '(' condition ')'                                                             # grouped
  | (pronoun | WORD)? ('win' | 'wins' | 'winning' | 'lose' | 'loses' | 'losing' | 'tie') (article? ('prize' | 'game' | 'money'))?  # ending
  | who? ('needs' | 'need' | 'takes') amount turnNoun                             # turns
  | 'it' 'takes' amount turnNoun                                                  # itTakes
  | (NUMBER? (valueNoun | dieNoun) | 'they') 'will'? negation? ('add' | 'adds') 'up'? 'to' traits  # addUp
  | amount 'of'? group? link both? predicate everyTime?                           # quantified
  | 'other' (noun | NUMBER)? link traits                                          # theOther
  | (value link | ('it\'s' | 'its') negation?) traits 'up'? everyTime?                             # tested
  | value comparison value                                                        # compared
  | value link (article? relation valueNoun? 'than' | 'same' kindNoun? 'as' | 'different' kindNoun? ('from' | 'to')) value  # related
  | (group | both noun?) negation? 'match'                                        # matching
  | group both? link both? predicate everyTime?                                   # allAlike
  | (('there' | 'it') link | who? ('will' | 'does' | 'do' | 'did')? negation? getVerb) haul  # getting
  | negation? ('landing' 'on' | 'being')? haul                                    # bare
  | 'not' claim                                                                   # denied
  ;

negation : 'not' | 'never' | 'doesn\'t' | 'don\'t' | 'won\'t' | 'didn\'t' ;

// `is`, and all that stands for it.
link
  : ('will' | 'does' | 'do')? negation? linkVerb 'not'? (('numbered' | 'coloured' | 'colored'))?
  | 'isn\'t' | 'aren\'t' | 'wasn\'t'
  ;

linkVerb
  : 'is' | 'are' | 'was' | 'were' | 'be' | 'being' | 'show' | 'shows' | 'showing' | 'has' | 'have' | 'equals'
  | ('land' | 'lands' | 'landed' | 'landing' | 'stop' | 'stops') ('on' | 'showing')? | ('come' | 'comes' | 'coming') 'up'
  ;

// `they`, `the dice`, `the two counters taken`.
group : 'they' | 'them' | whose? 'these'? NUMBER? noun (pronoun? getVerb)? ;

amount
  : bound (NUMBER | NAME)                                                         # boundAmount
  | (NUMBER | NAME) 'or' ('more' | 'fewer' | 'less')                              # openAmount
  | NUMBER 'or' 'both'                                                            # someAmount
  | NUMBER 'or' NUMBER                                                            # eitherAmount
  | (bound | 'over') 'half'                                                       # halfAmount
  | ('no' | 'none' | 'neither')                                                   # noAmount
  | ('all' 'of'? NUMBER? | 'both' | 'each' | 'every' | 'only')                    # allAmount
  | ('any' | 'either')                                                            # anyAmount
  | 'any'? NUMBER                                                        # plainAmount
  ;

bound
  : 'at' 'least' | 'at' 'most' | 'exactly' | 'only' | 'just' | 'precisely'
  | 'no'? ('more' | 'fewer' | 'less') 'than'
  ;

predicate : sameness | traits 'up'? ;

sameness : 'of'? ('same' | 'equal'  | 'different' | 'matching') kindNoun? ;

kindNoun
  : 'colour' | 'colours' | 'color' | 'colors' | 'suit' | 'suits' | 'rank' | 'ranks' | 'type' | 'types'
  | 'kind' | 'kinds' | 'flavour' | 'flavours' | 'flavor' | 'flavors' | 'letter' | 'letters' | 'side'
  | 'sides' | 'way' 'up'? | 'gender' | valueNoun
  ;

everyTime : ('on' | 'in')? ('both' | 'each' | 'every' | 'all' NUMBER?) noun ;

// What somebody gets.
haul
  : step (following step)+ ('in' 'that' 'order')?                                 # sequence
  | step (comma step)+ 'in' 'that' 'order'                                        # inThatOrder
  | (('at' 'least')? (NUMBER | NAME) ('or' 'more')? (trait 'in' 'a' 'row' | 'consecutive' trait) | article 'run' 'of' ('at' 'least')? (NUMBER | NAME) trait)  # run
  | article? measure ('of' | 'that' 'is' | 'which' 'is')? traits                  # measured
  | article? quality measure                                                      # qualified
  | article? ('double' | 'doubles') (NUMBER | PLURAL)?                            # doubled
  | article? 'matching'? 'pair' ('of' trait)?                                     # pair
  | (article? 'full' 'house' | NUMBER 'of' 'a' 'kind')                            # pattern
  | (both | NUMBER noun?)? sameness noun? everyTime?                              # alike
  | ('more' | 'fewer') trait 'than' trait                                         # moreThan
  | (NUMBER noun? 'of' 'each' kindNoun? | 'each' kindNoun 'once')                 # oneOfEach
  | 'neither' trait 'nor' trait                                                   # neither
  | amount trait ('or' bareTrait)* (link? getVerb)?                                 # counted
  | trait (('on' | 'in' | 'with') single | ordinal)                               # placedAt
  | trait (everyTime | bound? times)                                              # repeated
  | trait                                                                         # plain
  ;

following : ','? ('and'? 'then' | 'followed' 'by') ;

step : getVerb? NUMBER?? trait ;

// After `is a king`, `or a heart` goes on with the list. After `is even`, `or a 4` starts a new claim.
traits
  : 'neither' trait 'nor' trait
  | article? bareTrait ('and' | 'but') 'not'? (numberKind | qualifier)
  | 'either'? article bareTrait ((',' trait)* ','? 'or' trait)*
  | 'either'? bareTrait ((',' bareTrait)* ','? 'or' bareTrait)*
  ;

trait : article? bareTrait ;

bareTrait
  : quality+? noun?? ('that' 'is')? qualifier
  | (noun ('that' 'is' | 'which' 'is')?)? qualifier
  | ('number' | 'letter')? (signed reach? | PLURAL) ('of' label)?
  | 'letter'? quality+? ('of' label)? noun??
  | formula
  ;

quality : numberKind | ('face' | 'picture' | 'court') ('card' | 'cards') | label ;

numberKind : 'even' | 'evens' | 'odd' | 'odds' | 'prime' | 'primes' | 'perfect'? ('square' | 'cube') | 'positive' | 'negative' ;

reach : 'or' ('more' | 'higher' | 'greater' | 'above' | 'over' | 'better' | 'less' | 'lower' | 'fewer' | 'below' | 'under') | '+' | 'to' signed ;

qualifier
  : (('multiple' | 'multiples' | 'factor' | 'factors' | 'divisor') 'of' | 'divisible' 'by') 'both'? term ((',' NUMBER)* ','? ('or' | 'and') NUMBER)?
  | 'between' term 'and' term ','? '('? ('inclusive' | 'exclusive')? ')'?
  | 'of'? order (cash | formula)
  ;

// How one number stands to another.
order : relation 'than' ('or' 'equal' 'to')? | 'no' relation 'than' | 'at' ('least' | 'most') | 'over' | 'above' | 'under' | 'below' | 'exactly' | 'equal' 'to' | sign ;

relation : 'more' | 'greater' | 'higher' | 'bigger' | 'larger' | 'less' | 'fewer' | 'lower' | 'smaller' ;

comparison : sign | link order | 'beats' | 'exceeds' | 'equals' | 'matches' ;

sign : '=' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '\u2260' | '\u2264' | '\u2265' ;
