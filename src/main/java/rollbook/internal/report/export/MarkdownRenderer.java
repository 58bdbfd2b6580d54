package rollbook.internal.report.export;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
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
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.report.text.TextTable;

/** A document as Markdown with pipe tables, in which users' words stay words. */
public final class MarkdownRenderer implements Block.Visitor<Stream<String>> {
  /** What could start emphasis, code, a link, a tag, an entity, a formula or a table's cell. */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]|~$#]|<(?![ =])|&(?=[#\\w])|:(?=//)|(?<=www)\\.|(?<=\\w)@");

  private static final Pattern BLOCK_START =
      Pattern.compile("^(\\d*+)([-+=>.)])(?=[-=\\s]|$)|^()(>)");

  private final int level;

  private MarkdownRenderer(int level) {
    this.level = level;
  }

  public static String render(Document document) {
    List<Block> blocks = new ArrayList<>(document.blocks());
    blocks.add(0, Block.text(document.subtitle()));
    return new MarkdownRenderer(1)
        .section(new Block.Section(document.title(), blocks))
        .filter(block -> !block.isEmpty())
        .collect(Collectors.joining("\n\n", "", "\n"));
  }

  @Override
  public Stream<String> section(Block.Section section) {
    MarkdownRenderer inner = new MarkdownRenderer(level + 1);
    return Stream.concat(
        Stream.of(
            section.heading().isEmpty()
                ? ""
                : "#".repeat(level) + " " + escaped(section.heading())),
        section.blocks().stream().flatMap(block -> block.accept(inner)));
  }

  @Override
  public Stream<String> paragraph(Block.Paragraph paragraph) {
    return Stream.of(line(paragraph.signed()));
  }

  @Override
  public Stream<String> outline(Block.Outline outline) {
    return Stream.of(
        outline.items().stream()
            .map(item -> "  ".repeat(item.depth()) + "- " + line(item.text()))
            .collect(Collectors.joining("\n")));
  }

  @Override
  public Stream<String> listing(Block.Listing listing) {
    String text = TextRenderer.render(listing, Ink.PLAIN);
    String fence = "```";
    while (text.contains(fence)) {
      fence += "`";
    }
    return Stream.of(fence + "\n" + text + fence);
  }

  @Override
  public Stream<String> table(DataTable table) {
    return pipes(table, table.fullHeadings());
  }

  @Override
  public Stream<String> grid(Grid grid) {
    List<String> headings = new ArrayList<>(grid.columns());
    headings.add(0, grid.down() + " ↓ " + grid.across() + " →");
    return pipes(grid.asTable(), headings);
  }

  private static Stream<String> pipes(DataTable table, List<String> headings) {
    DataTable.Footnoted noted = table.footnoted();
    List<DataTable.Column> columns = table.columns();
    StringJoiner lines = new StringJoiner("\n");
    lines.add(row(headings.stream().map(MarkdownRenderer::escaped)));
    lines.add(row(columns.stream().map(column -> column.isOfNumbers() ? "---:" : "---")));
    for (List<Cell> row : noted.table().rows()) {
      if (!row.isEmpty()) {
        lines.add(
            row(
                IntStream.range(0, row.size())
                    .mapToObj(
                        at ->
                            columns.get(at).holds() == DataTable.Holds.BARS
                                ? TextTable.bar(row.get(at), table)
                                : cell(row.get(at)))));
      }
    }
    return Stream.concat(
        Stream.of(lines.toString()), noted.footnotes().stream().map(MarkdownRenderer::line));
  }

  private static String cell(Cell cell) {
    String text = escaped(cell.text());
    return cell.marked() && !text.isEmpty() ? "**" + text + "**" : text;
  }

  @Override
  public Stream<String> chart(Chart chart) {
    return Stream.empty();
  }

  @Override
  public Stream<String> tree(TreeDiagram tree) {
    return listing(new Block.Listing(TextRenderer.render(tree, Ink.PLAIN)));
  }

  private static String row(Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String line(String text) {
    return BLOCK_START.matcher(escaped(text)).replaceFirst("$1$3\\\\$2$4");
  }

  private static String escaped(String text) {
    return MARKUP.matcher(Printable.of(text).strip()).replaceAll("\\\\$0");
  }
}
