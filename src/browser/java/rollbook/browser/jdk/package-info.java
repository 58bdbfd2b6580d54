/** As much as the kernel needs of what TeaVM's class library lacks or gets wrong. */
package rollbook.browser.jdk;
