package rollbook.internal.cli;

import java.util.List;
import rollbook.internal.classroom.Grading;
import rollbook.internal.classroom.Homework;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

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
    Homework homework = Homework.load(GameFiles.read(plain.get(0), terminal), Limits.STANDARD);
    Source answers =
        plain.get(1).equals("-")
            ? GameFiles.read("-", terminal)
            : Grading.read(Arguments.path(plain.get(1)), Limits.STANDARD);
    Grading grading = new Grading(homework, answers);
    grading.notes().forEach(note -> terminal.note("note: " + note));
    terminal.print(csv ? grading.csv() : grading.text(terminal.ink()));
    return DONE;
  }
}
