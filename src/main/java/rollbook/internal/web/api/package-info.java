/** What the page asks, and its answers. The same code runs in the server and in the browser. */
package rollbook.internal.web.api;
