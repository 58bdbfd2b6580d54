// Which dice are meant: `6s`, `2, 3 or 12`, `5 or more`, `pairs of 5`. Built by FaceBuilder.
parser grammar Faces;

match : groupsOf | faces ;

groupsOf
  : ('pair' | 'pairs' | 'triple' | 'triples') ('of' faces)?
  | ('set' | 'sets') 'of' count 'of'? faces
  ;

// A bare name is `heads` or the like; after `each`, `is` and `N of`, also the face that it holds.
faces : faceList | name ;

faceList : face otherFaces* ;

otherFaces : (',' face)* ','? 'or' face ;

face : faceValue reach? | parity ;

faceValue : (MINUS | TIGHT_MINUS)? (NUMERAL | PLURAL) | PLURAL_WORD | STRING | '(' expression ')' ;

reach : 'or' ('more' | 'less' | 'fewer') | TIGHT_PLUS | 'to' faceValue ;

parity : 'even' | 'evens' | 'odd' | 'odds' ;

// The same lists, for places where only some first faces are sure to be faces.

// After a count, where a minus subtracts.
unsignedFaces : (unsignedValue reach? | parity) otherFaces* ;

unsignedValue : NUMERAL | PLURAL | PLURAL_WORD | STRING | '(' expression ')' ;

// After `sum of`, where a word or a bracket is a pool.
literalFaces : literalValue reach? otherFaces* ;

literalValue : (MINUS | TIGHT_MINUS)? (NUMERAL | PLURAL) | STRING ;

// Alone, where they are counted: `6s >= 2`.
pluralMatch : pluralFaces | groups 'of' faces | 'sets' 'of' count 'of'? faces ;

pluralFaces : pluralValue reach? otherFaces* ;

pluralValue : TIGHT_MINUS? PLURAL ;

// At the start of a scoring rule: `fives or sixes deal 1`.
wordFaces : pluralWord reach? otherFaces* ;

pluralWord : PLURAL_WORD | 'evens' | 'odds' ;

groups : 'pairs' | 'triples' ;
