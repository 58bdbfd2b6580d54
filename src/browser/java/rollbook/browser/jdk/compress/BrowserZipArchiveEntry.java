package rollbook.browser.jdk.compress;

/** Where a file's bytes lie in a {@link BrowserZipFile}. */
public record BrowserZipArchiveEntry(String getName, int start, int length, boolean deflated) {}
