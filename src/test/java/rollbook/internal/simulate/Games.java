package rollbook.internal.simulate;

import rollbook.internal.source.Limits;

/** Rule text as programs, and short ways to simulate them. */
final class Games {
  private Games() {}

  static Limits limits(int dice, long passes, int tableRows) {
    Limits usual = Limits.STANDARD;
    return new Limits(
        usual.fileBytes(),
        usual.nesting(),
        dice,
        usual.sides(),
        passes,
        usual.sweepRuns(),
        tableRows,
        usual.quickWork(),
        usual.fullWork(),
        usual.exactBytes());
  }
}
