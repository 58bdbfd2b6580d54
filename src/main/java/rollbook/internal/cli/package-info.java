/** The command line: arguments, files and the terminal. */
package rollbook.internal.cli;
