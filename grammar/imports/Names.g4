// Names. Every word that is not reserved can be one.
parser grammar Names;

name : WORD | softKeyword ;

// A name where it is set or declared. The class FileNames finds a file's names by this rule.
newName : name | CALL ;

softKeyword : hideableWord | firmWord ;

// In a file that sets one of these as a name, it is a WORD wherever the statement can be read so.
// Every new keyword goes here, so that a file which already uses it as a name keeps its meaning.
hideableWord
  : 'against' | 'aim' | 'best' | 'choices' | 'choose' | 'chooses' | 'greatest' | 'losses'
  | 'opponent' | 'product' | 'range' | 'rolls' | 'singles' | 'sizes' | 'th' | 'ties' | 'where' | 'wins'
  | 'diagram' | 'sample' | 'space' | 'tree' | 'working'
  ;

// No name hides a phrase of these: `count = count of 6s`. This list never grows.
firmWord
  : 'a' | 'add' | 'advantage' | 'an' | 'asks' | 'at' | 'average' | 'be' | 'between' | 'but'
  | 'cancel' | 'cancels' | 'chance' | 'common' | 'compare' | 'cost' | 'costs' | 'count' | 'deal'
  | 'deals' | 'deck' | 'define' | 'deviation' | 'die' | 'disadvantage' | 'distinct'
  | 'distribution' | 'down' | 'draw' | 'drop' | 'even' | 'evens' | 'exactly' | 'example'
  | 'expect' | 'explode' | 'faces' | 'fewer' | 'first' | 'flip' | 'full' | 'game' | 'give'
  | 'gives' | 'highest' | 'histogram' | 'house' | 'input' | 'into' | 'keep' | 'kind' | 'largest'
  | 'least' | 'less' | 'longest' | 'lowest' | 'mean' | 'median' | 'mode' | 'more' | 'most'
  | 'none' | 'number' | 'odd' | 'odds' | 'once' | 'pair' | 'pairs' | 'pay' | 'pays'
  | 'percentile' | 'reroll' | 'rolling' | 'same' | 'say' | 'score' | 'scores' | 'set' | 'sets'
  | 'show' | 'shuffle' | 'size' | 'standard' | 'straight' | 'subtract' | 'sum' | 'table'
  | 'than' | 'total' | 'trials' | 'triple' | 'triples' | 'up' | 'use' | 'variance' | 'ways'
  | 'weight' | PLURAL_WORD
  ;
