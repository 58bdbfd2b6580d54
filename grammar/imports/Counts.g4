// Phrases that start with how many: `3 dice`, `two 6s`, `at least one head`, `no pairs`. Built by
// CountingBuilder.
parser grammar Counts;

counting
  : ('no' | 'any' | 'all') match inPool?                           # quantified
  | bound count (counted | name inPool?)                           # bounded
  | count things                                                   # numbered
  ;

// As a count, `a` and `an` mean one.
count : NUMERAL | name | '(' expression ')' ;

// A keyword is a die's name only where nothing else fits: `6 weight 2`, `x between -1 and 1`.
things
  : dice                                                           # someDice
  | 'th' extreme ofPool?                                           # somePlace
  | thing=(WORD | 'die') inPool?                                   # someNamed
  | counted                                                        # someFaces
  | 'or' ('more' | 'less' | 'fewer') (counted | name inPool?)      # someOrMore
  |                                                                # nothing
  | softKeyword inPool?                                            # someKeyword
  ;

counted : 'of' 'a' 'kind' ofPool? | ('of' match | groupsOf | unsignedFaces) inPool? ;

bound
  : 'at' 'least'                                                   # atLeast
  | 'at' 'most'                                                    # atMost
  | 'more' 'than'                                                  # moreThan
  | ('less' | 'fewer') 'than'                                      # fewerThan
  | 'exactly'                                                      # exactly
  ;
