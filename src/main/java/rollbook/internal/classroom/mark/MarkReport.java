package rollbook.internal.classroom.mark;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.mark.MarkedProgram.Check;
import rollbook.internal.classroom.mark.MarkedProgram.Result;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.report.export.Csv;
import rollbook.internal.report.export.JsonTree;
import rollbook.internal.report.export.Template;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.syntax.Query;

/**
 * The marks of some programs, in each format.
 *
 * @param command makes a command line of the arguments that follow the rule file's name
 */
public record MarkReport(
    MarkingPlan plan, List<MarkedProgram> programs, Function<List<String>, String> command) {

  /** One table, with a row for each program. */
  public Document table() {
    DataTable.Builder table =
        new DataTable.Builder()
            .column("submission", Holds.WORDS)
            .column("points", Holds.COUNTS)
            .column("verdict", Holds.WORDS)
            .column("why", Holds.WORDS);
    programs.forEach(
        one -> table.row(one.name(), AnswerKey.plain(points(one)), one.result().words, why(one)));
    long passed = programs.stream().filter(MarkedProgram::passed).count();
    return document(
        List.of(
            table.build(),
            Block.text(passed + " of " + Figures.count(programs.size(), "program") + " passed."),
            promise()));
  }

  private String why(MarkedProgram program) {
    String mistakes =
        program.mistakes().stream().map(Mistake::named).collect(Collectors.joining(", or "));
    String reason =
        program.passed()
            ? ""
            : mistakes.isEmpty() ? program.reason() : "It probably " + mistakes + ".";
    return (reason + " " + String.join(" ", program.notes())).strip();
  }

  /** All that is known of one program. */
  public Document details(MarkedProgram program) {
    List<Block> blocks = new ArrayList<>();
    DataTable.Builder table =
        new DataTable.Builder()
            .column("inputs", Holds.WORDS)
            .column("runs", Holds.COUNTS)
            .column("figure", Holds.WORDS)
            .column("printed, on average", Holds.FIGURES)
            .column("exact", Holds.FIGURES)
            .column("", Holds.WORDS);
    for (int at = 0; at < program.checks().size(); at++) {
      Check check = program.checks().get(at);
      boolean opens = at % plan.scheme().figures().size() == 0;
      table.row(
          opens ? Inputs.text(check.inputs()) : "",
          opens ? Integer.toString(check.runs()) : "",
          check.figure(),
          shown(check, check.printed()),
          shown(check, check.test().expected()),
          check.passes() ? "" : "TOO FAR");
    }
    if (!program.checks().isEmpty()) {
      blocks.add(table.build());
    }
    blocks.add(
        new Block.Paragraph(
            program.result().words.toUpperCase(Locale.ROOT) + ". " + program.reason(),
            Block.Tone.VERBATIM));
    if (!program.lastLines().isEmpty()) {
      blocks.add(new Block.Section("It printed", List.of(new Block.Listing(program.lastLines()))));
    }
    List<Block.Item> mistakes = new ArrayList<>();
    for (Mistake mistake : program.mistakes()) {
      mistakes.add(
          new Block.Item(0, (mistakes.isEmpty() ? "It " : "Or it ") + mistake.named() + "."));
      plan.roll(mistake)
          .ifPresent(
              roll -> {
                mistakes.add(
                    new Block.Item(
                        1,
                        "The roll "
                            + String.join(", ", roll.faces())
                            + " "
                            + roll.difference()
                            + ":"));
                mistakes.add(new Block.Item(1, command.apply(roll.arguments())));
              });
    }
    if (!mistakes.isEmpty()) {
      blocks.add(new Block.Section("The likely mistake", List.of(new Block.Outline(mistakes))));
    } else if (program.result() == Result.WRONG) {
      blocks.add(Block.text("No single common mistake explains these figures."));
    }
    program.notes().forEach(note -> blocks.add(Block.note(note)));
    if (program.result() == Result.WRONG) {
      blocks.add(promise());
    }
    return document(blocks);
  }

  private static Block promise() {
    return Block.text(
        "By chance alone, a correct program fails at most "
            + Figures.share(AnswerKey.RISK)
            + " of the time.");
  }

  /** To the decimal in which the runs' average is uncertain. */
  private static String shown(Check check, double value) {
    int shift = check.test().solution().kind() == Query.Kind.CHANCE ? 2 : 0;
    double error = check.test().error() / Math.sqrt(check.runs());
    int places =
        error > 0 ? (int) Math.max(0, Math.min(12, 1 - Math.floor(Math.log10(error)) - shift)) : 2;
    return String.format(Locale.ROOT, "%." + places + "f", value * Math.pow(10, shift))
        + (shift > 0 ? "%" : "");
  }

  private Document document(List<Block> blocks) {
    int runs = plan.cases().stream().mapToInt(MarkingPlan.Case::runs).sum();
    return new Document(
        plan.scheme().game().title(),
        "%s of %s, in %s"
            .formatted(
                Figures.count(runs, "run"),
                Figures.count(plan.scheme().trials(), "trial"),
                Figures.count(plan.cases().size(), "case")),
        blocks);
  }

  private BigDecimal points(MarkedProgram program) {
    return program.passed() ? plan.scheme().points() : BigDecimal.ZERO;
  }

  private String text(MarkedProgram program) {
    return TextRenderer.render(details(program), Ink.PLAIN);
  }

  public String csv() {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("submission", "points", "verdict", "why")));
    programs.forEach(
        one ->
            rows.add(
                Stream.of(one.name(), AnswerKey.plain(points(one)), one.result().words, why(one))
                    .map(Csv::text)
                    .toList()));
    return Csv.table(rows);
  }

  public String json() {
    List<Object> marked = new ArrayList<>();
    for (MarkedProgram one : programs) {
      marked.add(
          JsonTree.object(
              "name",
              one.name(),
              "passed",
              one.passed(),
              "points",
              points(one),
              "verdict",
              one.result().words,
              "reason",
              one.reason(),
              "output",
              one.lastLines(),
              "figures",
              one.checks().stream()
                  .map(
                      check ->
                          JsonTree.object(
                              "inputs",
                              Inputs.data(check.inputs()),
                              "question",
                              check.figure(),
                              "runs",
                              check.runs(),
                              "printed",
                              check.printed(),
                              "exact",
                              check.test().expected(),
                              "passed",
                              check.passes()))
                  .toList(),
              "mistakes",
              one.mistakes().stream().map(this::testCase).toList(),
              "notes",
              one.notes()));
    }
    return JsonTree.write(
        JsonTree.object(
            "title",
            plan.scheme().game().title(),
            "trials",
            plan.scheme().trials(),
            "possible",
            plan.scheme().points(),
            "programs",
            marked,
            "notes",
            plan.notes()));
  }

  /** For each likely mistake that one roll shows: the inputs, the dice, and what they must give. */
  public String rolls() {
    return JsonTree.write(
        plan.mistakes().stream()
            .filter(mistake -> plan.roll(mistake).isPresent())
            .map(this::testCase)
            .toList());
  }

  private Map<String, @Nullable Object> testCase(Mistake mistake) {
    Map<String, @Nullable Object> fields = JsonTree.object("mistake", mistake.named());
    plan.roll(mistake)
        .ifPresent(
            roll ->
                fields.putAll(
                    JsonTree.object(
                        "inputs",
                        Inputs.data(roll.inputs()),
                        "dice",
                        roll.faces().stream().map(MarkReport::typed).toList(),
                        "right",
                        typed(roll.right()),
                        "mistaken",
                        typed(roll.mistaken()))));
    return fields;
  }

  private static Map<String, Object> typed(Map<String, String> values) {
    Map<String, Object> typed = new LinkedHashMap<>();
    values.forEach((name, value) -> typed.put(name, typed(value)));
    return typed;
  }

  private static Object typed(String value) {
    return value.matches("-?\\d+(\\.\\d+)?")
        ? new BigDecimal(value)
        : value.matches("true|false") ? Boolean.valueOf(value) : value;
  }

  /** Gradescope's results.json, which is for one program. */
  public String gradescope() {
    MarkedProgram program = programs.get(0);
    return JsonTree.write(
        JsonTree.object(
            "score",
            points(program),
            "tests",
            List.of(
                JsonTree.object(
                    "name",
                    plan.scheme().game().title(),
                    "score",
                    points(program),
                    "max_score",
                    plan.scheme().points(),
                    "output",
                    text(program)))));
  }

  /**
   * JUnit XML as Ant writes it, with a test case for each program.
   *
   * @param started local time, as in 2026-01-12T09:15:00
   * @param seconds how long each program took
   */
  public String junit(String started, List<Double> seconds) {
    List<Map<String, Object>> tests = new ArrayList<>();
    for (MarkedProgram one : programs) {
      String problem =
          switch (one.result()) {
            case PASSED -> "";
            case WRONG, UNREADABLE -> "failure";
            case CRASHED, TIMED_OUT, FLOODED -> "error";
          };
      tests.add(
          Map.of(
              "name",
              Printable.inXml(one.name()),
              "time",
              String.format(Locale.ROOT, "%.3f", seconds.get(tests.size())),
              "problem",
              problem,
              "type",
              one.result().words,
              "message",
              Printable.inXml(why(one)),
              "text",
              text(one).lines().map(Printable::inXml).collect(Collectors.joining("\n")),
              "notes",
              one.notes()));
    }
    List<Object> problems = tests.stream().map(test -> test.getOrDefault("problem", "")).toList();
    return Template.render(
        MarkReport.class,
        "junit.xml",
        Map.of(
            "title",
            Printable.inXml(plan.scheme().game().title()),
            "started",
            started,
            "count",
            tests.size(),
            "tests",
            tests,
            "failures",
            Collections.frequency(problems, "failure"),
            "errors",
            Collections.frequency(problems, "error"),
            "time",
            String.format(Locale.ROOT, "%.3f", seconds.stream().mapToDouble(time -> time).sum())));
  }
}
