/** Text to tokens: the generated lexer, and the filter for what depends on spacing. */
package rollbook.internal.parse.token;
