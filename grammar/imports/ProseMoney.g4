// A stake and its prizes. Built by MoneyBuilder.
parser grammar ProseMoney;

money
  : ('it' | ('each' | article)? (WORD | 'carnival' | 'dice' | 'card')? ('game' | 'go' | 'turn' | 'play' | 'ticket' | turnNoun)) 'costs' cash eachGo? ('to' action)?  # costs
  | who? ('pay' | 'pays' | 'stake' | 'stakes' | 'bet' | 'bets') cash eachGo? ('to' action)?   # stakes
  | (('stake' | 'cost' | 'entry' 'fee') ('is' | ':' | '=') cash eachGo?)                      # stakeIs
  | ('otherwise' | 'else') ','? (who? (award | ('lose' | 'loses') (whose ('stake' | 'money'))?))  # otherwisePrize
  | ('anything' 'else' | 'any' 'other' valueNoun) award                                       # elsePrize
  | ('otherwise' ','? | 'any' 'other')? 'if'? (condition ',' 'then'? who | condition ','? 'then'? who?) award               # prizeAfter
  | who? award ('if' | 'for' | 'on' | 'when') condition                                       # prizeBefore
  ;

eachGo : 'to' 'play' (article? (WORD | 'carnival' | 'dice' | 'card')? 'game')? | (article | 'per' | 'each') ('go' | 'game' | 'turn' | 'play' | turnNoun) ;

award
  : ('win' | 'wins' | 'pays' 'out'? | 'get' | 'gets' | 'receive' | 'receives' | be 'paid') (article 'prize' 'of')? (cash | 'nothing')
  | ('lose' | 'loses') cash
  ;

cash : MONEY | NUMBER ('pounds' | 'pound' | 'dollars' | 'dollar' | 'euros' | 'euro' | 'pence' | 'cents')? ;
