/** The kernel in a web worker. docs/internals/browser.md says how it is built. */
package rollbook.browser;
