// Choices, their aim, and what is asked about answers. Built by ChoiceBuilder and QueryBuilder.
parser grammar Choices;

// One option alone is a pool, of which any dice may be chosen.
choice
  : ('choose' | 'opponent' 'chooses') newName 'from' (expression 'to' expression | expressions)
  ;

aboutChoices
  : 'aim' 'for' ('highest' | 'lowest') plainQuery                  # aim
  | 'show' 'best' 'choices' ('as' STRING)?                         # bestChoices
  ;

// A test that is not in brackets is parsed only to be refused: its comparison has two readings.
search
  : ('least' | 'greatest') name 'where' (plainQuery | expression)
  | name 'with' ('highest' | 'lowest') (plainQuery | expression)
  ;

// Tried only in a statement that holds an answer.
calculation : expression ;

// A name that the file sets hides the question's first word here: `(mean - 1)`.
answer : '(' plainQuery ')' ;
