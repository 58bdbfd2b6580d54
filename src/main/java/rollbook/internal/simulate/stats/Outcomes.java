package rollbook.internal.simulate.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.value.Fractions;
import rollbook.internal.simulate.value.ListedPool;
import rollbook.internal.source.Limits;

/** Turns the numbers that a trial wrote into what users see. */
public final class Outcomes {
  private static final int MOST_FACES = 100;

  private Outcomes() {}

  /** The outcome of a row, whose cells begin at {@code from}. */
  static Outcome of(
      List<Shown> columns, long[] row, int from, LongFunction<Outcome> boxes, Words words) {
    List<Outcome> parts = new ArrayList<>(columns.size());
    for (Shown column : columns) {
      long cell = row[from + parts.size()];
      if (isBoxed(column, cell)) {
        parts.add(boxes.apply(cell));
      } else if (column.value().type() == Type.FRACTION) {
        parts.add(of(Fractions.toRatio(cell, List.of())));
      } else {
        parts.add(of(cell, column.style(), words));
      }
    }
    return parts.size() == 1 ? parts.get(0) : new Outcome.Joint(List.copyOf(parts));
  }

  static boolean isBoxed(Shown column, long cell) {
    return column.value().type() != Type.WHOLE && !Fractions.isSmall(cell);
  }

  public static Outcome of(long value, Shown.Style style, Words words) {
    return switch (style) {
      case WORD -> new Outcome.Word(value == 0 ? words.text(value) : text(value, words));
      case TRUTH -> new Outcome.Truth(value != 0);
      case NUMBER -> new Outcome.Numeric(value, 1);
    };
  }

  public static Outcome of(Ratio value) {
    return value.fitsLongs()
        ? new Outcome.Numeric(value.numerator(), value.denominator())
        : Outcome.Numeric.of(value.top(), value.bottom());
  }

  /** The dice of a pool, from the lowest. */
  public static Outcome of(ListedPool pool, Words words) {
    pool.sort();
    List<Outcome> faces = new ArrayList<>();
    for (int i = 0; i < pool.size(); i++) {
      long face = pool.get(i);
      faces.add(of(face, Words.isWord(face) ? Shown.Style.WORD : Shown.Style.NUMBER, words));
    }
    return new Outcome.Hand(faces);
  }

  /** A face of a die, which is a word or a number. */
  public static String text(long face, Words words) {
    return Words.isWord(face) ? words.text(face) : Long.toString(face);
  }

  public static String text(ListedPool pool, Words words) {
    return pool.size() == 0 ? "nothing" : String.join(", ", texts(pool, words));
  }

  /** The first faces of a pool, and how many more it has. */
  public static List<String> texts(ListedPool pool, Words words) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < Math.min(pool.size(), MOST_FACES); i++) {
      texts.add(text(pool.get(i), words));
    }
    if (pool.size() > MOST_FACES) {
      texts.add("and " + Limits.grouped(pool.size() - MOST_FACES) + " more");
    }
    return texts;
  }

  static List<String> labels(List<Shown> columns) {
    return columns.stream().map(Shown::label).toList();
  }
}
