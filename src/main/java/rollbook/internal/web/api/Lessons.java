package rollbook.internal.web.api;

import static rollbook.internal.web.api.JsonValues.object;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rollbook.internal.answer.Run;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.classroom.grade.Grading;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.engine.Rules;
import rollbook.internal.fit.Fit;
import rollbook.internal.report.export.PageJson;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.Document;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.spreadsheet.SpreadsheetBytes;

/** A teacher's routes. Each gives a document to read, and any files to print or to upload. */
final class Lessons {
  private static final int MOST_PREVIEWED = 200;
  private static final Map<String, String> LABELS =
      Map.of(
          "sheets.html", "Sheets",
          "key.html", "Key",
          "key.csv", "Key as a table",
          "moodle.xml", "Moodle quiz",
          "gift.txt", "GIFT quiz",
          "canvas.zip", "Canvas quiz",
          "slips.html", "Feedback slips",
          "gradebook.csv", "Marks for a gradebook",
          "marks.csv", "Every answer");

  private final Request request;
  private final List<Object> files = new ArrayList<>();

  Lessons(Request request) {
    this.request = request;
  }

  private Classroom load(Job job) {
    return Classroom.load(request.plan(), SpreadsheetBytes::read, job.quota().limits());
  }

  Reply sheets(Job job) {
    Classroom classroom = load(job);
    Classroom.Handouts handouts = classroom.handouts();
    handouts.files().forEach(this::add);
    Homework homework = classroom.homework();
    Document summary =
        new Document(homework.title(), handouts.summary(), List.of(whoHasWhat(homework)));
    return reply(summary, handouts.notes(), handouts.warnings());
  }

  /** Shows that the class list was read rightly. It has no answers, as the class may see it. */
  private static Block whoHasWhat(Homework homework) {
    Exercise first = homework.exercises().get(0);
    DataTable.Builder table = new DataTable.Builder();
    Stream.of("pupil", "numbers", "first question")
        .forEach(heading -> table.column(heading, DataTable.Holds.WORDS));
    for (StudentSheet sheet : homework.sheets().stream().limit(MOST_PREVIEWED).toList()) {
      table.row(sheet.student().name(), homework.numbers(sheet), first.ask().with(sheet.inputs()));
    }
    return table.build();
  }

  Reply marks(Job job) {
    Grading grading = load(job).grade(request.upload("answers"), columns());
    add("slips.html", grading.slips());
    add("gradebook.csv", grading.gradebook());
    add("marks.csv", grading.csv());
    return reply(grading.document(), grading.notes(), List.of());
  }

  private Map<String, String> columns() {
    Map<String, String> columns = new HashMap<>();
    String named = request.texts("answers").getOrDefault("columns", "");
    for (String pair : named.split(",", -1)) {
      String[] sides = pair.split("=", 2);
      if (sides.length == 2) {
        columns.put(sides[0].strip(), sides[1].strip());
      } else if (!pair.isBlank()) {
        throw Refusal.of(
            "usage", "Columns cannot be read.", "Write them as in `name=B, 1=D, 2=F`.");
      }
    }
    return columns;
  }

  Reply fit(Job job) {
    Rules rules = request.rules(1);
    if (request.sweep().size() > 1) {
      throw Refusal.of("usage", "Results come from one game.", "Give each input one value.");
    }
    Fit.Choices choices =
        new Fit.Choices(
            request.text("question", ""), request.text("column", ""), Run.USUAL_CONFIDENCE);
    Fit fit = Fit.of(rules, request.sweep().get(0), request.upload("data"), choices, job);
    job.refuseIfOver();
    return reply(fit.document(), List.of(), rules.book().warnings());
  }

  private void add(String name, String text) {
    add(name, text.getBytes(StandardCharsets.UTF_8));
  }

  private void add(String name, byte[] bytes) {
    String label = LABELS.getOrDefault(name, name);
    files.add(object("label", label, "name", request.text("name") + "-" + name, "bytes", bytes));
  }

  private Reply reply(Document document, List<String> notes, List<Diagnostic> warnings) {
    List<Block> blocks = new ArrayList<>();
    notes.forEach(note -> blocks.add(Block.note(PageWording.of(note))));
    blocks.addAll(document.blocks());
    Document noted = new Document(document.title(), document.subtitle(), blocks);
    return Reply.json(
        "view",
        new JsonValues.Literal(PageJson.of(noted)),
        "files",
        files,
        "problems",
        Problems.of(warnings, request.rulesName()));
  }
}
