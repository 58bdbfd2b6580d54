package rollbook.internal.report.model;

import java.util.ArrayList;
import java.util.List;

/**
 * What a file of a document's pictures holds: its charts, its trees, and the grids that are
 * pictures.
 */
public final class Pictures implements Block.Visitor<Pictures> {
  private final List<Chart> charts = new ArrayList<>();
  private final List<Drawing> drawings = new ArrayList<>();

  private String heading = "";

  private Pictures() {}

  public static Pictures of(Document document) {
    return new Pictures().section(new Block.Section(document.title(), document.blocks()));
  }

  public boolean isEmpty() {
    return charts.isEmpty() && drawings.isEmpty();
  }

  public List<Chart> charts() {
    return charts;
  }

  public List<Drawing> drawings() {
    return drawings;
  }

  @Override
  public Pictures section(Block.Section section) {
    for (Block block : section.blocks()) {
      heading = section.heading();
      block.accept(this);
    }
    return this;
  }

  @Override
  public Pictures chart(Chart chart) {
    charts.add(chart);
    return this;
  }

  @Override
  public Pictures tree(TreeDiagram tree) {
    drawings.add(Drawing.of(heading, tree));
    return this;
  }

  @Override
  public Pictures grid(Grid grid) {
    if (grid.picture()) {
      drawings.add(Drawing.of(heading, grid));
    }
    return this;
  }

  @Override
  public Pictures paragraph(Block.Paragraph paragraph) {
    return this;
  }

  @Override
  public Pictures outline(Block.Outline outline) {
    return this;
  }

  @Override
  public Pictures listing(Block.Listing listing) {
    return this;
  }

  @Override
  public Pictures table(DataTable table) {
    return this;
  }
}
