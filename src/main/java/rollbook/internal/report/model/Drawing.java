package rollbook.internal.report.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A tree or a grid laid out in pixels, so that SVG and PNG place everything alike. */
public record Drawing(
    String title, int width, int height, List<Box> boxes, List<Line> lines, List<Label> labels) {
  public static final int FONT_SIZE = 14;

  /** Wide enough for the average character of the usual sans-serif fonts. */
  private static final double LETTER = 8.6;

  private static final int ROW = 38;
  private static final int MARGIN = 12;

  /** A rectangle, which is shaded if it is marked and else only outlined. */
  public record Box(int x, int y, int width, int height, boolean marked) {}

  /** A straight line. */
  public record Line(int x1, int y1, int x2, int y2) {}

  /** Text on a baseline, which starts at its place or is centred on it. */
  public record Label(int x, int y, String text, boolean centred, boolean bold) {}

  private static int width(String text) {
    return (int) Math.ceil(LETTER * text.length());
  }

  private static int widest(Stream<String> texts) {
    return texts.mapToInt(Drawing::width).max().orElse(0);
  }

  public static Drawing of(String title, Grid grid) {
    int cell =
        MARGIN
            + Math.max(
                ROW - MARGIN,
                widest(
                    Stream.concat(
                        grid.columns().stream(),
                        grid.cells().stream().flatMap(List::stream).map(Cell::text))));
    int heads = 2 * MARGIN + width(grid.down());
    int left = heads + MARGIN + widest(grid.rows().stream());
    int top = 3 * ROW / 2;
    int right = left + cell * grid.columns().size();
    int bottom = top + ROW * grid.rows().size();
    List<Box> boxes = new ArrayList<>();
    List<Label> labels = new ArrayList<>();
    labels.add(new Label((left + right) / 2, top - ROW + 2, grid.across(), true, false));
    labels.add(new Label(MARGIN, (top + bottom) / 2 + 5, grid.down(), false, false));
    for (int column = 0; column < grid.columns().size(); column++) {
      labels.add(
          new Label(
              left + cell * column + cell / 2, top - 10, grid.columns().get(column), true, true));
    }
    for (int row = 0; row < grid.rows().size(); row++) {
      int y = top + ROW * row;
      labels.add(new Label(heads, y + ROW / 2 + 5, grid.rows().get(row), false, true));
      for (int column = 0; column < grid.columns().size(); column++) {
        Cell one = grid.cells().get(row).get(column);
        int x = left + cell * column;
        boxes.add(new Box(x, y, cell, ROW, one.marked()));
        labels.add(new Label(x + cell / 2, y + ROW / 2 + 5, one.text(), true, one.marked()));
      }
    }
    return new Drawing(title, right + MARGIN, bottom + MARGIN, boxes, List.of(), labels);
  }

  public static Drawing of(String title, TreeDiagram tree) {
    return new TreeLayout(tree).drawing(title);
  }

  /** Gives each depth a column and each leaf a row, and puts a fork midway between its branches. */
  private static final class TreeLayout {
    private final TreeDiagram tree;

    /** For each depth, where its branches start and where their labels do. */
    private final List<Integer> starts = new ArrayList<>();

    private final List<Integer> ends = new ArrayList<>();
    private final List<Box> boxes = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();
    private int endings = MARGIN;
    private int endingWidth;
    private int bottom;

    TreeLayout(TreeDiagram tree) {
      this.tree = tree;
      this.bottom = tree.stages().isEmpty() ? MARGIN : ROW - MARGIN;
      for (List<TreeDiagram.Branch> level = tree.branches();
          !level.isEmpty();
          level = level.stream().flatMap(branch -> branch.next().stream()).toList()) {
        String stage = starts.size() < tree.stages().size() ? tree.stages().get(starts.size()) : "";
        int names = widest(level.stream().map(TreeDiagram.Branch::label));
        int end =
            endings
                + Math.max(
                    64 + widest(level.stream().map(TreeDiagram.Branch::chance)),
                    width(stage) - names);
        starts.add(endings);
        ends.add(end);
        labels.add(new Label(end + names - width(stage) / 2, 18, stage, true, true));
        endings = end + names + MARGIN;
        endingWidth = Math.max(endingWidth, widest(level.stream().map(TreeDiagram.Branch::ending)));
      }
    }

    Drawing drawing(String title) {
      place(tree.branches(), 0);
      labels.removeIf(label -> label.text().isEmpty());
      return new Drawing(
          title, endings + endingWidth + 4 * MARGIN, bottom + MARGIN, boxes, lines, labels);
    }

    /** Places the branches of one fork, and gives the fork's height. */
    private int place(List<TreeDiagram.Branch> branches, int depth) {
      List<Integer> heights = new ArrayList<>();
      for (TreeDiagram.Branch branch : branches) {
        heights.add(branch.next().isEmpty() ? leaf(branch) : place(branch.next(), depth + 1));
      }
      int fork = (heights.get(0) + heights.get(heights.size() - 1)) / 2;
      int start = starts.get(depth);
      int end = ends.get(depth);
      for (int at = 0; at < branches.size(); at++) {
        int y = heights.get(at);
        // Each branch levels off, so that its chance never lies on another's line.
        lines.add(new Line(start, fork, start + 44, y));
        lines.add(new Line(start + 44, y, end - 6, y));
        labels.add(
            new Label((start + 38 + end) / 2, y - 5, branches.get(at).chance(), true, false));
        labels.add(new Label(end, y + 5, branches.get(at).label(), false, false));
      }
      return fork;
    }

    private int leaf(TreeDiagram.Branch leaf) {
      int y = bottom + ROW / 2;
      bottom += ROW;
      if (leaf.marked()) {
        boxes.add(new Box(endings + 4, y - 14, endingWidth + 3 * MARGIN, 28, true));
      }
      labels.add(new Label(endings + MARGIN, y + 5, leaf.ending(), false, leaf.marked()));
      return y;
    }
  }
}
