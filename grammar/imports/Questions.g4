// Questions and tests. Built by QuestionBuilder.
parser grammar Questions;

question
  : 'show' 'sample' 'space' (('of' | 'for') cell=expression)? ('where' marked=expression)? ('as' STRING)?  # showSampleSpace
  | 'show' 'a'? 'tree' 'diagram'? (('of' | 'for') expression)? ('as' STRING)?         # showTree
  | 'show' 'working' ('for' | 'of') query ('as' STRING)?                              # showWorking
  | aboutChoices                                                                      # choiceQuestion
  | 'show' query ('as' STRING)?                                                       # show
  | 'compare' expression 'versus' expression ('within' expression)? ('as' STRING)?    # compare
  // In the text, braces hold a name or a query, perhaps with `as` and a pattern.
  | 'say' STRING                                                                      # say
  | 'expect' query 'to' 'be' expression ('within' expression)?                        # expect
  | 'example' (setting (',' setting)* ','?)? 'rolling' rolled (',' rolled)* 'gives' expression  # example
  ;

query : plainQuery | search | calculation ;

plainQuery : asked expressions ('given' expression)? ;

asked
  : 'chance' 'of'?                                                 # askChance
  | 'times' 'of'?                                                  # askTimes
  | ('mean' | 'average') 'of'?                                     # askMean
  | 'variance' 'of'?                                               # askVariance
  | 'standard' 'deviation' 'of'?                                   # askDeviation
  | 'median' 'of'?                                                 # askMedian
  | 'percentile' (percentage | count) 'of'                         # askPercentile
  | 'mode' 'of'?                                                   # askMode
  | ('distribution' | 'histogram' | 'table') 'of'? 'faces' ('of' | 'in')  # askHands
  | ('distribution' | 'histogram' | 'table') 'of'?                 # askDistribution
  | 'first' count 'of'                                             # askFirst
  | 'ways' 'to' 'of'?                                              # askWays
  ;

setting : name '=' sum ;

rolled : (whole | STRING) ('+' STRING)* | name ;
