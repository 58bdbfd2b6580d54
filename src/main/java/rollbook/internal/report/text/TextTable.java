package rollbook.internal.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;

/** A table as lines of text in aligned columns. */
public final class TextTable {
  private static final int GAP = 2;
  private static final int LONGEST_LABEL = 60;
  private static final int BAR = 20;
  private static final int BAR_STEPS = 8;
  private static final String BAR_ENDS = "▏▎▍▌▋▊▉";

  private final DataTable table;
  private final List<DataTable.Column> columns;
  private final boolean bracketed;

  /** The width that all cells of a grid with marks share; else 0. */
  private final int gridWidth;

  private final Ink ink;
  private final List<List<Cell>> rows = new ArrayList<>();

  /** With {@code bracketed}, marked cells stand in square brackets, which show without colour. */
  TextTable(DataTable table, boolean bracketed, Ink ink) {
    this.table = table;
    this.columns = table.columns();
    this.bracketed =
        bracketed && table.rows().stream().flatMap(List::stream).anyMatch(Cell::marked);
    this.ink = ink;
    table.rows().forEach(this::add);
    this.gridWidth =
        rows.stream()
            .filter(row -> this.bracketed)
            .flatMap(row -> row.stream().skip(1))
            .mapToInt(cell -> Printable.width(text(cell, 1)))
            .max()
            .orElse(0);
  }

  /** A long label in the first column takes several lines, the last of which has the figures. */
  private void add(List<Cell> row) {
    List<String> label =
        row.isEmpty() ? List.of() : TextRenderer.wrapped(row.get(0).text(), LONGEST_LABEL);
    List<Cell> last = new ArrayList<>(row);
    for (int at = 0; label.size() > 1 && at < label.size(); at++) {
      last.set(0, Cell.of((at == 0 ? "" : "  ") + label.get(at)));
      if (at < label.size() - 1) {
        rows.add(List.of(last.get(0)));
      }
    }
    rows.add(last);
  }

  /** A cell of a column of bars, which is visible unless its share is 0. */
  public static String bar(Cell cell, DataTable table) {
    double share = cell.values().isEmpty() ? 0 : cell.values().get(0);
    boolean several =
        table.columns().stream().filter(column -> column.holds() == Holds.BARS).count() > 1;
    long steps = Math.round(Math.min(1, share) * (several ? BAR / 2 : BAR) * BAR_STEPS);
    int shown = (int) (share > 0 ? Math.max(1, steps) : 0);
    int rest = shown % BAR_STEPS;
    return "█".repeat(shown / BAR_STEPS) + (rest == 0 ? "" : BAR_ENDS.substring(rest - 1, rest));
  }

  List<String> lines() {
    StringBuilder groups = new StringBuilder();
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
    int width = 0;
    int at = 0;
    for (DataTable.Group group : table.groups()) {
      int taken = Printable.width(groups.toString());
      int start = at == 0 ? 0 : Math.max(width, taken) + 2 * GAP;
      groups.append(" ".repeat(start - taken)).append(Printable.of(group.heading()));
      for (DataTable.Column column : group.columns()) {
        List<String> cells = aligned(at);
        for (int line = 0; line < lines.size(); line++) {
          String text = cells.get(line).stripTrailing();
          boolean marked = line > 0 && cell(rows.get(line - 1), at).marked();
          lines
              .get(line)
              .append(" ".repeat(start - width))
              .append(
                  column.holds() == Holds.BARS ? ink.cyan(text) : marked ? ink.bold(text) : text)
              .append(cells.get(line).substring(text.length()));
        }
        width = start + Printable.width(cells.get(0));
        start = width + (bracketed ? 0 : GAP);
        at++;
      }
    }
    List<String> out = new ArrayList<>();
    out.add(ink.bold(groups.toString().stripTrailing()));
    out.add(ink.faint(lines.get(0).toString().stripTrailing()));
    out.removeIf(String::isEmpty);
    lines.stream().skip(1).forEach(line -> out.add(line.toString().stripTrailing()));
    return out;
  }

  private static Cell cell(List<Cell> row, int at) {
    return at < row.size() ? row.get(at) : Cell.EMPTY;
  }

  private String text(Cell cell, int at) {
    String text =
        columns.get(at).holds() == Holds.BARS ? bar(cell, table) : Printable.of(cell.text());
    return !bracketed || at == 0 ? text : cell.marked() ? " [" + text + "]" : "  " + text + " ";
  }

  /** The column's heading and cells, all of one width. */
  private List<String> aligned(int at) {
    DataTable.Column column = columns.get(at);
    List<String> texts = rows.stream().map(row -> text(cell(row, at), at)).toList();
    int[] heads =
        texts.stream()
            .mapToInt(text -> Printable.width(text.substring(0, pivot(text, column.holds()))))
            .toArray();
    int before = IntStream.of(heads).max().orElse(0);
    int after =
        IntStream.range(0, heads.length)
            .map(row -> Printable.width(texts.get(row)) - heads[row])
            .max()
            .orElse(0);
    String heading = column.holds() == Holds.BARS ? "" : text(Cell.of(column.heading()), at);
    int width =
        Math.max(Math.max(before + after, Printable.width(heading)), at > 0 ? gridWidth : 0);
    boolean right = column.isOfNumbers();
    List<String> cells = new ArrayList<>();
    cells.add(padded(heading, right ? width - Printable.width(heading) : 0, width));
    for (int row = 0; row < heads.length; row++) {
      cells.add(padded(texts.get(row), right ? width - after - heads[row] : 0, width));
    }
    return cells;
  }

  private static String padded(String text, int lead, int width) {
    return " ".repeat(lead) + text + " ".repeat(Math.max(0, width - lead - Printable.width(text)));
  }

  /** The place in a cell that lines up with those above and below. */
  private static int pivot(String text, Holds holds) {
    int found =
        switch (holds) {
          case WORDS, BARS -> 0;
          case COUNTS -> -1;
          case INTERVALS -> text.indexOf(" to ");
          case FRACTIONS -> text.indexOf('/');
          case FIGURES, MARGINS ->
              IntStream.range(0, text.length())
                  .filter(at -> ".%e ".indexOf(text.charAt(at)) >= 0)
                  .findFirst()
                  .orElse(-1);
        };
    return found < 0 ? text.length() : found;
  }
}
