package rollbook.internal.parse.fix;

import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.COMMA;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.SEMICOLON;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * A way of writing that the language does not have, and the wording that works: one message of
 * {@code habits.txt} and the rows below it.
 *
 * <p>There {@code [message]} starts a habit, and a row is {@code pattern => wording ## label}. A
 * row that starts at its arrow is another reading of the one above. A wording quotes what the
 * {@link TokenPattern} took by its name; {@code <sum+1>} is one more and {@code <sum-1>} one less.
 * Brackets around such a part are left out where it is a single word; double brackets keep one
 * pair.
 */
record Habit(String message, List<Row> rows) {
  private static final Pattern ROW = Pattern.compile("(.*?) +=>(?: (.*?))?(?: ## (.+))?");
  private static final Pattern PART = Pattern.compile("(d?)(\\()?<([a-z]*\\d?)([-+]1)?>(\\))?");

  static final List<Habit> ALL = read();

  /** A pattern, and each thing that it may mean. */
  record Row(TokenPattern pattern, List<Reading> readings) {}

  /**
   * One thing that may have been meant.
   *
   * @param label when it is the right one; empty if it always is
   */
  record Reading(String wording, String label) {}

  /** The statement reworded in each reading of the first row that fits; none if no row does. */
  List<Reading> reword(List<Lexeme> statement) {
    for (Row row : rows) {
      List<TokenPattern.Found> places = row.pattern.findAll(statement);
      if (!places.isEmpty()) {
        return row.readings.stream().map(reading -> apply(reading, places, statement)).toList();
      }
    }
    return List.of();
  }

  private static Reading apply(
      Reading reading, List<TokenPattern.Found> places, List<Lexeme> tokens) {
    Source source = tokens.get(0).span().source();
    List<Edit> edits = new ArrayList<>();
    for (TokenPattern.Found place : places) {
      Span span = Tokens.span(tokens.subList(place.start(), place.end()));
      Lexeme before = Tokens.at(tokens, place.start() - 1);
      Lexeme after = Tokens.at(tokens, place.end());
      boolean gluedBefore =
          before.touches(tokens.get(place.start())) && !before.is(Token.EOF, OPEN, OPEN_SQUARE);
      boolean gluedAfter =
          tokens.get(place.end() - 1).touches(after)
              && !after.is(CLOSE, CLOSE_SQUARE, COMMA, SEMICOLON);
      String wording = fill(reading.wording, place.parts());
      edits.add(new Edit(span, (gluedBefore ? " " : "") + wording + (gluedAfter ? " " : "")));
    }
    return new Reading(
        Edit.apply(source, edits).strip(), fill(reading.label, places.get(0).parts()));
  }

  private static String fill(String template, Map<String, String> parts) {
    return PART.matcher(template)
        .replaceAll(
            mark -> {
              String part = Objects.requireNonNull(parts.get("<" + mark.group(3) + ">"), template);
              String step = mark.group(4);
              if (step != null) {
                part =
                    part.matches("\\d{1,9}")
                        ? Integer.toString(Integer.parseInt(part) + Integer.parseInt(step))
                        : part + " " + step.charAt(0) + " 1";
              }
              String open = Objects.requireNonNullElse(mark.group(2), "");
              String close = Objects.requireNonNullElse(mark.group(5), "");
              boolean call =
                  mark.start() > 0 && Character.isLetter(template.charAt(mark.start() - 1));
              boolean bare =
                  !open.isEmpty()
                      && !close.isEmpty()
                      && !call
                      && (mark.group(1).isEmpty() ? part.matches("[\\w.]+") : part.matches("\\d+"));
              return Matcher.quoteReplacement(mark.group(1) + (bare ? part : open + part + close));
            });
  }

  private static List<Habit> read() {
    List<Habit> habits = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    for (String line : table().lines().filter(text -> !text.startsWith("#")).toList()) {
      Matcher row = ROW.matcher(line);
      if (row.matches()) {
        if (!row.group(1).isBlank()) {
          rows.add(new Row(new TokenPattern(row.group(1)), new ArrayList<>()));
        }
        rows.get(rows.size() - 1)
            .readings
            .add(
                new Reading(
                    Objects.requireNonNullElse(row.group(2), ""),
                    Objects.requireNonNullElse(row.group(3), "")));
      } else if (!line.isEmpty()) {
        rows = new ArrayList<>();
        habits.add(new Habit(line.substring(1, line.length() - 1), rows));
      }
    }
    return List.copyOf(habits);
  }

  private static String table() {
    try (InputStream in = Objects.requireNonNull(Habit.class.getResourceAsStream("habits.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
