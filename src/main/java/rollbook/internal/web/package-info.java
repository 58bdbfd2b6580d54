/** The playground: a web server, and the page that it serves. */
package rollbook.internal.web;
