package rollbook.internal.spreadsheet;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text without the differences that letter case, keyboards and word processors make. */
public final class TypedText {
  /** Unicode's White_Space. */
  private static final Pattern SPACES =
      Pattern.compile("[\\s\u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+");

  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
  private static final Pattern NOT_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  private TypedText() {}

  /** With single spaces, and none at the ends. */
  public static String spaced(String text) {
    return SPACES.matcher(text).replaceAll(" ").strip();
  }

  /** Case-folded and normalised. Sheets are drawn from this, so it never changes. */
  public static String folded(String text) {
    String visible = INVISIBLE.matcher(text).replaceAll("").replace('’', '\'').replace('‘', '\'');
    String lower =
        Normalizer.normalize(visible, Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT)
            .toUpperCase(Locale.ROOT)
            .toLowerCase(Locale.ROOT)
            .replace("i\u0307", "i");
    return spaced(Normalizer.normalize(lower, Normalizer.Form.NFKC));
  }

  /** The first line, cut to so many characters. */
  public static String shortened(String text, int most) {
    String line = text.split("\n", -1)[0].strip();
    return line.codePointCount(0, line.length()) > most
        ? line.substring(0, line.offsetByCodePoints(0, most)) + "…"
        : line;
  }

  /** Only the words, folded: "First_Name:" is "first name". */
  public static String words(String text) {
    return NOT_WORDS
        .matcher(folded(text).replace("'", "").replace("(s)", ""))
        .replaceAll(" ")
        .strip();
  }
}
