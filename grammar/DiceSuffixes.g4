// The ending of dice such as `4d6min2ro1!kh3`, which has no spaces in it.
grammar DiceSuffixes;

suffixes : ('min' least=DIGITS)? ('max' most=DIGITS)? reroll? explode? kept? EOF ;

// Once, or until there are none.
reroll : (ONCE | UNTIL_NONE) faces ;

// Into another die, or the same one; on the top face unless others are given.
// With `p`, each extra roll counts one less.
explode : (ANOTHER_DIE | SAME_DIE) PENETRATING? faces? ;

faces : (AT_MOST | AT_LEAST)? MINUS? DIGITS ;

// One die unless a number is given.
kept : (KEEP | DROP) (HIGHEST | LOWEST) DIGITS? ;

ONCE        : 'ro' ;
UNTIL_NONE  : 'rr' ;
ANOTHER_DIE : '!' ;
SAME_DIE    : '!!' ;
PENETRATING : 'p' ;
AT_MOST     : '<=' ;
AT_LEAST    : '>=' ;
MINUS       : '-' ;
KEEP        : 'k' ;
DROP        : 'd' ;
HIGHEST     : 'h' ;
LOWEST      : 'l' ;
DIGITS      : [0-9]+ ;
STRAY       : . ;
