package rollbook.internal.cli;

import java.util.List;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.classroom.grade.Grading;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Limits;

/** Marks a class's answers to a worksheet. */
final class GradeCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "FILE.yaml ANSWERS.csv",
            "ANSWERS.csv has a row a student, under the headings Name, Q1, Q2 and so on.",
            "An answer may be 0.47, 47%, 470/1000 or 470 out of 1000.")
        .option("--format", "FORMAT", "text (the default) or csv.", "text", "csv")
        .examples(
            "homework.yaml answers.csv", "homework.yaml answers.csv --format csv > marks.csv");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> plain = arguments.plain();
    if (plain.size() != 2) {
      throw arguments.wrong("Name the worksheet's YAML file, and then the file of answers.");
    }
    boolean csv = arguments.choice("--format", List.of("text", "csv")).equals("csv");
    Classroom classroom =
        Classroom.load(
            GameFiles.read(plain.get(0), terminal), SpreadsheetFiles::read, Limits.STANDARD);
    Grading grading = classroom.grade(SpreadsheetFiles.read(plain.get(1), terminal));
    grading.notes().forEach(note -> terminal.note("note: " + note));
    terminal.print(csv ? grading.csv() : TextRenderer.render(grading.document(), terminal.ink()));
    return DONE;
  }
}
