package rollbook.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rollbook.internal.classroom.mark.MarkReport;
import rollbook.internal.classroom.mark.MarkedProgram;
import rollbook.internal.classroom.mark.MarkingPlan;
import rollbook.internal.classroom.mark.MarkingScheme;
import rollbook.internal.classroom.mark.ProgramMarker;
import rollbook.internal.classroom.mark.StudentProgram;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Runs students' programs, and marks the figures that they print. */
final class MarkCommand implements Command {
  private static final List<String> FORMATS = List.of("text", "csv", "json", "gradescope", "junit");
  private static final String SLOT = "{}";

  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "RULES -- COMMAND...",
            "RULES is a .dice file with `say` lines, a shipped game, or a marking set-up in YAML.",
            "Flags go before the `--`. This is no sandbox: a program can do whatever you can.")
        .option(
            "--each",
            "FOLDER",
            "Mark each file or folder in it. In the command, {} stands for that.")
        .option("--seconds", "N", "How long one run may take (10).")
        .option(
            "--format",
            "FORMAT",
            "text (the default), csv, json, gradescope or junit.",
            FORMATS.toArray(new String[0]))
        .option(
            "--rolls",
            "FILE",
            "Write the rolls that expose the likely mistakes, as test cases in JSON.")
        .examples(
            "koffing -- python3 koffing.py",
            "koffing-marking.yaml --each submissions -- python3 \"{}\"",
            "koffing --rolls rolls.json");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> plain = arguments.plain();
    String rollsFile = arguments.text("--rolls");
    if (plain.size() < (rollsFile == null ? 2 : 1)) {
      throw arguments.wrong("Name the rules, and after `--` the command that runs the program.");
    }
    List<String> command = plain.subList(1, plain.size());
    String format = arguments.choice("--format", FORMATS);
    String each = arguments.text("--each");
    if (each != null && format.equals("gradescope")) {
      throw arguments.wrong(
          "Gradescope takes the results of one program, so `--each` has no use here.");
    }
    Source source = GameFiles.read(plain.get(0), terminal);
    MarkingScheme scheme =
        Experiment.isNamed(source.name())
            ? MarkingScheme.load(source, Limits.STANDARD)
            : MarkingScheme.of(Rules.load(source, Rules.Reach.FILES, Limits.STANDARD));
    Long seconds = arguments.count("--seconds", MarkingScheme.MOST_SECONDS);
    scheme = seconds == null ? scheme : scheme.within(seconds.intValue());
    OutputFile rolls =
        rollsFile == null
            ? null
            : OutputFile.at(Arguments.path(rollsFile), GameFiles.paths(scheme.sources()));
    Map<String, StudentProgram> programs =
        command.isEmpty()
            ? Map.of()
            : each == null
                ? Map.of(
                    String.join(" ", command),
                    new ChildProcess(command, Path.of(""), scheme.seconds()))
                : submissions(Arguments.path(each), command, scheme.seconds());
    terminal.report(scheme.game().book().warnings());
    MarkingPlan plan = new MarkingPlan(scheme, Limits.STANDARD);
    plan.notes().forEach(note -> terminal.note("note: " + note));
    String started =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT));
    List<MarkedProgram> marked = new ArrayList<>();
    List<Double> times = new ArrayList<>();
    programs.forEach(
        (name, program) -> {
          if (each != null && terminal.progress() != null) {
            terminal.note("Marking " + name);
          }
          long start = System.nanoTime();
          marked.add(new ProgramMarker(plan).mark(name, program));
          times.add((System.nanoTime() - start) / 1e9);
        });
    MarkReport report = new MarkReport(plan, marked, MistakesCommand.replay(scheme.game()));
    if (rolls != null) {
      rolls.write(report.rolls());
      terminal.note("Wrote the rolls to " + rollsFile);
    }
    if (!marked.isEmpty()) {
      Map<String, Supplier<String>> formats =
          Map.of(
              "text",
              () ->
                  TextRenderer.render(
                      each == null ? report.details(marked.get(0)) : report.table(),
                      terminal.ink()),
              "csv",
              report::csv,
              "json",
              report::json,
              "gradescope",
              report::gradescope,
              "junit",
              () -> report.junit(started, times));
      terminal.print(Objects.requireNonNull(formats.get(format)).get());
    }
    return marked.stream().allMatch(MarkedProgram::passed) ? DONE : TEST_FAILED;
  }

  /** A program for each entry that is not hidden. One that is a folder is run inside it. */
  private static Map<String, StudentProgram> submissions(
      Path folder, List<String> command, int seconds) {
    List<Path> entries;
    try (Stream<Path> all = Files.list(folder)) {
      entries =
          all.filter(entry -> !entry.getFileName().toString().matches("\\..*|__.*__|__MACOSX"))
              .sorted()
              .toList();
    } catch (IOException e) {
      throw Refusal.of("no-file", "There is no folder " + folder + " that can be read.");
    }
    boolean named = command.stream().anyMatch(word -> word.contains(SLOT));
    Map<String, StudentProgram> programs = new LinkedHashMap<>();
    for (Path entry : entries) {
      if (!named && !Files.isDirectory(entry)) {
        throw Refusal.of(
            "usage",
            "The command does not say where " + entry + " goes.",
            "Put {} in its place: `-- python3 \"{}\"`.");
      }
      List<String> own =
          command.stream()
              .map(word -> word.replace(SLOT, entry.toAbsolutePath().toString()))
              .toList();
      StudentProgram program =
          new ChildProcess(own, Files.isDirectory(entry) ? entry : folder, seconds);
      // A submission that cannot itself be started must not stop the marking of the others.
      boolean itself = command.get(0).contains(SLOT) || command.get(0).startsWith(".");
      programs.put(
          entry.getFileName().toString(), itself ? input -> orCrash(program, input) : program);
    }
    if (programs.isEmpty()) {
      throw Refusal.of("no-file", "There is nothing to mark in " + folder + ".");
    }
    return programs;
  }

  private static StudentProgram.Execution orCrash(StudentProgram program, String input) {
    try {
      return program.run(input);
    } catch (Refusal refusal) {
      return new StudentProgram.Execution(
          StudentProgram.Ending.FAILED, 127, "", refusal.diagnostics().get(0).message());
    }
  }
}
