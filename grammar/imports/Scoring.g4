// Scoring rules. Built by ScoringBuilder.
parser grammar Scoring;

// A last word that the amount could also take is the tally: `each 6 deals 2 wounds`.
scoring : trigger (verb amount=expression | 'cancel' | 'cancels') tally=newName? ;

trigger
  : 'each' match inPool?                                           # eachTrigger
  | (wordFaces | groups) inPool?                                   # pluralTrigger
  | disjunction                                                    # conditionTrigger
  ;

verb : 'deal' | 'deals' | 'score' | 'scores' | 'pay' | 'pays' | 'cost' | 'costs' ;
