// Phrases that read a pool: the latest roll, unless one follows `in` or `of`. Built by
// ReadingBuilder.
//
// A phrase of one word (`sum`, `highest`, `sixes`) is parsed as a name, and the checker reads it
// as the phrase where the file sets no such name.
parser grammar Readings;

reading
  : ('count' | 'number') 'of' match inPool?                        # countOf
  | pluralMatch inPool?                                            # countOfPlural
  | (pluralWord | groups) inPool                                   # countOfWord
  | ('sum' | 'total') 'of' (faceList inPool | literalFaces)        # sumOfFaces
  | ('sum' | 'total') ofPool                                       # sumOfPool
  | 'size' ofPool                                                  # size
  | 'range' ofPool                                                 # rangeOf
  | 'product' ofPool                                               # productOf
  | 'largest' 'set' ofPool?                                        # largestSet
  | 'longest' 'straight' ofPool?                                   # longestStraight
  | 'most' 'common' ofPool?                                        # mostCommon
  | 'distinct' 'faces' ofPool?                                     # distinctFaces
  | 'set' 'sizes' ofPool?                                          # setSizes
  | ('wins' | 'ties' | 'losses') 'of' phrase 'against' phrase      # pairedOff
  | article? 'full' 'house' ofPool?                                # fullHouse
  | article? 'straight' 'of' count ofPool?                         # straight
  | (ORDINAL extreme ofPool? | extreme ofPool)                     # ranked
  | extreme (NUMERAL ofPool? | count ofPool)                       # best
  ;

extreme : 'highest' | 'lowest' ;

article : 'a' | 'an' ;

inPool : 'in' phrase ;

ofPool : ('in' | 'of') phrase ;
