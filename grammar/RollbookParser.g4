// The rule language, one statement at a time, so that a mistake in one never hides a mistake in
// the next. The class BlockBuilder nests them. Each topic has a file in imports/.
//
// Where text fits several alternatives, the first with which the whole statement can be read is
// taken. A few forms are parsed only to be refused with good advice: chains of comparisons, of
// powers and of trailing ifs, and any condition as the trigger of a scoring rule.
parser grammar RollbookParser;

options { tokenVocab = RollbookLexer; }

import Statements, Rolling, Scoring, Declarations, Questions, Choices, Expressions, Readings, Counts, Faces, Names;

line : (question | declaration | blockLine | 'otherwise' statement? | statement) EOF ;

// What `rollbook odds` takes.
loneExpression : expression EOF ;

// What stands in the braces of `say`.
loneQuery : query EOF ;
