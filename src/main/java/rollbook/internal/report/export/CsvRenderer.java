package rollbook.internal.report.export;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Grid;
import rollbook.internal.report.model.TreeDiagram;

/**
 * A document's tables as CSV, each in the shape that it has on the screen, with numbers unrounded.
 * Several are parted by an empty row, under their headings. Notes and warnings come after them.
 */
public final class CsvRenderer implements Block.Visitor<CsvRenderer> {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?%?");

  private final List<List<List<String>>> tables = new ArrayList<>();
  private final List<String> headings = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();
  private String heading = "";

  private CsvRenderer() {}

  public static String render(Document document) {
    CsvRenderer csv = new CsvRenderer().section(new Block.Section("", document.blocks()));
    List<List<String>> rows = new ArrayList<>();
    boolean headed = csv.headings.stream().distinct().count() > 1;
    for (int at = 0; at < csv.tables.size(); at++) {
      if (at > 0) {
        rows.add(List.of());
      }
      if (headed && !csv.headings.get(at).isEmpty()) {
        rows.add(List.of(Csv.text(csv.headings.get(at))));
      }
      rows.addAll(csv.tables.get(at));
    }
    if (!csv.remarks.isEmpty() && !rows.isEmpty()) {
      rows.add(List.of());
    }
    csv.remarks.forEach(remark -> rows.add(List.of(Csv.text(remark))));
    return Csv.table(rows);
  }

  @Override
  public CsvRenderer section(Block.Section section) {
    String outer = heading;
    heading = outer.isEmpty() ? section.heading() : outer + ": " + section.heading();
    section.blocks().forEach(block -> block.accept(this));
    heading = outer;
    return this;
  }

  @Override
  public CsvRenderer paragraph(Block.Paragraph paragraph) {
    remarks.add((heading.isEmpty() ? "" : heading + ": ") + paragraph.signed());
    return this;
  }

  @Override
  public CsvRenderer outline(Block.Outline outline) {
    outline.items().forEach(item -> Block.text(item.text()).accept(this));
    return this;
  }

  @Override
  public CsvRenderer listing(Block.Listing listing) {
    return add(listing.text().lines().map(line -> List.of(Csv.text(line.strip()))).toList());
  }

  @Override
  public CsvRenderer table(DataTable whole) {
    DataTable table = whole.withoutBars();
    List<DataTable.Column> columns = table.columns();
    List<String> names = table.fullHeadings();
    boolean warned = !table.footnoted().footnotes().isEmpty();
    List<String> header = new ArrayList<>();
    for (int at = 0; at < columns.size(); at++) {
      for (String part : parts(columns.get(at).holds())) {
        header.add(words((names.get(at) + " " + part).strip()));
      }
    }
    header.addAll(warned ? List.of("warning") : List.of());
    List<List<String>> rows = new ArrayList<>(List.of(header));
    for (List<Cell> row : table.rows()) {
      List<String> cells = new ArrayList<>();
      for (int at = 0; at < row.size(); at++) {
        cells.addAll(cells(row.get(at), columns.get(at).holds()));
      }
      if (!row.isEmpty()) {
        String warnings =
            row.stream()
                .flatMap(cell -> cell.warnings().stream())
                .distinct()
                .collect(Collectors.joining(" "));
        cells.addAll(warned ? List.of(Csv.text(warnings)) : List.of());
        rows.add(cells);
      }
    }
    return add(rows);
  }

  /** The columns that one takes. A fraction takes two, since a spreadsheet reads 1/6 as a date. */
  private static List<String> parts(DataTable.Holds holds) {
    return switch (holds) {
      case INTERVALS -> List.of("from", "to");
      case FRACTIONS -> List.of("numerator", "denominator");
      case WORDS, COUNTS, FIGURES, MARGINS, BARS -> List.of("");
    };
  }

  private static List<String> cells(Cell cell, DataTable.Holds holds) {
    Stream<String> known =
        holds == DataTable.Holds.FRACTIONS
            ? Stream.of(cell.text().split("/", -1)).map(CsvRenderer::words)
            : cell.values().isEmpty()
                ? Stream.of(words(cell.text()))
                : cell.values().stream().map(Csv::number);
    return Stream.concat(known, Stream.of("")).limit(parts(holds).size()).toList();
  }

  private static String words(String text) {
    return NUMBER.matcher(text).matches() ? text : Csv.text(text);
  }

  @Override
  public CsvRenderer grid(Grid grid) {
    DataTable.Builder table = new DataTable.Builder().column(grid.down(), DataTable.Holds.WORDS);
    grid.columns()
        .forEach(column -> table.column(grid.across() + " = " + column, DataTable.Holds.WORDS));
    table.column("marked", DataTable.Holds.WORDS);
    for (List<Cell> row : grid.asTable().rows()) {
      String marked =
          IntStream.range(1, row.size())
              .filter(at -> row.get(at).marked())
              .mapToObj(at -> grid.columns().get(at - 1))
              .collect(Collectors.joining("; "));
      table.row(Stream.concat(row.stream(), Stream.of(Cell.of(marked))).toList());
    }
    return table(table.build());
  }

  @Override
  public CsvRenderer chart(Chart chart) {
    return this;
  }

  @Override
  public CsvRenderer tree(TreeDiagram tree) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("path", "ending", "marked")));
    tree.branches().forEach(branch -> addLeaves("", branch, rows));
    return add(rows);
  }

  private static void addLeaves(String before, TreeDiagram.Branch branch, List<List<String>> rows) {
    String path = before + branch.label() + " (" + branch.chance() + ")";
    if (branch.next().isEmpty()) {
      rows.add(List.of(Csv.text(path), Csv.text(branch.ending()), branch.marked() ? "yes" : ""));
    }
    branch.next().forEach(next -> addLeaves(path + ", ", next, rows));
  }

  private CsvRenderer add(List<List<String>> rows) {
    tables.add(rows);
    headings.add(heading);
    return this;
  }
}
