// Words that mean the same in a sentence.
parser grammar ProseWords;

article : 'a' | 'an' ;

be : 'is' | 'are' | 'was' | 'were' | 'will' 'be' | ('has' | 'have') 'been' ;

pronoun : 'you' | 'i' | 'we' | 'he' | 'she' ;

// Whoever rolls or draws: `you`, `Priya`, `a student`, `the teacher`.
who : pronoun | 'they' | article? WORD | NAME ;

whose : 'his' | 'her' | 'your' | 'my' | 'their' | 'our' | 'its' | OWNER ;

rollVerb
  : 'roll' | 'rolls' | 'rolled' | 'rolling' | 'throw' | 'throws' | 'threw' | 'thrown' | 'throwing'
  | 'toss' | 'tosses' | 'tossed' | 'tossing' | 'flip' | 'flips' | 'flipped' | 'flipping'
  | 'spin' | 'spins' | 'spun' | 'spinning'
  ;

takeVerb
  : 'take' | 'takes' | 'took' | 'taken' | 'taking' | 'pick' | 'picks' | 'picked' | 'picking'
  | 'draw' | 'draws' | 'drew' | 'drawn' | 'drawing' | 'deal' | 'deals' | 'dealt' | 'dealing'
  | 'choose' | 'chooses' | 'chose' | 'chosen' | 'choosing' | 'select' | 'selects' | 'selected'
  | 'selecting' | 'remove' | 'removes' | 'removed' | 'pull' | 'pulls' | 'pulled' | 'pulling'
  | 'grab' | 'grabs' | 'grabbed' | 'grabbing'
  ;

getVerb
  : 'get' | 'gets' | 'got' | 'getting' | 'obtain' | 'obtains' | 'obtained' | 'obtaining'
  | 'scores' | 'scoring' | 'scored' | 'having' | 'has' | 'eat' | 'eats' | 'ending' 'up' 'with' | rollVerb | takeVerb 'out'?
  ;

hasVerb : 'has' | 'have' | 'contains' | 'contain' | 'holds' | 'hold' | 'containing' | 'holding' | 'having' | 'with' ;

fair : 'fair' | 'standard' | 'ordinary' | 'unbiased' | 'normal' | 'regular' ;

dieNoun : 'die' | 'dice' | 'number'? ('cube' | 'cubes') ;

coinNoun : 'coin' | 'coins' | 'penny' | 'pennies' | 'nickel' | 'dime' | 'quarter' ;

spinnerNoun : 'spinner' | 'spinners' | 'wheel' | 'wheels' | 'arrow' | 'pointer' ;

deviceNoun : dieNoun | coinNoun | spinnerNoun ;

sectionNoun
  : 'section' | 'sections' | 'sector' | 'sectors' | 'segment' | 'segments' | 'side' | 'sides'
  | 'face' | 'faces' | 'part' | 'parts' | 'spaces' | 'regions' | 'slices' | 'areas'
  ;

// One use of a die or a bag: `the first roll`.
turnNoun
  : 'roll' | 'rolls' | 'throw' | 'throws' | 'toss' | 'tosses' | 'flip' | 'flips' | 'spin' | 'spins'
  | 'draw' | 'draws' | 'pick' | 'picks' | 'time' | 'times' | 'go' | 'goes' | 'tries' | 'attempts'
  ;

// What a die shows.
valueNoun
  : 'number' | 'numbers' | 'score' | 'scores' | 'result' | 'results' | 'value' | 'values'
  | 'outcome' | 'outcomes' | 'answer' | 'face' | 'faces'
  ;

// What is drawn. A WORD must be one that the file has used for the contents of a bag.
noun : 'playing'? ('card' | 'cards') | deviceNoun | turnNoun | valueNoun | 'letter' | 'letters' | 'child' | 'children' | WORD ;

// A colour, a letter or any other word on a face.
label
  : WORD | LETTER | STRING | 'square' | 'squares' | 'cube' | 'cubes' | 'win' | 'lose' | 'prize' | 'club' | 'pencil' | 'hat' | 'arrow'
  | 'vowel' | 'vowels' | 'consonant' | 'consonants'
  ;

ordinal
  : 'first' | 'second' | 'third' | 'fourth' | 'fifth' | 'sixth' | 'seventh' | 'eighth' | 'ninth'
  | 'tenth' | 'last' | 'final' | ORDINAL
  ;

// As a count, `a` means one.
count : NUMBER | NAME | article? ('pair' 'of' | 'single') | article ;

times : 'once' | 'twice' | 'thrice' | (NUMBER | NAME) 'times' ;

comma : ','? 'and' | ',' ;

// `0.25`, `25%`, `1/4`, `1 in 4`, or an input.
share : NUMBER ('%' | 'percent' | ('/' | 'in' | 'out' 'of') NUMBER)? | formula ;
