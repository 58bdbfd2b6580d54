/** Runs in the build, and makes rollbook.html. */
package rollbook.browser.build;
