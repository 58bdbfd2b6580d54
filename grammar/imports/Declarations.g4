// What stands outside the trial. Built by DeclarationBuilder.
parser grammar Declarations;

declaration
  : 'game' STRING                                                              # title
  | 'input' newName '=' sum ('from' sum 'to' sum)? ('asks' STRING)?            # input
  | 'trials' NUMERAL (',' NUMERAL)*                                            # trials
  | 'use' STRING                                                               # use
  | ('die' | 'deck') newName '=' side (',' side)*                              # ownDie
  // With no `=`, it opens a block.
  | 'define' newName ('(' (newName (',' newName)*)? ')')? ('=' expression)?    # define
  | 'table' newName '(' newName ')' '=' row (',' row)* (','? 'otherwise' expression)?  # table
  ;

whole : MINUS? NUMERAL ;

side : first=expression ('to' last=expression)? ('weight' weight=expression)? ;

row : faces ARROW expression ;
