package rollbook.internal.report;

import rollbook.internal.answer.Outcome;

/** A line of a printed table: the outcomes from the first to the last, both included. */
record Bin(String text, Outcome first, Outcome last) {
  static Bin of(Outcome outcome) {
    return new Bin(outcome.text(), outcome, outcome);
  }
}
