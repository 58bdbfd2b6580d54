// Sentences that say what a bag holds or what a die, coin or spinner shows. Built by ThingBuilder.
parser grammar ProseThings;

description
  : (who ('has' | 'have' | 'uses' | 'makes') | 'there' be | 'here' be | 'another' | 'first' | 'other' | article? 'second' | 'my' | 'our')? device ','? features
                                                                                                                                            # deviceIs
  | sectionNoun ('of' | 'on') device features                                     # facesAre
  | ('it' | 'they' | 'each'? sectionNoun | 'its' sectionNoun) features            # itIs
  | ('each'? ('letter' | 'letters') ('of' | 'in' | 'from')) spelling writtenOn? placed?  # letters
  | (who ('has' | 'have' | 'uses') | 'here' be | 'there' be) device                                # deviceOnly
  | article? ('family' | 'couple') (hasVerb | 'plans' 'to' 'have') NUMBER 'children'  # family
  | sector (comma sector)* (comma rest)?                                          # sectors
  | (container 'of' NUMBER (label | itemNoun)+ | article? NUMBER '-'? 'card' 'deck') hasVerb portion (comma? portion)*  # bagOfSome
  | signed (comma? signed)+                                                       # bareList
  | ('each' 'of')? listNoun 'from'? faceList writtenOn placed?                    # numbersWritten
  | container hasVerb 'only'? labels (comma labels)+ 'only'?                      # bagKinds
  | (article? pack | 'there' be article pack)                                     # packIs
  | container (hasVerb | 'of' | ':' | '=' | be 'filled' 'with') 'only'? contents ('in' 'it')?  # bagHas
  | (('in' container ','?)? ('there' | 'here') be) contents inside?               # thereAre
  | 'in' container 'of' contents                                                  # inBagOf
  | who ('has' | 'have') contents inside?                                         # someoneHas
  | shares                                                                        # someAre
  | contents placed                                                               # contentsPlaced
  | (portion (comma? portion)+ | numberedItems)                                   # bareContents
  ;

container : article? ('first' | 'second' | WORD)? containerNoun tag? ;

containerNoun
  : 'bag' | 'bags' | 'box' | 'boxes' | 'jar' | 'urn' | 'hat' | 'tin' | 'bowl' | 'basket' | 'drawer'
  | 'pocket' | 'packet' | 'pack' | 'deck' | 'pencil'? 'case' | 'sack' | 'tub' | 'pot' | 'bucket'
  | 'container' | 'class' | 'group' | 'club' | 'team' | 'set' | 'shelf' | 'cooler' | 'batch' | 'purse'
  ;

tag : LETTER | NUMBER ;

sector : label sectionNoun? (be | 'has' (article 'angle' 'of')?) NUMBER ('\u00B0' | 'degrees') ;

inside : ('in' | 'on' | 'inside') whose? container ;

placed : 'and'? be? ('put' | 'placed' | 'shuffled' | 'mixed') (('in' | 'into') container)? ;

writtenOn : be 'each'? ('written' | 'printed') 'on' article? 'separate'? noun ;

spelling : 'word' . | WORD | STRING ;

pack : (fair | 'full' | 'shuffled' | ',')* (NUMBER '-'? 'card')? ('pack' | 'deck') ('of' NUMBER? 'playing'? 'cards')? ;

contents
  : ('letter' | 'letters') ('of' | 'in' | 'from') spelling                        # spelledContents
  | numberedItems                                                                 # numberedContents
  | NUMBER (label | itemNoun)+ (',' | ':' | '-')? ('of' 'which')? shares                        # sharedContents
  | labels (comma labels)+ 'in' 'ratio' 'of'? NUMBER (':' NUMBER)+                # ratioContents
  | portion (comma? portion)*                                                     # portionContents
  ;

// `3 red counters`, `two 20p coins`, `2 red sides`.
portion : (NUMBER | NAME) 'equal'? (MONEY | PLURAL | label | itemNoun) (label | sectionNoun | itemNoun)* ones=PLURAL?? ;

itemNoun : 'card' | 'cards' | 'coin' | 'coins' | 'dice' ;

numberedItems : NUMBER? (label | itemNoun)* ','? be? 'each'? marked faceList ('on' 'them')? ;

// `5 are milk, 4 are dark and the rest are white`.
shares : someOf (comma? someOf)* (comma? rest)? | rest ;

someOf : NUMBER ('of' ('these' | 'them' | 'which') | 'of'? 'these'? (label | sectionNoun | itemNoun))? be ('coloured' | 'colored')? labels ;

labels : label+ ;

rest : ('rest' | 'others' | 'remainder' | 'remaining' | 'other') ('of'? (label | sectionNoun | itemNoun))? be labels ;

marked
  : ('numbered' | 'labelled' | 'labeled' | 'marked' | 'coloured' | 'colored' | 'lettered') 'with'? listNoun? 'from'? ':'?
  | listNoun 'from'?
  ;

listNoun : 'whole'? 'numbers' | 'integers' | 'letters' | 'colours' | 'colors' | 'digits' | 'values' ;

faceList : low=signed ('to' | 'through' | '-') high=signed 'inclusive'? | item ((comma | ','? 'or')? item)+ ;

item : signed | label ;

signed : ('-' | '+')? NUMBER ;

// `a fair six-sided dice`, `spinner A`, `3 attack dice`, `the red die`.
device : count? (fair | 'biased' | 'weighted' | 'unfair' | 'loaded' | 'custom' | sided | ',')* WORD? deviceNoun (LETTER | NUMBER)?? ;

sided : NUMBER '-'? ('sided' | 'faced' | 'section' | 'sector') ;

features : ('which' | 'that')? feature ((',' | 'and' | 'which' | 'that')? feature)* | '(' features ')' ;

feature
  : be? ('biased' | 'weighted' | 'loaded') (('so' | 'such') 'that')? 'it'?                         # isBiased
  | (be? ('divided' | 'split') 'into' | hasVerb) NUMBER evenly? sectionNoun ('of' 'equal' ('size' | 'area'))? (':' | '-')?  # hasSections
  | 'each'? (be 'each'? | hasVerb (evenly? sectionNoun be?)? | 'shows' | 'showing' | whose sectionNoun be?)? marked faceList ('on' ('it' | 'its' sectionNoun))?  # hasFaces
  | (hasVerb evenly? sectionNoun 'of'? ':'? | ':') faceList                       # hasListedFaces
  | (hasVerb | ':')? portion (comma? portion)*                                    # hasPortions
  | ('of' 'which')? shares                                                        # hasShares
  | be share label (comma share label)+                                           # hasFractions
  | (be 'equally' 'likely' 'to' | 'can') lands faceList                           # mayLandOn
  | lands? weighted (comma lands? weighted)*                                      # landsWith
  | statedChance                                                                  # hasStatedChance
  | ('has' | 'with') article? (chanceNoun 'of' share | share chanceNoun) 'of' lands? item    # hasChance
  | faceList                                                                      # hasBareFaces
  ;

evenly : 'equal' ('-'? ('sized' | 'size'))? | 'equally' '-'? ('sized' | 'likely') | 'congruent' ;

lands : ('lands' | 'land' | 'landing') 'on'? | ('comes' | 'come' | 'coming') 'up' | 'shows' | 'showing' | 'gives' | getVerb ;

weighted : article? item ('with' article? chanceNoun 'of'? share | share 'of' 'time') ;

// Of a face of the latest die, coin or spinner; with none, of an event.
statedChance
  : 'p' '(' article?? item ')' ('=' | 'is') share
  | chanceNoun ('of' | 'that')? (('it' | device) 'will'?)? lands? article? item ('on' (device | 'each' turnNoun))? ('=' | 'is') share
  ;
