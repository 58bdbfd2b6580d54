package rollbook.internal.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.fit.DataCells.Line;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * How often each outcome was recorded, read from a list of results or from a tally, which may run
 * down or across. What could be either is refused.
 */
final class Observations {
  /** A tally's counts may add up to no more than this. */
  static final long MOST = 100_000_000;

  /**
   * A column is of results if this share of it is, so that a slip in it is reported and not
   * skipped.
   */
  private static final double MOSTLY = 0.9;

  /** A pupil with fewer results than this could match the sum of the others by luck. */
  private static final int LEAST_SUM = 20;

  private static final Pattern COUNTS =
      Pattern.compile(
          "(?i)(observed )?(freq\\w*\\.?|f|counts?|tally|times|how (many|often).*|(number|no\\.?)"
              + " of .*|observed)");
  private static final Pattern RESULTS =
      Pattern.compile("(?i)results?|outcomes?|scores?|faces?|values?|total|sum");
  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?i)(grand |class )?(totals?|sum|mean|average|all):?|expected.*|relative"
              + " .*|percent.*|probability");
  private static final Pattern NUMBERING =
      Pattern.compile(
          "(?i)(roll|throw|trial|spin|toss|flip|go|turn|pupil|student)? ?(#|no\\.?|number|id)?");

  private final Expected expected;
  private final Source source;
  private final long[] counts;
  private List<String> header = List.of();
  private List<Line> lines;
  private String how = "";

  /**
   * Throws a {@link Refusal} for what it cannot be sure of.
   *
   * @param column the heading of the only column to read; empty to work that out
   */
  Observations(Source source, Expected expected, String column) {
    this.source = source;
    this.expected = expected;
    this.counts = new long[expected.size()];
    DataCells data = new DataCells(source, expected);
    lines = data.pairs();
    if (!lines.isEmpty()) {
      tally(0, List.of(1));
      how = "a tally";
    } else {
      lines = data.rows();
      findHeader();
      if (!column.isEmpty()) {
        readColumn(column);
      } else if (!readAcross() && !readDown()) {
        readList();
      }
    }
    if (total() == 0) {
      throw refusal(
          null,
          "There are no results in " + name() + ".",
          "List them, as in `3 5 1 6`, or say how often each came up, as in `1:20 2:18`.");
    }
  }

  long[] counts() {
    return counts.clone();
  }

  long total() {
    return LongStream.of(counts).sum();
  }

  /** A sentence that says what was read as what. */
  String how() {
    return "Read " + Figures.count(total(), "result") + " from " + name() + ", as " + how + ".";
  }

  private String name() {
    return source.name().startsWith("<") ? "what was typed" : source.name();
  }

  private static Refusal refusal(@Nullable Span span, String message, String... fixes) {
    return Refusal.of(List.of(Diagnostic.error("data", span, message, fixes)));
  }

  /** Leaves only the rows of figures. The last row of words above them is their heading. */
  private void findHeader() {
    int first = 0;
    for (int at = 0;
        at < lines.size() && lines.get(at).cells().stream().noneMatch(expected::has);
        at++) {
      if (lines.get(at).cells().stream().noneMatch(Expected::isNumber)) {
        header = lines.get(at).cells();
        first = at + 1;
      }
    }
    if (first == lines.size() && first > 0) {
      throw impossible(lines.get(first - 1).cell(0), lines.get(first - 1));
    }
    lines = new ArrayList<>(lines.subList(first, lines.size()));
    lines.removeIf(line -> line.cells().equals(header));
  }

  private String heading(int column) {
    return column < header.size() ? header.get(column) : "";
  }

  private String called(int column) {
    return heading(column).isEmpty() ? "column " + (column + 1) : "`" + heading(column) + "`";
  }

  private IntStream columns() {
    return IntStream.range(0, lines.stream().mapToInt(line -> line.cells().size()).max().orElse(0));
  }

  private boolean isSummary(Line line) {
    return SUMMARY.matcher(line.cell(0)).matches() && !expected.has(line.cell(0));
  }

  private List<String> cells(int column) {
    return lines.stream()
        .filter(line -> !isSummary(line))
        .map(line -> line.cell(column))
        .filter(cell -> !cell.isEmpty())
        .toList();
  }

  /**
   * Whether some texts can head a tally: two or more outcomes, none twice, and numbers in their
   * order.
   */
  private boolean areHeads(List<String> texts) {
    List<Integer> found = texts.stream().map(expected::find).filter(at -> at >= 0).toList();
    return found.size() > 1
        && texts.stream().allMatch(expected::isValue)
        && found.size() >= texts.size() - 2
        && (expected.isOfNumbers() ? found.stream().sorted() : found.stream())
            .distinct()
            .toList()
            .equals(found);
  }

  private boolean allPossible() {
    return lines.stream()
        .flatMap(line -> line.cells().stream())
        .filter(Expected::isNumber)
        .allMatch(expected::has);
  }

  /** The outcomes along the first row, and one or more rows of counts below. */
  private boolean readAcross() {
    if (lines.size() < 2) {
      return false;
    }
    Line top = lines.get(0);
    List<Integer> heads =
        columns().filter(column -> expected.isValue(top.cell(column))).boxed().toList();
    List<Line> below =
        lines.stream().skip(1).filter(line -> !isSummary(line) || lines.size() == 2).toList();
    List<Line> counting =
        below.stream()
            .filter(
                line ->
                    COUNTS.matcher(line.cell(0)).matches()
                        && heads.stream().allMatch(at -> isCount(line.cell(at))))
            .toList();
    boolean labelled = !counting.isEmpty() || RESULTS.matcher(top.cell(0)).matches();
    List<Line> used = counting.isEmpty() ? below : counting;
    boolean whole = heads.size() >= Math.min(expected.size(), 4);
    if (!areHeads(heads.stream().map(top::cell).toList())
        || !(labelled || whole)
        || !used.stream().allMatch(line -> heads.stream().allMatch(at -> isCount(line.cell(at))))) {
      return false;
    }
    if (!labelled && allPossible()) {
      throw eitherWay(
          top,
          "Start a row of counts with `Count`; or if all are results, give them one to a line.");
    }
    List<Line> rows = withoutSum(used, line -> heads.stream().map(line::cell).toList());
    rows.forEach(line -> requireCounts(line.cell(0)));
    rows.forEach(line -> heads.forEach(at -> add(top.cell(at), line.cell(at), line)));
    how =
        "a tally across the page"
            + (rows.size() > 1 ? ", adding up " + rows.size() + " rows of counts" : "");
    return true;
  }

  /** The outcomes down a column, and one or more columns of counts beside it. */
  private boolean readDown() {
    List<Integer> counting =
        columns()
            .filter(
                at ->
                    COUNTS.matcher(heading(at)).matches()
                        && cells(at).stream().anyMatch(Observations::isCount))
            .boxed()
            .toList();
    List<Integer> named =
        columns().filter(at -> !counting.contains(at) && isMostlyResults(at)).boxed().toList();
    if (!counting.isEmpty()) {
      int outcomes =
          named.stream()
              .filter(at -> RESULTS.matcher(heading(at)).matches())
              .findFirst()
              .orElse(named.isEmpty() ? 0 : named.get(0));
      if (counting.contains(outcomes)) {
        return false;
      }
      // Of tally marks and a frequency, the later column has the figures.
      int last = counting.get(counting.size() - 1);
      tally(outcomes, List.of(last));
      how =
          "a tally, with the outcomes in "
              + called(outcomes)
              + " and their counts in "
              + called(last);
      return true;
    }
    List<Integer> beside = columns().skip(1).filter(at -> !cells(at).isEmpty()).boxed().toList();
    List<Integer> others =
        beside.stream()
            .filter(at -> beside.size() == 1 || !SUMMARY.matcher(heading(at)).matches())
            .toList();
    boolean resultsBeside =
        !RESULTS.matcher(heading(0)).matches()
            && beside.stream()
                .anyMatch(at -> RESULTS.matcher(heading(at)).matches() && isMostlyResults(at));
    if (!areHeads(cells(0))
        || others.isEmpty()
        || resultsBeside
        || !others.stream().allMatch(at -> cells(at).stream().allMatch(Observations::isCount))) {
      return false;
    }
    if (!RESULTS.matcher(heading(0)).matches() && allPossible()) {
      throw eitherWay(
          lines.get(0), "Head a column of counts `Count`, or a column of results `Result`.");
    }
    List<Integer> read =
        withoutSum(
            others,
            at ->
                lines.stream()
                    .filter(line -> !isSummary(line))
                    .map(line -> line.cell(at))
                    .toList());
    read.forEach(at -> requireCounts(heading(at)));
    tally(0, read);
    how =
        "a tally, with the outcomes in "
            + called(0)
            + " and their counts in "
            + String.join(", ", read.stream().map(this::called).toList());
    return true;
  }

  /** Leaves out a row or a column that adds up all the others, whatever it is called. */
  private static <T> List<T> withoutSum(List<T> tallies, Function<T, List<String>> cells) {
    long[][] counts =
        tallies.stream()
            .map(one -> cells.apply(one).stream().mapToLong(Observations::count).toArray())
            .toArray(long[][]::new);
    if (counts.length < 3) {
      return tallies;
    }
    long[] all = new long[counts[0].length];
    Arrays.setAll(all, at -> Stream.of(counts).mapToLong(one -> one[at]).sum());
    return IntStream.range(0, counts.length)
        .filter(
            one ->
                LongStream.of(counts[one]).sum() < LEAST_SUM
                    || !Arrays.equals(all, LongStream.of(counts[one]).map(n -> 2 * n).toArray()))
        .mapToObj(tallies::get)
        .toList();
  }

  private static void requireCounts(String heading) {
    if (heading.matches("(?i).*(%|per ?cent|relative|proportion).*")) {
      throw refusal(
          null,
          "`"
              + heading
              + "` holds shares, and what luck can explain depends on how many results there were.",
          "Give how many times each outcome came up.");
    }
  }

  private static long count(String text) {
    return Long.parseLong("0" + text.replaceAll("\\.0+$|[-,]", ""));
  }

  private static Refusal eitherWay(Line line, String fix) {
    return refusal(line.span(), "This could be a tally or a list of results.", fix);
  }

  private void tally(int outcomes, List<Integer> counting) {
    lines.stream()
        .filter(line -> !isSummary(line) && !line.cell(outcomes).isEmpty())
        .forEach(line -> counting.forEach(at -> add(line.cell(outcomes), line.cell(at), line)));
    for (Line line : lines) {
      String stated = line.cell(counting.get(0));
      if (counting.size() == 1
          && line.cell(0).matches("(?i)total:?")
          && stated.matches("\\d{1,9}")
          && Long.parseLong(stated) != total()) {
        throw refusal(
            line.span(),
            "The counts add up to " + total() + ", not " + stated + ".",
            "Check them, or leave this row out.");
      }
    }
  }

  private boolean isMostlyResults(int column) {
    List<String> cells = cells(column);
    long wrong = cells.stream().filter(cell -> !expected.has(cell)).count();
    return wrong < cells.size() && wrong <= Math.max(1, (1 - MOSTLY) * cells.size());
  }

  /** 1, 2, 3 and so on, under a heading such as `Roll` or for longer than a die's faces run. */
  private boolean isNumbering(int column) {
    List<String> cells = cells(column);
    boolean counts =
        IntStream.range(0, cells.size())
            .allMatch(at -> cells.get(at).equals(String.valueOf(at + 1)));
    boolean headed = !heading(column).isEmpty() && NUMBERING.matcher(heading(column)).matches();
    return counts
        && columns().count() > 1
        && (headed || !cells.stream().allMatch(expected::has))
        && cells.size() > 1;
  }

  private void readColumn(String wanted) {
    int column =
        columns()
            .filter(at -> heading(at).equalsIgnoreCase(wanted))
            .findFirst()
            .orElseThrow(
                () ->
                    refusal(
                        null,
                        "There is no column `" + wanted + "` in " + name() + ".",
                        header.isEmpty()
                            ? "Give the column a heading."
                            : "It has " + String.join(", ", header) + "."));
    list(List.of(column));
  }

  /** Every column of results, or the one whose heading says that it is the result. */
  private void readList() {
    List<Integer> filled =
        columns()
            .filter(at -> !isNumbering(at) && cells(at).stream().anyMatch(expected::isValue))
            .boxed()
            .toList();
    List<Integer> named =
        filled.stream()
            .filter(
                at ->
                    isMostlyResults(at)
                        && (RESULTS.matcher(heading(at)).matches()
                            || heading(at).equalsIgnoreCase(expected.subject())))
            .toList();
    List<Integer> unsummed =
        filled.stream().filter(at -> !SUMMARY.matcher(heading(at)).matches()).toList();
    List<Integer> taken = named.size() == 1 ? named : unsummed.isEmpty() ? filled : unsummed;
    if (header.size() > 1 && taken.size() > 1) {
      for (int column : taken) {
        if (!isMostlyResults(column)
            || heading(column).matches("(?i)(age|year|group|class|table|team|set|pair|id)\\b.*")) {
          throw refusal(
              null,
              "It is not clear whether " + called(column) + " holds results.",
              "Take that column out, or head the column of results `Result`.");
        }
      }
    }
    // With no headings, only a first column can be of names; any other word is a slip.
    list(
        header.size() > 1
            ? taken
            : columns()
                .filter(
                    at -> taken.contains(at) || (at > 0 && !isNumbering(at)) || lines.size() == 1)
                .boxed()
                .toList());
  }

  private void list(List<Integer> taken) {
    for (Line line : lines) {
      taken.stream()
          .map(line::cell)
          .filter(cell -> !cell.isEmpty() && !isSummary(line))
          .forEach(cell -> add(cell, "1", line));
    }
    List<String> names =
        taken.stream().filter(at -> !heading(at).isEmpty()).map(this::called).toList();
    how =
        "a list"
            + (names.isEmpty()
                ? ""
                : " under "
                    + (names.size() > 4
                        ? names.get(0) + " to " + names.get(names.size() - 1)
                        : String.join(", ", names)));
  }

  private static boolean isCount(String text) {
    return text.matches("(\\d{1,9}|\\d{1,3}(,\\d{3}){1,2})(\\.0+)?|-?");
  }

  private void add(String outcome, String count, Line line) {
    if (!isCount(count)) {
      throw refusal(
          line.span(),
          "`" + count + "` is not a count.",
          "Say how many times it came up, as a whole number.");
    }
    long times = count(count);
    int at = expected.find(outcome);
    if (at >= 0) {
      counts[at] += times;
    } else if (times > 0) {
      throw impossible(outcome, line);
    }
    if (times > 1 && total() > MOST) {
      throw refusal(
          line.span(), "There are more than the limit of " + Figures.count(MOST, "result") + ".");
    }
  }

  private Refusal impossible(String outcome, Line line) {
    List<String> names = IntStream.range(0, expected.size()).mapToObj(expected::name).toList();
    String possible =
        names.size() <= 12
            ? String.join(", ", names)
            : names.get(0) + ", " + names.get(1) + " and so on to " + names.get(names.size() - 1);
    List<String> all = lines.stream().flatMap(one -> one.cells().stream()).toList();
    boolean bareCounts =
        all.size() == names.size()
            && all.size() > 1
            && all.stream().allMatch(Observations::isCount);
    return refusal(
        line.span(),
        "`"
            + outcome
            + "` is not a possible outcome of "
            + expected.subject()
            + ", which can be "
            + possible
            + ".",
        bareCounts
            ? "If these are counts, say what each is of: `"
                + names.get(0)
                + ":"
                + all.get(0)
                + " "
                + names.get(1)
                + ":"
                + all.get(1)
                + "` and so on."
            : "Mend it if it is a slip. If it really came up, these rules do not describe what was"
                + " rolled.");
  }
}
