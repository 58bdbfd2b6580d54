/** Parse trees to the syntax tree, with a builder for each file of the grammar. */
package rollbook.internal.parse.tree;
