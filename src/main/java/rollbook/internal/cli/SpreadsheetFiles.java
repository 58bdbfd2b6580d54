package rollbook.internal.cli;

import rollbook.internal.source.Source;
import rollbook.internal.spreadsheet.SpreadsheetBytes;

/** Gives a spreadsheet's file as delimited text. */
final class SpreadsheetFiles {
  private SpreadsheetFiles() {}

  /** The file that an argument names, or standard input for a dash. */
  static Source read(String name, Terminal terminal) {
    return name.equals("-")
        ? SpreadsheetBytes.read("<stdin>", terminal.in())
        : SpreadsheetBytes.read(Source.of(name, "").folder(), name);
  }
}
