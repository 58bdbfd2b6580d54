package rollbook.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import rollbook.internal.classroom.Classroom;
import rollbook.internal.report.text.Printable;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.spreadsheet.SpreadsheetBytes;

/** Writes a class's sheets, key and quiz files into a folder. */
final class WorksheetCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .arguments("FILE.yaml --out FOLDER", "Writes " + String.join(", ", Classroom.FILES) + ".")
        .option("--out", "FOLDER", "Where to write them. It is made if it is not there.")
        .flag("--each", "Also write a file for each student, to send to them alone.")
        .flag("--force", "Replace those files if the folder already has them.")
        .examples("koffing-homework.yaml --out week1");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    String out = arguments.text("--out");
    if (arguments.plain().size() != 1) {
      throw arguments.wrong("Name one worksheet's YAML file, such as `koffing-homework.yaml`.");
    }
    if (out == null || out.isEmpty()) {
      throw arguments.wrong("Say which folder to write in: `--out week1`.");
    }
    List<Path> read = new ArrayList<>();
    Classroom classroom =
        Classroom.load(
            GameFiles.read(arguments.plain().get(0), terminal),
            (beside, name) -> {
              read.add(Path.of(beside.describe(name)));
              return SpreadsheetBytes.read(beside, name);
            },
            Limits.STANDARD);
    Path folder = Arguments.path(out);
    read.addAll(GameFiles.paths(classroom.sources()));
    boolean force = arguments.has("--force");
    if (Files.isDirectory(folder)) {
      files(folder, Classroom.FILES, read, force);
    } else if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw Refusal.of("output", folder + " is not a folder.", "Choose another name.");
    }
    Classroom.Handouts worksheet = classroom.handouts(arguments.has("--each"));
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw OutputFile.failed(folder, e);
    }
    OutputFile.writeTogether(
        files(folder, worksheet.files().keySet(), read, force),
        List.copyOf(worksheet.files().values()));
    worksheet.notes().forEach(note -> terminal.note("note: " + note));
    terminal.report(worksheet.warnings());
    terminal.print(
        Printable.of(
                "Wrote "
                    + worksheet.summary()
                    + " to "
                    + folder
                    + ": "
                    + String.join(", ", Classroom.FILES)
                    + (arguments.has("--each") ? ", and a sheet-NAME.html for each student" : ""))
            + "\n");
    return DONE;
  }

  private static List<OutputFile> files(
      Path folder, Collection<String> names, List<Path> read, boolean force) {
    List<String> there =
        names.stream()
            .filter(name -> Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS))
            .toList();
    if (!force && !there.isEmpty()) {
      throw Refusal.of(
          "output",
          folder + " already has " + String.join(", ", there) + ".",
          "Choose another folder, or add `--force` to replace what is there.");
    }
    return names.stream().map(name -> OutputFile.at(folder.resolve(name), read)).toList();
  }
}
