package rollbook.browser.jdk;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** What the browser does better. TeaVM does not allow such methods in a twin. */
public final class JavaScript {
  private JavaScript() {}

  @JSBody(params = "x", script = "return Math.log1p(x);")
  static native double log1p(double x);

  @JSBody(params = "x", script = "return Math.expm1(x);")
  static native double expm1(double x);

  @JSBody(
      params = {"x", "y"},
      script = "return Math.hypot(x, y);")
  static native double hypot(double x, double y);

  @JSBody(params = "text", script = "return Number(text);")
  static native double number(String text);

  @JSBody(
      params = {"value", "plain"},
      script = "return plain ? String(value) : value.toExponential();")
  static native String shortest(double value, boolean plain);

  @JSBody(
      params = {"text", "upper"},
      script = "return upper ? text.toUpperCase() : text.toLowerCase();")
  static native String cased(String text, boolean upper);

  @JSBody(
      params = {"text", "form"},
      script = "return text.normalize(form);")
  public static native String normalized(String text, String form);

  /** Null for an encoding that the browser does not know. */
  @JSBody(
      params = {"bytes", "encoding"},
      script = "try { return new TextDecoder(encoding).decode(bytes); } catch (e) { return null; }")
  static native @Nullable String decoded(byte[] bytes, String encoding);

  @JSBody(params = "text", script = "return text;")
  public static native JSObject string(String text);

  @JSBody(
      params = {"source", "flags"},
      script = "return new RegExp(source, flags);")
  public static native JSObject regex(String source, String flags);

  /** The start and end of the next match and of its groups g1, g2 and so on; null if none. */
  @JSBody(
      params = {"regex", "text", "start", "groups"},
      script =
          """
          regex.lastIndex = start;
          var found = regex.exec(text);
          if (!found) return null;
          var places = new Int32Array(2 * groups + 2);
          places.set(found.indices[0]);
          for (var at = 1; at <= groups; at++) {
            places.set(found.indices.groups['g' + at] || [-1, -1], 2 * at);
          }
          return places;
          """)
  public static native int @Nullable [] search(
      JSObject regex, JSObject text, int start, int groups);
}
