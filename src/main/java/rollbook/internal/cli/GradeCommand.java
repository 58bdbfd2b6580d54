package rollbook.internal.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.classroom.grade.Grading;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Limits;
import rollbook.internal.spreadsheet.SpreadsheetBytes;

/** Marks a class's answers to a worksheet. */
final class GradeCommand implements Command {
  private static final List<String> FORMATS = List.of("text", "csv", "json", "gradebook", "slips");

  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "FILE.yaml ANSWERS",
            "ANSWERS is a CSV file or workbook: an export, or a row a student under Name, Q1, Q2"
                + " and so on.",
            "An answer may be 0.47, 47%, 470/1000 or 470 out of 1000.")
        .option(
            "--format",
            "FORMAT",
            "text (the default), csv, json, gradebook (a CSV file to import) or slips (a page to"
                + " print).",
            FORMATS.toArray(new String[0]))
        .option(
            "--columns", "LIST", "Say which column is which, by letter or heading: name=B,1=D,2=F.")
        .examples(
            "homework.yaml answers.xlsx",
            "homework.yaml answers.csv --format gradebook > marks.csv",
            "homework.yaml answers.csv --format slips > slips.html");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> plain = arguments.plain();
    if (plain.size() != 2) {
      throw arguments.wrong("Name the worksheet's YAML file, and then the file of answers.");
    }
    String format = arguments.choice("--format", FORMATS);
    Map<String, String> columns = new HashMap<>();
    String named = arguments.text("--columns");
    for (String pair : named == null ? new String[0] : named.split(",(?=[^,]*=)", -1)) {
      String[] sides = pair.split("=", 2);
      if (sides.length < 2) {
        throw arguments.invalid("--columns", "a list of columns", "name=B,1=D,2=F");
      }
      columns.put(sides[0], sides[1].strip());
    }
    Classroom classroom =
        Classroom.load(
            GameFiles.read(plain.get(0), terminal), SpreadsheetBytes::read, Limits.STANDARD);
    Grading grading = classroom.grade(SpreadsheetFiles.read(plain.get(1), terminal), columns);
    grading.notes().forEach(note -> terminal.note("note: " + note));
    if (format.equals("gradebook") && grading.unclear() > 0) {
      terminal.note(
          "note: These totals give no points for "
              + Figures.count(grading.unclear(), "unclear answer")
              + ". Leave out --format to see which.");
    }
    Map<String, Supplier<String>> formats =
        Map.of(
            "text",
            () -> TextRenderer.render(grading.document(), terminal.ink()),
            "csv",
            grading::csv,
            "json",
            grading::json,
            "gradebook",
            grading::gradebook,
            "slips",
            grading::slips);
    terminal.print(Objects.requireNonNull(formats.get(format)).get());
    return DONE;
  }
}
