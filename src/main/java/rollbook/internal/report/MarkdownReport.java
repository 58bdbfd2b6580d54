package rollbook.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import rollbook.internal.answer.Results;
import rollbook.internal.report.text.Printable;

/** Results as Markdown with pipe tables, in which users' words stay words. */
public final class MarkdownReport {
  /** What could start emphasis, code, a link, a tag, an entity, a formula or a table's cell. */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]|~$#]|<(?![ =])|&(?=[#\\w])|:(?=//)|(?<=www)\\.|(?<=\\w)@");

  private static final Pattern BLOCK_START =
      Pattern.compile("^(\\d*+)([-+=>.)])(?=[-=\\s]|$)|^()(>)");

  private MarkdownReport() {}

  public static String of(Results results) {
    Sheet sheet = Sheet.of(results);
    StringJoiner blocks = new StringJoiner("\n\n", "", "\n");
    blocks.add("# " + escaped(sheet.title())).add(paragraph(sheet.conditions()));
    for (Sheet.Part part : sheet.parts()) {
      if (!part.title().isEmpty()) {
        blocks.add("## " + escaped(part.title()));
      }
      part.tables().forEach(table -> blocks.add(table(table)));
      part.lines().stream()
          .filter(line -> !line.isBlank())
          .forEach(line -> blocks.add(paragraph(line)));
    }
    sheet.notes().forEach(note -> blocks.add(paragraph(note)));
    return blocks.toString();
  }

  private static String table(Sheet.Table table) {
    List<String> headings = new ArrayList<>();
    List<String> rules = new ArrayList<>();
    for (int at = 0; at < table.columns().size(); at++) {
      String group = table.columns().get(at).group().strip();
      String heading = table.heading(at);
      headings.add(group.isEmpty() || heading.isEmpty() ? heading : group + ": " + heading);
      rules.add(table.isOfNumbers(at) ? "---:" : "---");
    }
    StringJoiner lines = new StringJoiner("\n").add(row(headings)).add(row(rules));
    table.rows().forEach(row -> lines.add(row(row)));
    return lines.toString();
  }

  private static String row(List<String> cells) {
    return cells.stream()
        .map(MarkdownReport::escaped)
        .collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String paragraph(String text) {
    return BLOCK_START.matcher(escaped(text)).replaceFirst("$1$3\\\\$2$4");
  }

  private static String escaped(String text) {
    return MARKUP.matcher(Printable.of(text).strip()).replaceAll("\\\\$0");
  }
}
