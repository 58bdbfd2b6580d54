package rollbook.internal.classroom;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.Grading.Mark;
import rollbook.internal.classroom.Grading.Verdict;
import rollbook.internal.report.CsvReport;
import rollbook.internal.report.Grid;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;

/** A class's marks, for a terminal or a spreadsheet. */
final class GradeReport {
  private static final int LONGEST_ANSWER = 24;

  private GradeReport() {}

  static String text(Grading grading, Ink ink) {
    Integer trials = grading.homework.trials;
    Grid grid =
        new Grid()
            .column("student", Grid.Align.LEFT)
            .column("question", Grid.Align.RIGHT)
            .column("answer", Grid.Align.RIGHT)
            .column("key", Grid.Align.POINT)
            .column("std. errors off", Grid.Align.RIGHT)
            .column("verdict", Grid.Align.LEFT);
    Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
    List<String> missing = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    for (Mark mark : grading.marks) {
      if (mark.verdict() == Verdict.MISSING && mark.question() == 1) {
        missing.add(mark.student());
      } else if (mark.verdict() == Verdict.UNKNOWN && mark.question() == 1) {
        unknown.add(
            (mark.student().isEmpty() ? "no name" : mark.student()) + " (" + mark.note() + ")");
      } else if (mark.verdict() != Verdict.MISSING && mark.key() != null) {
        counts.merge(mark.verdict(), 1, Integer::sum);
        String written = mark.written();
        grid.row(
            mark.question() == 1 ? mark.student() : "",
            Integer.toString(mark.question()),
            written.codePointCount(0, written.length()) > LONGEST_ANSWER
                ? written.substring(0, written.offsetByCodePoints(0, LONGEST_ANSWER)) + "…"
                : written,
            mark.key().shown(),
            errors(mark).replaceFirst("^(?=[1-9]|0\\.[1-9])", "+"),
            verdict(mark));
      }
    }
    StringBuilder out = new StringBuilder(ink.bold(Printable.of(grading.homework.game.title())));
    out.append(trials == null ? "" : "\n" + Figures.count(trials, "trial")).append("\n\n");
    if (!counts.isEmpty()) {
      out.append(grid.render("  ", ink)).append('\n');
    }
    out.append(counts.getOrDefault(Verdict.CONSISTENT, 0))
        .append(" of ")
        .append(Figures.count(counts.values().stream().mapToInt(n -> n).sum(), "answer"))
        .append(" consistent with a correct program");
    counts.remove(Verdict.CONSISTENT);
    counts.forEach((verdict, count) -> out.append(", " + count + " " + word(verdict)));
    out.append(".\n");
    if (trials != null) {
      out.append("By chance alone, a correct program's answer is called not consistent at most ")
          .append(Figures.share(Key.RISK))
          .append(" of the time.\n");
    }
    list(out, "On the roster, but not in this file: ", missing);
    list(out, "In this file, but not on the roster: ", unknown);
    return out.toString();
  }

  private static void list(StringBuilder out, String heading, List<String> names) {
    if (!names.isEmpty()) {
      out.append(heading).append(Printable.of(String.join("; ", names))).append('\n');
    }
  }

  private static String word(Verdict verdict) {
    return verdict == Verdict.INCONSISTENT
        ? "not consistent"
        : verdict.name().toLowerCase(Locale.ROOT);
  }

  private static String verdict(Mark mark) {
    String word = word(mark.verdict());
    boolean passes = mark.verdict() == Verdict.CONSISTENT;
    return (passes || mark.verdict() == Verdict.BLANK ? word : word.toUpperCase(Locale.ROOT))
        + (mark.note().isEmpty() ? "" : " (" + mark.note() + ")")
        + (mark.mistakes().isEmpty()
            ? ""
            : (passes ? ", but closer to" : "; fits")
                + " a program that "
                + String.join(", or that ", mark.mistakes()));
  }

  private static String errors(Mark mark) {
    Double errors = mark.errors();
    return errors == null
        ? ""
        : new BigDecimal(Math.max(-1e9, Math.min(1e9, errors)))
            .setScale(1, RoundingMode.HALF_UP)
            .toPlainString();
  }

  static String csv(Grading grading) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "student",
            "question",
            "answer",
            "value",
            "tolerance",
            "standard_errors",
            "verdict",
            "mistake",
            "note"));
    for (Mark mark : grading.marks) {
      Key key = mark.key();
      rows.add(
          List.of(
              CsvReport.text(mark.student()),
              Integer.toString(mark.question()),
              CsvReport.text(mark.written()),
              key == null ? "" : Key.plain(key.centre()),
              key == null ? "" : Key.plain(key.tolerance()),
              errors(mark),
              mark.verdict().name().toLowerCase(Locale.ROOT),
              CsvReport.text(String.join("; ", mark.mistakes())),
              CsvReport.text(mark.note())));
    }
    return CsvReport.table(rows);
  }
}
