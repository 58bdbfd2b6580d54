/**
 * Type inference and type checking, for one set of inputs. The result is the syntax tree with
 * annotations: each expression's type, and the plainer form that it stands for.
 */
package rollbook.internal.check.types;
