/** Fixes as edits: habits, blocks as programmers lay them out, and slips of spelling. */
package rollbook.internal.parse.fix;
