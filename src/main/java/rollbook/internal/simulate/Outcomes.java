package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;

/** Turns the numbers that a trial wrote into what users see. */
final class Outcomes {
  private Outcomes() {}

  /** The outcome of a row, whose numbers begin at {@code from}. */
  static Outcome of(List<Shown> columns, long[] row, int from, Words words) {
    List<Outcome> parts = new ArrayList<>(columns.size());
    int at = from;
    for (Shown column : columns) {
      long value = row[at++];
      parts.add(
          column.value().type() == Type.FRACTION
              ? new Outcome.Numeric(value, row[at++])
              : of(value, column.style(), words));
    }
    return parts.size() == 1 ? parts.get(0) : new Outcome.Joint(List.copyOf(parts));
  }

  static Outcome of(long value, Shown.Style style, Words words) {
    if (style == Shown.Style.WORD) {
      return new Outcome.Word(
          value == 0 || Words.isWord(value) ? words.text(value) : Long.toString(value));
    }
    return style == Shown.Style.TRUTH
        ? new Outcome.Truth(value != 0)
        : new Outcome.Numeric(value, 1);
  }

  /** A face of a die, which is a word or a number. */
  static String text(long face, Words words) {
    return Words.isWord(face) ? words.text(face) : Long.toString(face);
  }

  static List<String> labels(List<Shown> columns) {
    List<String> labels = new ArrayList<>();
    for (Shown column : columns) {
      labels.add(column.label());
    }
    return List.copyOf(labels);
  }
}
