// Statements that make or change a roll. Built by RollingBuilder.
parser grammar Rolling;

rolling
  : newName ('rolls' | '=' ('roll' | 'flip')) expressions                  # namedRoll
  | ('roll' '='? | 'the' 'roll' '=' | 'flip') expressions ('as' newName)?  # plainRoll
  | 'draw' expression 'from' name ('as' newName)?                          # draw
  | 'shuffle' name                                                         # shuffle
  | ('keep' | 'drop' | 'reroll') ('all' 'but')? selection manner*          # change
  | 'explode' faces manner*                                                # explode
  ;

selection : extreme count?? | 'most' 'common' | 'singles' | faces ;

// `reroll` takes the first two, `explode` the next two, and all take the last.
manner
  : 'once'
  | 'until' 'none'
  | 'up' 'to' expression 'times'
  | 'into' 'same' 'die'
  | ('in' | 'of') (name | 'the' 'roll')
  ;
