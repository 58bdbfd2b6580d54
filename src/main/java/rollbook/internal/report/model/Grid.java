package rollbook.internal.report.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A two-way table, such as the totals of two dice. Every format shows which cells are marked.
 *
 * @param down what the rows' heads stand for; {@code across}, what the columns' do
 * @param cells a list for each row
 * @param picture whether it goes into a file of charts, as no chart shows the same
 */
public record Grid(
    String down,
    List<String> rows,
    String across,
    List<String> columns,
    List<List<Cell>> cells,
    boolean picture)
    implements Block {
  public Grid(
      String down, List<String> rows, String across, List<String> columns, List<List<Cell>> cells) {
    this(down, rows, across, columns, cells, false);
  }

  /** The heads alone, for a pupil to fill in. */
  public Grid blank() {
    return new Grid(
        down,
        rows,
        across,
        columns,
        Collections.nCopies(rows.size(), Collections.nCopies(columns.size(), Cell.EMPTY)));
  }

  /** A table whose first column has the rows' heads. */
  public DataTable asTable() {
    List<List<Cell>> lines = new ArrayList<>();
    for (int at = 0; at < rows.size(); at++) {
      lines.add(Stream.concat(Stream.of(Cell.of(rows.get(at))), cells.get(at).stream()).toList());
    }
    return new DataTable(
        List.of(
            new DataTable.Group("", headed(List.of(down))),
            new DataTable.Group(across, headed(columns))),
        lines);
  }

  private static List<DataTable.Column> headed(List<String> heads) {
    return heads.stream().map(head -> new DataTable.Column(head, DataTable.Holds.COUNTS)).toList();
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.grid(this);
  }
}
