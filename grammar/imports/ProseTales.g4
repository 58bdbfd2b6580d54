// Events in the writer's own words: `the probability that a seed germinates is 0.8`. An event is
// known again by its words. Tried on what is no other sentence; built by TaleBuilder.
parser grammar ProseTales;

loneTale : partLabel? tale EOF ;

tale
  : ('if' cause=saying ',' 'then'?)? chanceNoun ('that' | 'of')? effect=saying ('is' | '=') share ('if' cause=saying)?  # taleChance
  | saying? NUMBER '%' 'of' saying                                                # taleShare
  | saying 'has' article NUMBER '%' chanceNoun 'of' saying                        # taleOdds
  | opener? chanceNoun ('that' | 'of')? saying? amount saying?                    # taleCount
  | (('given' 'that'? | 'if') cause=saying ',')? opener? chanceNoun ('that' | 'of')? parts+=saying (('and' | 'or') parts+=saying)? (','? 'given' 'that'? cause=saying)?  # taleQuestion
  | saying? NUMBER saying                                                         # taleTrials
  ;

// Any words but those that join, count or ask.
saying
  : ~( 'and' | 'or' | 'if' | 'given' | 'but' | 'without' | 'probability' | 'chance' | 'both' | 'all' | 'none'
     | 'neither' | 'each' | 'every' | 'least' | 'most' | 'than' | 'exactly' | 'only' | 'twice' | 'more'
     | ',' | '(' | ')' | '=' | '%' | '/' | ':' | NUMBER | MONEY | PLURAL | NOTATION | STRING | STRAY)+?
  ;
