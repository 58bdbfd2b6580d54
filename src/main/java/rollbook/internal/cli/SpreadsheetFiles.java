package rollbook.internal.cli;

import rollbook.internal.source.Folder;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Gives a spreadsheet's file as delimited text. */
final class SpreadsheetFiles {
  private SpreadsheetFiles() {}

  /** The file that an argument names, or standard input for a dash. */
  static Source read(String name, Terminal terminal) {
    return name.equals("-")
        ? GameFiles.read(name, terminal)
        : read(Source.of(name, "").folder(), name);
  }

  static Source read(Folder folder, String name) {
    if (name.matches("(?is).*\\.(xlsx?|ods|numbers)")) {
      throw Refusal.of(
          "csv",
          folder.describe(name) + " is a workbook, not text.",
          "Save it from your spreadsheet as CSV UTF-8.");
    }
    return folder.read(name, Limits.STANDARD);
  }
}
