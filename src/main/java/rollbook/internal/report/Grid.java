package rollbook.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;

/** Lines of text in aligned columns. A column in which no row has anything is left out. */
public final class Grid {
  private static final String GAP = "  ";
  private static final int BAR_STEPS = 8;
  private static final String BAR_ENDS = "▏▎▍▌▋▊▉";

  /** How a column's cells line up. */
  public enum Align {
    LEFT,
    RIGHT,
    /** On the decimal point. */
    POINT,
    /** On the word between an interval's ends. */
    INTERVAL,
    /** On a fraction's stroke. */
    STROKE,
    /** To the left, and in colour. */
    BAR
  }

  record Column(String group, String heading, Align align) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<List<String>> rows = new ArrayList<>();
  private String group = "";

  /** Puts a heading above the columns that follow. */
  Grid group(String heading) {
    group = Printable.of(heading);
    return this;
  }

  public Grid column(String heading, Align align) {
    columns.add(new Column(group, Printable.of(heading), align));
    return this;
  }

  /** Adds a row; columns past its last cell stay empty. */
  void row(List<String> cells) {
    List<String> row = new ArrayList<>(columns.size());
    for (int at = 0; at < columns.size(); at++) {
      row.add(at < cells.size() ? Printable.of(cells.get(at)) : "");
    }
    rows.add(row);
  }

  public void row(String... cells) {
    row(Arrays.asList(cells));
  }

  List<Column> columns() {
    return columns;
  }

  List<List<String>> rows() {
    return rows;
  }

  /** A bar that is {@code length} characters long for a share of 1, and visible unless it is 0. */
  static String bar(double share, int length) {
    long steps = Math.round(Math.min(1, share) * length * BAR_STEPS);
    int shown = (int) (share > 0 ? Math.max(1, steps) : 0);
    int rest = shown % BAR_STEPS;
    return "█".repeat(shown / BAR_STEPS) + (rest == 0 ? "" : BAR_ENDS.substring(rest - 1, rest));
  }

  /** The lines, each with the indent before it. */
  public String render(String indent, Ink ink) {
    List<Column> shown = new ArrayList<>();
    List<List<String>> cells = new ArrayList<>();
    for (int at = 0; at < columns.size(); at++) {
      List<String> aligned = aligned(at);
      if (!aligned.isEmpty()) {
        shown.add(columns.get(at));
        cells.add(aligned);
      }
    }
    StringBuilder groups = new StringBuilder();
    List<StringBuilder> lines = new ArrayList<>();
    for (int line = 0; line <= rows.size(); line++) {
      lines.add(new StringBuilder());
    }
    int width = 0;
    for (int at = 0; at < shown.size(); at++) {
      Column column = shown.get(at);
      boolean starts = at == 0 || !column.group().equals(shown.get(at - 1).group());
      int taken = Printable.width(groups.toString());
      int start = at == 0 ? 0 : (starts ? Math.max(width, taken) + 2 : width) + GAP.length();
      if (starts) {
        groups.append(" ".repeat(start - taken)).append(column.group());
      }
      String gap = " ".repeat(start - width);
      for (int line = 0; line < lines.size(); line++) {
        String cell = cells.get(at).get(line);
        String bar = column.align() == Align.BAR ? cell.strip() : "";
        lines.get(line).append(gap).append(ink.cyan(bar)).append(cell.substring(bar.length()));
      }
      width = start + Printable.width(cells.get(at).get(0));
    }
    StringBuilder out = new StringBuilder();
    if (!groups.toString().isBlank()) {
      out.append(indent).append(ink.bold(groups.toString().stripTrailing())).append('\n');
    }
    for (int line = 0; line < lines.size(); line++) {
      String text = lines.get(line).toString().stripTrailing();
      if (!text.isEmpty()) {
        out.append(indent).append(line == 0 ? ink.faint(text) : text);
      }
      out.append(line == 0 && text.isEmpty() ? "" : "\n");
    }
    return out.toString();
  }

  /** The column's heading and cells, all of one width; nothing if it has no cell. */
  private List<String> aligned(int at) {
    Column column = columns.get(at);
    int before = 0;
    int after = 0;
    for (List<String> row : rows) {
      String cell = row.get(at);
      int pivot = pivot(cell, column.align());
      before = Math.max(before, Printable.width(cell.substring(0, pivot)));
      after = Math.max(after, Printable.width(cell.substring(pivot)));
    }
    if (before + after == 0) {
      return List.of();
    }
    int width = Math.max(before + after, Printable.width(column.heading()));
    boolean left = column.align() == Align.LEFT || column.align() == Align.BAR;
    List<String> cells = new ArrayList<>();
    cells.add(
        padded(column.heading(), left ? 0 : width - Printable.width(column.heading()), width));
    for (List<String> row : rows) {
      String cell = row.get(at);
      int head = Printable.width(cell.substring(0, pivot(cell, column.align())));
      cells.add(padded(cell, left ? 0 : width - after - head, width));
    }
    return cells;
  }

  private static String padded(String text, int lead, int width) {
    return " ".repeat(lead) + text + " ".repeat(Math.max(0, width - lead - Printable.width(text)));
  }

  private static int pivot(String cell, Align align) {
    int found =
        switch (align) {
          case LEFT, BAR -> 0;
          case RIGHT -> -1;
          case INTERVAL -> cell.indexOf(" to ");
          case STROKE -> cell.indexOf('/');
          case POINT -> {
            int at = 0;
            while (at < cell.length() && ".%e".indexOf(cell.charAt(at)) < 0) {
              at++;
            }
            yield at;
          }
        };
    return found < 0 ? cell.length() : found;
  }
}
