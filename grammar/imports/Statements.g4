// The steps of a trial, and the lines that open and close blocks. Built by StatementBuilder and
// BlockBuilder.
parser grammar Statements;

blockLine
  : 'repeat' (expression 'times')?                                 # repeatLine
  | ('repeat' ('until' | 'while') | 'while') expression            # testedLoopLine
  | 'for' newName 'from' expression 'to' expression                # forLine
  | 'for' 'each'? newName 'in' expression                          # forEachLine
  | 'until' expression                                             # untilLine
  | 'end'                                                          # endLine
  ;

// An `if` with no statement opens a block.
statement
  : 'if' expression ('then' (yes=statement ('otherwise' no=statement)?)?)?
  | action ('if' expression)*
  ;

action
  : newName '=' expression                                         # assignment
  | choice                                                         # choiceAction
  | rolling                                                        # rollingAction
  | ('add' expression 'to' | 'subtract' expression 'from') newName # add
  | ('win' | 'lose' | 'tie' | 'outcome' STRING)                    # finish
  | 'break'                                                        # break
  | 'stop'                                                         # stop
  | 'give' expression                                              # give
  | scoring                                                        # scoringAction
  ;
