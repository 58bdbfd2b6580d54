package rollbook.internal.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Grid;
import rollbook.internal.report.model.TreeDiagram;

/** A document as text for a terminal or a projector. */
public final class TextRenderer implements Block.Visitor<List<String>> {
  private static final int LINE = 96;
  private static final String INDENT = "  ";

  private final Ink ink;

  private TextRenderer(Ink ink) {
    this.ink = ink;
  }

  /** Whole lines, each ending in a line feed. */
  public static String render(Document document, Ink ink) {
    List<String> lines = new ArrayList<>();
    Stream.of(ink.bold(Printable.of(document.title())), Printable.of(document.subtitle()))
        .filter(line -> !line.isEmpty())
        .forEach(lines::add);
    new TextRenderer(ink).stack(document.blocks(), lines, true);
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  public static String render(Block block, Ink ink) {
    return render(new Document("", "", List.of(block)), ink);
  }

  /**
   * Adds blocks with an empty line before each, unless it is a paragraph that goes with what is
   * above it.
   */
  private void stack(List<Block> blocks, List<String> lines, boolean outermost) {
    Block.Tone above = Block.Tone.NOTE;
    for (Block block : blocks) {
      List<String> own = block.accept(this);
      if (!own.isEmpty()) {
        Block.Tone tone = block instanceof Block.Paragraph paragraph ? paragraph.tone() : null;
        if (!lines.isEmpty() && (tone == null || (outermost && tone != above))) {
          lines.add("");
        }
        lines.addAll(own);
        above = tone;
      }
    }
  }

  @Override
  public List<String> section(Block.Section section) {
    List<String> lines = new ArrayList<>();
    stack(section.blocks(), lines, false);
    lines.replaceAll(line -> line.isEmpty() ? "" : INDENT + line);
    lines.add(0, ink.bold(Printable.of(section.heading())));
    return lines;
  }

  @Override
  public List<String> paragraph(Block.Paragraph paragraph) {
    return switch (paragraph.tone()) {
      case PLAIN, NOTE -> wrapped(paragraph.text(), LINE);
      case VERBATIM -> List.of(Printable.of(paragraph.text()));
      case WARNING -> warning(paragraph.signed());
    };
  }

  private List<String> warning(String text) {
    return wrapped(text, LINE).stream().map(ink::yellow).toList();
  }

  static List<String> wrapped(String text, int width) {
    String safe = Printable.of(text);
    return safe.length() <= width
        ? List.of(safe)
        : List.of(WordUtils.wrap(safe, width, "\n", false).split("\n"));
  }

  @Override
  public List<String> outline(Block.Outline outline) {
    return outline.items().stream()
        .map(item -> INDENT.repeat(item.depth()) + Printable.of(item.text()))
        .toList();
  }

  @Override
  public List<String> listing(Block.Listing listing) {
    return listing.text().lines().map(Printable::of).toList();
  }

  @Override
  public List<String> table(DataTable table) {
    return footnoted(table, false);
  }

  @Override
  public List<String> grid(Grid grid) {
    return footnoted(grid.asTable(), true);
  }

  private List<String> footnoted(DataTable table, boolean bracketed) {
    DataTable.Footnoted noted = table.footnoted();
    List<String> lines = new TextTable(noted.table(), bracketed, ink).lines();
    noted.footnotes().forEach(footnote -> lines.addAll(warning(footnote)));
    return lines;
  }

  @Override
  public List<String> chart(Chart chart) {
    return List.of();
  }

  @Override
  public List<String> tree(TreeDiagram tree) {
    List<String> drawn = new ArrayList<>();
    List<TreeDiagram.Branch> branches = new ArrayList<>();
    draw(tree.branches(), "", drawn, branches);
    int width = drawn.stream().mapToInt(Printable::width).max().orElse(0);
    List<String> lines =
        new ArrayList<>(
            tree.stages().isEmpty()
                ? List.of()
                : wrapped(String.join(", then ", tree.stages()), LINE));
    for (int at = 0; at < drawn.size(); at++) {
      TreeDiagram.Branch branch = branches.get(at);
      String line =
          drawn.get(at)
              + " ".repeat(width + 3 - Printable.width(drawn.get(at)))
              + Printable.of(branch.ending());
      lines.add(branch.marked() ? ink.bold(line + "  ◀") : line.stripTrailing());
    }
    return lines;
  }

  private static void draw(
      List<TreeDiagram.Branch> fork,
      String lead,
      List<String> drawn,
      List<TreeDiagram.Branch> branches) {
    int width = fork.stream().mapToInt(branch -> branch.chance().length()).max().orElse(0);
    for (int at = 0; at < fork.size(); at++) {
      TreeDiagram.Branch branch = fork.get(at);
      boolean last = at == fork.size() - 1;
      String stem =
          "─ " + branch.chance() + " " + "─".repeat(1 + width - branch.chance().length()) + " ";
      drawn.add(lead + (last ? "└" : "├") + Printable.of(stem + branch.label()));
      branches.add(branch);
      draw(branch.next(), lead + (last ? " " : "│") + " ".repeat(stem.length()), drawn, branches);
    }
  }
}
