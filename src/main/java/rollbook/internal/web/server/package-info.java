/** The server behind {@code rollbook serve}. */
package rollbook.internal.web.server;
