package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import rollbook.internal.answer.Working;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;
import rollbook.internal.report.model.Grid;
import rollbook.internal.report.model.TreeDiagram;

/** Sample spaces, trees and lines of working as blocks. */
public final class WorkingLayout implements Working.Visitor<List<Block>> {
  private WorkingLayout() {}

  public static List<Block> of(Working working) {
    return working.accept(new WorkingLayout());
  }

  /** The grid or the tree for a pupil to fill in; nothing for a list or for lines of working. */
  public static Optional<Block> blank(Working working) {
    Block first = of(working).get(0);
    return Optional.ofNullable(
        first instanceof Grid grid
            ? grid.blank()
            : first instanceof TreeDiagram tree ? tree.blank() : null);
  }

  @Override
  public List<Block> sampleSpace(Working.SampleSpace space) {
    return above(space.faces().isEmpty() ? list(space) : grid(space), space.summary());
  }

  private static Block grid(Working.SampleSpace space) {
    List<String> rows = space.faces().get(0);
    List<String> columns = space.faces().get(1);
    // A card cannot be drawn twice, so some cells may have no outcome.
    List<List<Cell>> cells =
        rows.stream()
            .<List<Cell>>map(
                row -> new ArrayList<>(Collections.nCopies(columns.size(), Cell.of("–"))))
            .toList();
    for (Working.Sample sample : space.outcomes()) {
      String text = sample.value() + (space.equal() ? "" : " (" + sample.chance() + ")");
      cells
          .get(sample.places().get(0))
          .set(sample.places().get(1), Cell.of(text).marked(sample.marked()));
    }
    return new Grid(space.stages().get(0), rows, space.stages().get(1), columns, cells, true);
  }

  private static Block list(Working.SampleSpace space) {
    DataTable.Builder table = new DataTable.Builder();
    space.stages().forEach(stage -> table.column(stage, Holds.COUNTS));
    table
        .column(space.of(), Holds.COUNTS)
        .column("chance", Holds.FRACTIONS)
        .column("", Holds.WORDS);
    for (Working.Sample sample : space.outcomes()) {
      List<Cell> cells =
          new ArrayList<>(sample.faces().stream().map(face -> Cell.of(face)).toList());
      cells.addAll(Collections.nCopies(space.stages().size() - cells.size(), Cell.EMPTY));
      cells.add(Cell.of(sample.value()).marked(sample.marked()));
      cells.add(Cell.of(space.equal() ? "" : sample.chance()));
      cells.add(Cell.of(sample.marked() ? "◀" : ""));
      table.row(cells);
    }
    return table.build();
  }

  @Override
  public List<Block> tree(Working.Tree tree) {
    return above(new TreeDiagram(tree.stages(), branches(tree.branches())), tree.summary());
  }

  private static List<TreeDiagram.Branch> branches(List<Working.Branch> branches) {
    return branches.stream()
        .map(
            one ->
                new TreeDiagram.Branch(
                    one.label(),
                    one.chance(),
                    branches(one.next()),
                    one.product() + (one.value().isEmpty() ? "" : ", " + one.value()),
                    one.marked()))
        .toList();
  }

  @Override
  public List<Block> lines(Working.Lines lines) {
    return List.of(new Block.Listing(String.join("\n", lines.lines())));
  }

  private static List<Block> above(Block picture, List<String> summary) {
    return Stream.concat(Stream.of(picture), summary.stream().map(Block::text)).toList();
  }
}
