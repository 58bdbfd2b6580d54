package rollbook.browser.jdk.text;

import rollbook.browser.jdk.JavaScript;

/** The twin of {@link java.text.Normalizer}, which asks the browser. */
public final class BrowserNormalizer {
  /** JavaScript has the same names for them. */
  public enum Form {
    NFD,
    NFC,
    NFKD,
    NFKC
  }

  private BrowserNormalizer() {}

  public static String normalize(CharSequence text, Form form) {
    return JavaScript.normalized(text.toString(), form.name());
  }
}
