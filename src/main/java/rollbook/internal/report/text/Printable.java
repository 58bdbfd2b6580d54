package rollbook.internal.report.text;

import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Users' text on a terminal, where it must neither give orders nor upset a column. */
public final class Printable {
  private static final int CONTROL_PICTURES = 0x2400;

  private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\x{FFFE}\\x{FFFF}]");

  private Printable() {}

  /** One line, with a visible stand-in for each control character and change of direction. */
  public static String of(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\t') {
        safe.append("    ");
      } else if (c < ' ') {
        safe.append((char) (CONTROL_PICTURES + c));
      } else if (Character.isISOControl(c)
          || (c >= 0x2028 && c <= 0x202e)
          || (c >= 0x2066 && c <= 0x2069)) {
        safe.append('\uFFFD');
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** Likewise, with only characters that XML allows. */
  public static String inXml(String text) {
    return NOT_XML.matcher(of(text)).replaceAll("\uFFFD");
  }

  /** The columns that a printable text takes. */
  public static int width(String text) {
    int width = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int c = text.codePointAt(at);
      width += c < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(c));
    }
    return width;
  }
}
