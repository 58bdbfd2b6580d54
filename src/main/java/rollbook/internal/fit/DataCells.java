package rollbook.internal.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.spreadsheet.Spreadsheet;

/** Cuts recorded results, typed or from a spreadsheet, into cells. */
final class DataCells {
  private static final Pattern PAIR =
      Pattern.compile("([^\\s,;:=][^\\n,;:=]{0,40}?) *[:=] *(\\d+)(?![\\w./:])[\\s,;]*");

  private final Source source;
  private final Expected expected;

  /** A row of cells. */
  record Line(List<String> cells, Span span) {
    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  DataCells(Source source, Expected expected) {
    this.source = source;
    this.expected = expected;
  }

  /**
   * A line for each outcome and count of "1: 20, 2: 18", on one line or on several. Empty if the
   * text is not of that form.
   */
  List<Line> pairs() {
    String text = source.text();
    Matcher pair = PAIR.matcher(text);
    List<Line> pairs = new ArrayList<>();
    int at = 0;
    while (pair.find()) {
      boolean afterTitle =
          pairs.isEmpty() && pair.start() > 0 && text.charAt(pair.start() - 1) == '\n';
      if (!text.substring(at, pair.start()).isBlank() && !afterTitle) {
        return List.of();
      }
      pairs.add(
          new Line(
              List.of(pair.group(1), pair.group(2)), new Span(source, pair.start(), pair.end(2))));
      at = pair.end();
    }
    return text.substring(at).isBlank()
            && pairs.stream().anyMatch(line -> expected.has(line.cell(0)))
        ? pairs
        : List.of();
  }

  List<Line> rows() {
    return Spreadsheet.rows(source).stream()
        .map(row -> new Line(row.cells().stream().flatMap(this::split).toList(), row.span()))
        .toList();
  }

  /** Results that only spaces part, perhaps after a name, or a run of initials such as HTTH. */
  private Stream<String> split(String cell) {
    List<String> words = List.of(cell.split(" ", -1));
    if (expected.isValue(cell) || cell.isEmpty()) {
      return Stream.of(cell);
    }
    if (words.size() > 1
        && words.stream().skip(words.size() > 2 ? 1 : 0).allMatch(expected::isValue)) {
      return words.stream();
    }
    List<String> letters =
        List.of(cell.replace(" ", "").split("", -1)).stream()
            .filter(letter -> !letter.isEmpty())
            .toList();
    return !expected.isOfNumbers() && letters.stream().allMatch(expected::has)
        ? letters.stream()
        : Stream.of(cell);
  }
}
