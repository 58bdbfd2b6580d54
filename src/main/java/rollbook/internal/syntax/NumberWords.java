package rollbook.internal.syntax;

import java.math.BigDecimal;
import java.util.List;

/** The numbers that have words. */
public final class NumberWords {
  private static final List<String> WORDS =
      List.of(
          "zero",
          "one",
          "two",
          "three",
          "four",
          "five",
          "six",
          "seven",
          "eight",
          "nine",
          "ten",
          "eleven",
          "twelve",
          "thirteen",
          "fourteen",
          "fifteen",
          "sixteen",
          "seventeen",
          "eighteen",
          "nineteen",
          "twenty");

  private NumberWords() {}

  /** The number that a word in lower case stands for, or -1. */
  public static int value(String word) {
    return WORDS.indexOf(word);
  }

  /** The face that a plural such as "sixes" stands for, or -1. */
  public static int pluralValue(String word) {
    return switch (word) {
      case "sixes" -> 6;
      case "twenties" -> 20;
      case "zeroes" -> 0;
      default -> word.endsWith("s") ? value(word.substring(0, word.length() - 1)) : -1;
    };
  }

  /** A count as prose writes it: in a word if it has one. */
  public static String count(BigDecimal number) {
    String digits = number.stripTrailingZeros().toPlainString();
    for (int value = 0; value < WORDS.size(); value++) {
      if (digits.equals(Integer.toString(value))) {
        return WORDS.get(value);
      }
    }
    return digits;
  }

  /** "1st", "2nd", "11th". */
  public static String ordinal(long place) {
    long last = place % 100 / 10 == 1 ? 0 : place % 10;
    return place + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
  }

  /** "highest", "2nd highest", "11th lowest". */
  public static String rank(int place, boolean highest) {
    return (place == 1 ? "" : ordinal(place) + " ") + (highest ? "highest" : "lowest");
  }
}
