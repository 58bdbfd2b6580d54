package rollbook.internal.classroom.grade;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.classroom.roster.ClassTable;
import rollbook.internal.spreadsheet.Spreadsheet.Row;
import rollbook.internal.spreadsheet.TypedText;

/** Finds the latest of a student's submissions. Canvas lists it first, and forms list it last. */
final class SubmissionOrder {
  /** Headings, the best first. */
  private static final List<String> WHEN =
      List.of(
          "attempt( number)?",
          "(time |date )?(submitted|completed)( on| at)?|completion time|time"
              + " ?stamp|zeitstempel|horodateur|marca temporal",
          "started( on)?|start time|date|time");

  private static final List<String> MONTHS =
      List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" "));
  private static final Pattern CLOCK =
      Pattern.compile("(\\d{1,2}):(\\d\\d)(?::(\\d\\d))? ?(?:([ap])\\.?m)?");
  private static final Pattern PART =
      Pattern.compile("\\d{1,4}|\\b(?:" + String.join("|", MONTHS) + ")");

  private SubmissionOrder() {}

  /** Nothing if no column tells, or if that hangs on whether 1/12 is in January or December. */
  static Optional<Row> latest(List<Row> rows, ClassTable table) {
    for (String heading : WHEN) {
      for (int at = 0; at < table.headings().size(); at++) {
        Set<Row> latest =
            table.headings().get(at).matches(heading) ? latest(rows, table, at) : Set.of();
        if (latest.size() == 1) {
          return latest.stream().findFirst();
        }
      }
    }
    return Optional.empty();
  }

  /** The latest row under each order of day and month that the whole column allows. */
  private static Set<Row> latest(List<Row> rows, ClassTable table, int column) {
    Set<Row> latest = new HashSet<>();
    for (boolean dayFirst : List.of(true, false)) {
      ToDoubleFunction<Row> time = row -> time(TypedText.folded(row.cell(column)), dayFirst);
      // Another row's cell that is no time in either order says nothing.
      Predicate<Row> tells =
          row ->
              rows.contains(row)
                  || !Double.isNaN(time(TypedText.folded(row.cell(column)), !dayFirst));
      if (table.rows().stream().filter(tells).mapToDouble(time).noneMatch(Double::isNaN)) {
        double last = rows.stream().mapToDouble(time).max().orElse(0);
        // Rows of the same minute are in the order of their arrival.
        rows.stream()
            .filter(row -> last > 0 && time.applyAsDouble(row) == last)
            .reduce((upper, lower) -> lower)
            .ifPresent(latest::add);
      }
    }
    return latest;
  }

  /** A number that grows with time: 0 for an attempt that was never finished, NaN for no time. */
  private static double time(String cell, boolean dayFirst) {
    if (cell.matches("|-|\\d+(\\.\\d+)?")) {
      return cell.matches("|-") ? 0 : Double.parseDouble(cell);
    }
    Matcher clock = CLOCK.matcher(cell);
    boolean timed = clock.find();
    int seconds = 0;
    if (timed) {
      int hour = Integer.parseInt(clock.group(1));
      hour = clock.group(4) == null ? hour : hour % 12 + (clock.group(4).equals("p") ? 12 : 0);
      seconds =
          (hour * 60 + Integer.parseInt(clock.group(2))) * 60
              + Integer.parseInt(Objects.toString(clock.group(3), "0"));
    }
    List<Integer> numbers = new ArrayList<>();
    int month = 0;
    for (Matcher part = PART.matcher(timed ? cell.substring(0, clock.start()) : cell);
        part.find(); ) {
      if (MONTHS.contains(part.group())) {
        month = MONTHS.indexOf(part.group()) + 1;
      } else {
        numbers.add(Integer.valueOf(part.group()));
      }
    }
    if (month == 0 && numbers.size() == 3) {
      month = numbers.remove(dayFirst || numbers.get(0) > 31 ? 1 : 0);
    }
    if (month < 1 || month > 12 || numbers.size() != 2) {
      return timed && clock.start() == 0 && clock.end() == cell.length() ? seconds : Double.NaN;
    }
    int year = numbers.remove(numbers.get(0) > 31 ? 0 : 1) % 100;
    return ((year * 13.0 + month) * 32 + numbers.get(0)) * 86_400 + seconds;
  }
}
