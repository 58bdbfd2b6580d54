package rollbook.internal.report.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rows under headed columns.
 *
 * @param rows each with a cell for every column; one with none is a gap between runs of rows
 */
public record DataTable(List<Group> groups, List<List<Cell>> rows) implements Block {
  /** What a column holds, which decides how its cells line up. */
  public enum Holds {
    WORDS,
    /** Whole numbers, or anything else that is set to the right. */
    COUNTS,
    /** Numbers that line up on their decimal points. */
    FIGURES,
    /** "43.9% to 50.1%". */
    INTERVALS,
    /** How far an interval reaches: "±0.21". */
    MARGINS,
    /** "5/36". */
    FRACTIONS,
    /** Bars, which only the formats without charts draw. */
    BARS
  }

  /** A column. */
  public record Column(String heading, Holds holds) {
    /** The heading where none may be left out. */
    public String name() {
      return heading.isEmpty() && holds == Holds.FRACTIONS ? "fraction" : heading;
    }

    public boolean isOfNumbers() {
      return holds != Holds.WORDS && holds != Holds.BARS;
    }
  }

  /** Neighbouring columns under one heading, which may be empty. */
  public record Group(String heading, List<Column> columns) {}

  public List<Column> columns() {
    return groups.stream().flatMap(group -> group.columns().stream()).toList();
  }

  public boolean isGrouped() {
    return groups.stream().anyMatch(group -> !group.heading().isEmpty());
  }

  /** One heading for each column, with its group's before it. */
  public List<String> fullHeadings() {
    List<String> headings = new ArrayList<>();
    for (Group group : groups) {
      for (Column column : group.columns()) {
        boolean both = !group.heading().isEmpty() && !column.name().isEmpty();
        boolean lone = group.columns().size() == 1;
        headings.add(
            both
                ? group.heading() + ": " + column.name()
                : lone ? group.heading() + column.name() : column.name());
      }
    }
    return headings;
  }

  /**
   * The table with a sign in each cell that has a warning, and then each warning once, as a
   * footnote. The signs are numbered if there are several.
   */
  public Footnoted footnoted() {
    List<String> all =
        rows.stream()
            .flatMap(List::stream)
            .flatMap(cell -> cell.warnings().stream())
            .distinct()
            .toList();
    UnaryOperator<String> sign =
        warning ->
            Cell.WARNING_SIGN + (all.size() > 1 ? String.valueOf(all.indexOf(warning) + 1) : "");
    UnaryOperator<Cell> signed =
        cell ->
            cell.warnings().isEmpty()
                ? cell
                : new Cell(
                    Stream.concat(Stream.of(cell.text()), cell.warnings().stream().map(sign))
                        .collect(Collectors.joining(" "))
                        .strip(),
                    cell.values(),
                    cell.marked(),
                    List.of());
    return new Footnoted(
        new DataTable(groups, rows.stream().map(row -> row.stream().map(signed).toList()).toList()),
        all.stream().map(warning -> sign.apply(warning) + " " + warning).toList());
  }

  /** A table whose warnings have become footnotes. */
  public record Footnoted(DataTable table, List<String> footnotes) {}

  public DataTable withoutBars() {
    List<Column> columns = columns();
    return keeping(at -> columns.get(at).holds() != Holds.BARS);
  }

  private DataTable keeping(IntPredicate wanted) {
    List<Group> left = new ArrayList<>();
    List<Integer> places = new ArrayList<>();
    int at = 0;
    for (Group group : groups) {
      List<Column> columns = new ArrayList<>();
      for (Column column : group.columns()) {
        if (wanted.test(at)) {
          columns.add(column);
          places.add(at);
        }
        at++;
      }
      if (!columns.isEmpty()) {
        left.add(new Group(group.heading(), columns));
      }
    }
    return new DataTable(
        left,
        rows.stream()
            .map(row -> row.isEmpty() ? row : places.stream().map(row::get).toList())
            .toList());
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.table(this);
  }

  /** Takes the columns, and then the rows. */
  public static final class Builder {
    private final List<Group> groups = new ArrayList<>();
    private final List<List<Cell>> rows = new ArrayList<>();
    private int width;

    public Builder() {
      groups.add(new Group("", new ArrayList<>()));
    }

    /** Puts a heading above the columns that follow. */
    public Builder group(String heading) {
      groups.add(new Group(heading, new ArrayList<>()));
      return this;
    }

    public Builder column(String heading, Holds holds) {
      groups.get(groups.size() - 1).columns().add(new Column(heading, holds));
      width++;
      return this;
    }

    /** Adds a row, or with no cells a gap; columns past its last cell stay empty. */
    public Builder row(List<Cell> cells) {
      List<Cell> row = new ArrayList<>(cells);
      row.addAll(Collections.nCopies(cells.isEmpty() ? 0 : width - cells.size(), Cell.EMPTY));
      rows.add(row);
      return this;
    }

    public Builder row(String... texts) {
      return row(Stream.of(texts).map(text -> Cell.of(text)).toList());
    }

    /** The table, without the columns in which no row has anything. */
    public DataTable build() {
      return new DataTable(groups, rows)
          .keeping(at -> rows.stream().anyMatch(row -> !row.isEmpty() && !row.get(at).isEmpty()));
    }
  }
}
