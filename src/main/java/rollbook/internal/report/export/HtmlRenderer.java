package rollbook.internal.report.export;

import java.util.List;
import java.util.Map;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Drawing;
import rollbook.internal.report.model.Grid;
import rollbook.internal.report.model.TreeDiagram;
import rollbook.internal.report.text.Printable;

/** A document as HTML: for a page that is handed out, and for the playground. */
public final class HtmlRenderer implements Block.Visitor<Markup> {
  /** A table with more columns than this is set smaller, to fit the paper. */
  private static final int NARROW = 9;

  private static final int DEEPEST_INDENT = 4;

  /** Draws charts, which a JVM and a browser do with libraries of their own. */
  public interface Painter {
    /** An SVG element; {@code titled} is false where a heading above has the title already. */
    String svg(Chart chart, boolean titled);
  }

  private final int level;
  private final String heading;

  private HtmlRenderer(int level, String heading) {
    this.level = level;
    this.heading = heading;
  }

  /** One page that needs no other file, no network and no script, and prints well. */
  public static String page(Document document, Painter painter) {
    StringBuilder body = new StringBuilder();
    markup(document, 1).write(body, painter);
    return Template.render(
        HtmlRenderer.class,
        "page.html",
        Map.of("title", Printable.of(document.title()), "style", style(), "body", body.toString()));
  }

  /** A block without charts, for a page of another kind that has the {@link #style}. */
  public static String fragment(Block block) {
    StringBuilder out = new StringBuilder();
    new Markup("div")
        .with("class", "document")
        .add(block.accept(new HtmlRenderer(3, "")))
        .write(out, (chart, titled) -> "");
    return out.toString();
  }

  /** The style sheet of documents, all of whose rules are for what is inside {@code .document}. */
  public static String style() {
    return Template.render(HtmlRenderer.class, "document.css", Map.of());
  }

  /** The document, with its title as a heading of the given level. */
  static Markup markup(Document document, int level) {
    Markup root = new Markup("div").with("class", "document");
    if (!document.title().isEmpty()) {
      root.add(new Markup("h" + level).with("class", "title").saying(document.title()));
    }
    if (!document.subtitle().isEmpty()) {
      root.add(new Markup("p").with("class", "conditions").saying(document.subtitle()));
    }
    document.blocks().forEach(block -> root.add(block.accept(new HtmlRenderer(level + 1, ""))));
    return root;
  }

  @Override
  public Markup section(Block.Section section) {
    Markup markup =
        new Markup("section").add(new Markup("h" + Math.min(level, 6)).saying(section.heading()));
    section
        .blocks()
        .forEach(block -> markup.add(block.accept(new HtmlRenderer(level + 1, section.heading()))));
    return markup;
  }

  @Override
  public Markup paragraph(Block.Paragraph paragraph) {
    String kind =
        switch (paragraph.tone()) {
          case PLAIN -> "";
          case VERBATIM -> "said";
          case NOTE -> "note";
          case WARNING -> "note warning";
        };
    return new Markup("p").with("class", kind).saying(paragraph.signed());
  }

  @Override
  public Markup outline(Block.Outline outline) {
    Markup list = new Markup("ul");
    outline
        .items()
        .forEach(
            item ->
                list.add(
                    new Markup("li")
                        .with("data-depth", Math.min(item.depth(), DEEPEST_INDENT))
                        .saying(item.text())));
    return list;
  }

  @Override
  public Markup listing(Block.Listing listing) {
    return new Markup("pre").saying(listing.text());
  }

  @Override
  public Markup table(DataTable table) {
    return table(table.withoutBars(), false);
  }

  @Override
  public Markup grid(Grid grid) {
    return table(grid.asTable(), true);
  }

  private static Markup table(DataTable table, boolean grid) {
    DataTable.Footnoted noted = table.footnoted();
    List<DataTable.Column> columns = table.columns();
    Markup groups = new Markup("tr");
    for (DataTable.Group group : table.groups()) {
      groups.add(
          new Markup("th")
              .with("colspan", group.columns().size())
              .with("class", group.heading().isEmpty() ? "" : "group")
              .saying(group.heading()));
    }
    Markup headings = new Markup("tr");
    columns.forEach(
        column ->
            headings.add(
                new Markup("th")
                    .with("scope", "col")
                    .with("class", kind(column))
                    .saying(column.name())));
    Markup body = new Markup("tbody");
    for (List<Cell> row : noted.table().rows()) {
      Markup line = new Markup("tr");
      for (int at = 0; at < row.size(); at++) {
        Markup cell = grid && at == 0 ? new Markup("th").with("scope", "row") : new Markup("td");
        String text = row.get(at).text();
        line.add(cell.with("class", kind(columns.get(at))));
        if (row.get(at).marked()) {
          cell.add(new Markup("mark").saying(text));
        } else {
          cell.saying(text);
        }
      }
      body.add(row.isEmpty() ? line.with("class", "gap") : line);
    }
    Markup head = table.isGrouped() ? new Markup("thead").add(groups) : new Markup("thead");
    String kind =
        (grid ? "grid" : table.isGrouped() ? "grouped" : "plain")
            + (columns.size() > NARROW ? " wide" : "");
    Markup whole =
        new Markup("div")
            .with("class", table.rows().size() > Chart.MOST_BARS ? "table" : "table short");
    whole.add(new Markup("table").with("class", kind).add(head.add(headings)).add(body));
    noted
        .footnotes()
        .forEach(
            footnote -> whole.add(new Markup("p").with("class", "note warning").saying(footnote)));
    return whole;
  }

  /** A column's classes, by which a narrow screen can set it differently. */
  private static String kind(DataTable.Column column) {
    return switch (column.holds()) {
      case WORDS, BARS -> "";
      case COUNTS, FIGURES, MARGINS -> "numbers";
      case INTERVALS -> "numbers interval";
      case FRACTIONS -> "numbers fraction";
    };
  }

  @Override
  public Markup chart(Chart chart) {
    return new Markup("figure")
        .with("data-titled", chart.title().equals(heading) ? "" : "true")
        .showing(chart);
  }

  @Override
  public Markup tree(TreeDiagram tree) {
    return new Markup("figure").with("class", "tree").add(DrawingSvg.of(Drawing.of(heading, tree)));
  }
}
