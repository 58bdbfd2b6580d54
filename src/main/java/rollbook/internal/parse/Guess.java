package rollbook.internal.parse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.syntax.NumberWords;

/**
 * A way in which people guess the language: a row of {@code guesses.txt}.
 *
 * <p>There {@code <NAME> = regex} names a part of a pattern, {@code [message]} explains the rows
 * below it, and a row is {@code regex => replacement | label}. A row that starts at its arrow is
 * another reading of the one above. A replacement or label quotes a group as {@code $1}, or in
 * digits as {@code #1}; {@code #1+} is one more and {@code #1-} one less.
 */
record Guess(Pattern pattern, String message, List<Reading> readings) {
  private static final Pattern PART = Pattern.compile("(<[A-Z]+>) = (.+)");
  private static final Pattern ROW = Pattern.compile("(.*?) +=>(?: (.*?))?(?: \\| (.+))?");
  private static final Pattern GROUP = Pattern.compile("\\$(\\d)|#(\\d)([-+]?)");
  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS;

  static final List<Guess> ALL = read();

  /**
   * One thing that may have been meant.
   *
   * @param label when it is the right one; empty if it always is
   */
  record Reading(String wording, String label) {}

  /** The statement reworded in each reading; none if the pattern is not in it. */
  List<Reading> reword(String statement) {
    Matcher found = pattern.matcher(statement);
    if (!found.find()) {
      return List.of();
    }
    MatchResult first = found.toMatchResult();
    List<Reading> reworded = new ArrayList<>();
    for (Reading reading : readings) {
      String text =
          found.replaceAll(
              match -> Matcher.quoteReplacement(" " + fill(reading.wording(), match) + " "));
      String tidy = text.replaceAll(" +", " ").replaceAll("(?<=[(\\[]) | (?=[,;:)\\]])", "");
      reworded.add(new Reading(tidy.strip(), fill(reading.label(), first)));
    }
    return reworded;
  }

  private static String fill(String template, MatchResult match) {
    return GROUP
        .matcher(template)
        .replaceAll(
            mark ->
                Matcher.quoteReplacement(
                    mark.group(1) != null
                        ? group(match, mark.group(1))
                        : digits(group(match, mark.group(2)), mark.group(3))));
  }

  private static String group(MatchResult match, String number) {
    return Objects.requireNonNullElse(match.group(Integer.parseInt(number)), "");
  }

  private static String digits(String number, String step) {
    if (!step.isEmpty()) {
      return Integer.toString(Integer.parseInt(number) + (step.equals("+") ? 1 : -1));
    }
    int value = NumberWords.value(number.toLowerCase(Locale.ROOT));
    return value < 0 ? number : Integer.toString(value);
  }

  private static List<Guess> read() {
    Map<String, String> parts = new LinkedHashMap<>();
    List<Guess> guesses = new ArrayList<>();
    String message = "";
    for (String line : table().lines().toList()) {
      Matcher part = PART.matcher(line);
      Matcher row = ROW.matcher(line);
      if (part.matches()) {
        parts.put(part.group(1), expand(part.group(2), parts));
      } else if (row.matches()) {
        if (!row.group(1).isEmpty()) {
          Pattern pattern = Pattern.compile(expand(row.group(1), parts), FLAGS);
          guesses.add(new Guess(pattern, message, new ArrayList<>()));
        }
        guesses
            .get(guesses.size() - 1)
            .readings()
            .add(new Reading(group(row, "2"), group(row, "3")));
      } else if (line.startsWith("[")) {
        message = line.substring(1, line.length() - 1);
      }
    }
    return List.copyOf(guesses);
  }

  private static String expand(String regex, Map<String, String> parts) {
    String whole = regex;
    for (Map.Entry<String, String> part : parts.entrySet()) {
      whole = whole.replace(part.getKey(), part.getValue());
    }
    return whole;
  }

  private static String table() {
    try (InputStream in = Objects.requireNonNull(Guess.class.getResourceAsStream("guesses.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
