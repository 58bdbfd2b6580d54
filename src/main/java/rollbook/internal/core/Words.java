package rollbook.internal.core;

import java.util.List;

/**
 * The words of a program. A word, or a face with several words or none, is held as a code below
 * every number that can be a face. The code 0 is the empty word, with which a name starts.
 *
 * @param texts by code, from the lowest; the words of one face are joined by " + "
 */
public record Words(List<String> texts) {
  /** The least face that is a number. */
  public static final long LEAST_NUMBER = Long.MIN_VALUE + (1L << 32);

  public static boolean isWord(long face) {
    return face < LEAST_NUMBER;
  }

  public static long code(int index) {
    return Long.MIN_VALUE + 1 + index;
  }

  public String text(long code) {
    return code == 0 ? "" : texts.get((int) (code - code(0)));
  }
}
