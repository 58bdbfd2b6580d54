package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.grade.Grading.Mark;
import rollbook.internal.classroom.grade.Grading.Verdict;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.report.export.Csv;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.Document;

/** A class's marks, for a terminal or a spreadsheet. */
final class GradeReport {
  private static final int LONGEST_ANSWER = 24;

  private GradeReport() {}

  static Document document(Grading grading) {
    Integer trials = grading.homework.trials;
    DataTable.Builder grid =
        new DataTable.Builder()
            .column("student", DataTable.Holds.WORDS)
            .column("question", DataTable.Holds.COUNTS)
            .column("answer", DataTable.Holds.COUNTS)
            .column("key", DataTable.Holds.FIGURES)
            .column("std. errors off", DataTable.Holds.COUNTS)
            .column("verdict", DataTable.Holds.WORDS);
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
    List<Block> blocks = new ArrayList<>(counts.isEmpty() ? List.of() : List.of(grid.build()));
    StringBuilder out =
        new StringBuilder()
            .append(counts.getOrDefault(Verdict.CONSISTENT, 0))
            .append(" of ")
            .append(Figures.count(counts.values().stream().mapToInt(n -> n).sum(), "answer"))
            .append(" consistent with a correct program");
    counts.remove(Verdict.CONSISTENT);
    counts.forEach((verdict, count) -> out.append(", " + count + " " + word(verdict)));
    blocks.add(Block.text(out + "."));
    if (trials != null) {
      blocks.add(
          Block.text(
              "By chance alone, a correct program's answer is called not consistent at most "
                  + Figures.share(AnswerKey.RISK)
                  + " of the time."));
    }
    list(blocks, "On the roster, but not in this file: ", missing);
    list(blocks, "In this file, but not on the roster: ", unknown);
    return new Document(
        grading.homework.game.title(),
        trials == null ? "" : Figures.count(trials, "trial"),
        blocks);
  }

  private static void list(List<Block> blocks, String heading, List<String> names) {
    if (!names.isEmpty()) {
      blocks.add(Block.text(heading + String.join("; ", names)));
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
      AnswerKey key = mark.key();
      rows.add(
          List.of(
              Csv.text(mark.student()),
              Integer.toString(mark.question()),
              Csv.text(mark.written()),
              key == null ? "" : AnswerKey.plain(key.centre()),
              key == null ? "" : AnswerKey.plain(key.tolerance()),
              errors(mark),
              mark.verdict().name().toLowerCase(Locale.ROOT),
              Csv.text(String.join("; ", mark.mistakes())),
              Csv.text(mark.note())));
    }
    return Csv.table(rows);
  }
}
