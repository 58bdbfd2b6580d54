package rollbook.browser.jdk;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.charset.UnsupportedCharsetException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.mozilla.universalchardet.ReaderFactory;
import org.mozilla.universalchardet.UniversalDetector;

/** Single methods. Each keeps the contract of the one that it supplies. */
public final class JdkMethods {
  private static final Pattern DOUBLE =
      Pattern.compile("[-+]?(NaN|Infinity|([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?)");

  private JdkMethods() {}

  /** TeaVM's own conversions between doubles and text may be out in the last digit. */
  @Supplies(Double.class)
  public static double parseDouble(String text) {
    if (!DOUBLE.matcher(text.trim()).matches()) {
      throw new NumberFormatException(text);
    }
    return JavaScript.number(text);
  }

  @Supplies(Double.class)
  public static String toString(double value) {
    if (value == 0) {
      return 1 / value < 0 ? "-0.0" : "0.0";
    }
    boolean plain = !Double.isFinite(value) || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7);
    String text = JavaScript.shortest(value, plain).replace("e+", "E").replace('e', 'E');
    if (text.contains(".") || !Double.isFinite(value)) {
      return text;
    }
    return plain ? text + ".0" : text.replace("E", ".0E");
  }

  /** Jackson's faster way needs a deprecated constructor of String. */
  @Supplies(NumberOutput.class)
  public static String toString(double value, boolean fast) {
    return Double.toString(value);
  }

  @Supplies(NumberOutput.class)
  public static String toString(float value, boolean fast) {
    return Float.toString(value);
  }

  @Supplies(value = StringBuilder.class, instance = true)
  public static StringBuilder append(StringBuilder text, double value) {
    return text.append(Double.toString(value));
  }

  @Supplies(value = BigInteger.class, instance = true)
  public static double doubleValue(BigInteger value) {
    int shift = Math.max(0, value.abs().bitLength() - 62);
    // A bit that is shifted out sets the last one, so that a value just past a tie is no tie.
    long top =
        value.abs().shiftRight(shift).longValue() | (value.getLowestSetBit() < shift ? 1 : 0);
    return value.signum() * Math.scalb((double) top, shift);
  }

  @Supplies(value = BigDecimal.class, instance = true)
  public static double doubleValue(BigDecimal value) {
    return JavaScript.number(value.toString());
  }

  /** TeaVM's own goes a character at a time, so a pupil called Weiß would get another sheet. */
  @Supplies(value = String.class, instance = true)
  public static String toUpperCase(String text, Locale root) {
    return isAscii(text) ? text.toUpperCase() : JavaScript.cased(text, true);
  }

  @Supplies(value = String.class, instance = true)
  public static String toLowerCase(String text, Locale root) {
    return isAscii(text) ? text.toLowerCase() : JavaScript.cased(text, false);
  }

  private static boolean isAscii(String text) {
    return text.chars().allMatch(unit -> unit < 0x80);
  }

  @Supplies(Charset.class)
  public static Charset forName(String name) {
    return Stream.of(StandardCharsets.UTF_8, StandardCharsets.US_ASCII, StandardCharsets.ISO_8859_1)
        .filter(known -> known.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseGet(() -> new NamedCharset(name));
  }

  @Supplies(ReaderFactory.class)
  public static BufferedReader createBufferedReader(byte[] bytes, Charset otherwise) {
    UniversalDetector detector = new UniversalDetector();
    detector.handleData(bytes);
    detector.dataEnd();
    String encoding = Objects.requireNonNullElse(detector.getDetectedCharset(), otherwise.name());
    String text = JavaScript.decoded(bytes, encoding);
    if (text == null) {
      throw new UnsupportedCharsetException(encoding);
    }
    return new BufferedReader(new StringReader(text));
  }

  @Supplies(value = BufferedReader.class, instance = true)
  public static long transferTo(BufferedReader in, Writer out) throws IOException {
    long count = 0;
    for (int next = in.read(); next >= 0; next = in.read(), count++) {
      out.write(next);
    }
    return count;
  }

  @Supplies(Character.class)
  public static String toString(int codePoint) {
    return new String(Character.toChars(codePoint));
  }

  @Supplies(Integer.class)
  public static int parseUnsignedInt(String text) {
    long value = Long.parseLong(text);
    if (value >>> 32 != 0) {
      throw new NumberFormatException(text);
    }
    return (int) value;
  }

  @Supplies(Arrays.class)
  public static int compare(long[] a, long[] b) {
    for (int at = 0; at < Math.min(a.length, b.length); at++) {
      if (a[at] != b[at]) {
        return Long.compare(a[at], b[at]);
      }
    }
    return a.length - b.length;
  }

  @Supplies(Stream.class)
  public static <T> Stream<T> ofNullable(T value) {
    return value == null ? Stream.empty() : Stream.of(value);
  }

  /** TeaVM's own forget what they have seen at each part of a flatMap or a concat. */
  @Supplies(value = Stream.class, instance = true)
  public static <T> Stream<T> distinct(Stream<T> stream) {
    return stream.filter(new HashSet<>()::add);
  }

  @Supplies(value = IntStream.class, instance = true)
  public static IntStream distinct(IntStream stream) {
    return stream.filter(new HashSet<>()::add);
  }

  @Supplies(value = LongStream.class, instance = true)
  public static LongStream distinct(LongStream stream) {
    return stream.filter(new HashSet<>()::add);
  }

  @Supplies(value = DoubleStream.class, instance = true)
  public static DoubleStream distinct(DoubleStream stream) {
    return stream.filter(new HashSet<>()::add);
  }

  /** TeaVM has this and the next six, but wrong: its scalb of 0, for one, is not 0. */
  @Supplies(Math.class)
  public static double scalb(double value, int power) {
    int left = Math.max(-2200, Math.min(2200, power));
    // The odd part goes first, so that a result below the normal range is rounded only once.
    double scaled = value * powerOfTwo(left % 512);
    for (int steps = Math.abs(left / 512); steps > 0; steps--) {
      scaled *= powerOfTwo(left < 0 ? -512 : 512);
    }
    return scaled;
  }

  @Supplies(Math.class)
  public static double ulp(double value) {
    int exponent = Math.max(Double.MIN_EXPONENT, Math.getExponent(value));
    return Double.isFinite(value) ? scalb(1, exponent - 52) : Math.abs(value);
  }

  @Supplies(Math.class)
  public static double rint(double value) {
    double size = Math.abs(value);
    return size < 0x1p52 ? Math.copySign((size + 0x1p52) - 0x1p52, value) : value;
  }

  @Supplies(Math.class)
  public static long round(double value) {
    double floor = Math.floor(value);
    return (long) (value - floor >= 0.5 ? floor + 1 : floor);
  }

  @Supplies(Math.class)
  public static double log1p(double value) {
    return JavaScript.log1p(value);
  }

  @Supplies(Math.class)
  public static double expm1(double value) {
    return JavaScript.expm1(value);
  }

  @Supplies(Math.class)
  public static double hypot(double x, double y) {
    return JavaScript.hypot(x, y);
  }

  private static double powerOfTwo(int power) {
    return Double.longBitsToDouble((power + 1023L) << 52);
  }

  @Supplies(Math.class)
  public static long multiplyHigh(long a, long b) {
    long aLow = a & 0xFFFFFFFFL;
    long bLow = b & 0xFFFFFFFFL;
    long upper = (a >> 32) * bLow + (aLow * bLow >>> 32);
    long middle = aLow * (b >> 32) + (upper & 0xFFFFFFFFL);
    return (a >> 32) * (b >> 32) + (upper >> 32) + (middle >> 32);
  }

  @Supplies(Arrays.class)
  public static <T extends Comparable<? super T>> int compare(T[] a, T[] b) {
    for (int at = 0; at < Math.min(a.length, b.length); at++) {
      int order = a[at].compareTo(b[at]);
      if (order != 0) {
        return order;
      }
    }
    return a.length - b.length;
  }

  @Supplies(value = String.class, instance = true)
  public static Stream<String> lines(String text) {
    return new BufferedReader(new StringReader(text)).lines();
  }

  @Supplies(value = ZipEntry.class, instance = true)
  public static void setTimeLocal(ZipEntry entry, LocalDateTime time) {
    entry.setTime(
        new GregorianCalendar(
                time.getYear(),
                time.getMonthValue() - 1,
                time.getDayOfMonth(),
                time.getHour(),
                time.getMinute(),
                time.getSecond())
            .getTimeInMillis());
  }
}
