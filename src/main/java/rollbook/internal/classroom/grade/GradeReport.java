package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.grade.Grading.Mark;
import rollbook.internal.classroom.grade.Grading.Paper;
import rollbook.internal.classroom.grade.Grading.Verdict;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.report.export.Template;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.text.Printable;
import rollbook.internal.spreadsheet.TypedText;

/** A class's marks, for the teacher and for each student to read. */
record GradeReport(Grading grading) {
  private static final int LONGEST_ANSWER = 24;

  private boolean simulated() {
    return grading.homework().trials() != null;
  }

  Document document() {
    DataTable.Builder answers =
        new DataTable.Builder()
            .column("student", Holds.WORDS)
            .column("total", Holds.COUNTS)
            .column("question", Holds.COUNTS)
            .column("answer", Holds.COUNTS)
            .column("key", Holds.FIGURES)
            .column("std. errors off", Holds.COUNTS)
            .column("verdict", Holds.WORDS);
    Map<Verdict, Integer> counts = new TreeMap<>();
    for (Paper paper : grading.papers().stream().filter(Paper::counts).toList()) {
      for (Mark mark : paper.marks()) {
        counts.merge(mark.verdict(), 1, Integer::sum);
        AnswerKey key = mark.key();
        boolean first = mark.question() == 1;
        answers.row(
            first ? paper.student().name() : "",
            first ? total(paper) : "",
            Integer.toString(mark.question()),
            TypedText.shortened(mark.written(), LONGEST_ANSWER),
            key == null ? "" : key.shown(),
            GradeExport.errors(mark).replaceFirst("^(?=[1-9]|0\\.[1-9])", "+"),
            verdict(mark));
      }
    }
    List<Block> blocks = new ArrayList<>(counts.isEmpty() ? List.of() : List.of(answers.build()));
    counts.remove(Verdict.WRITTEN);
    StringBuilder summary =
        new StringBuilder(
            counts.getOrDefault(Verdict.CONSISTENT, 0)
                + " of "
                + Figures.count(counts.values().stream().mapToInt(n -> n).sum(), "answer")
                + (simulated() ? " consistent with a correct program" : " right"));
    counts.remove(Verdict.CONSISTENT);
    counts.forEach((verdict, count) -> summary.append(", " + count + " " + word(verdict)));
    blocks.add(Block.text(summary + "."));
    if (counts.containsKey(Verdict.UNCLEAR)) {
      blocks.add(
          Block.text(
              "An unclear answer has no points. To allow it, correct its cell and grade again."));
    }
    if (simulated()) {
      blocks.add(
          Block.text(
              "By chance alone, a correct program's answer is called not consistent at most "
                  + Figures.share(AnswerKey.RISK)
                  + " of the time."));
    }
    list(blocks, "On the roster, but not in this file: ", Verdict.MISSING);
    list(blocks, "In this file, but not on the roster: ", Verdict.UNKNOWN);
    Integer trials = grading.homework().trials();
    return new Document(
        grading.homework().title(), trials == null ? "" : Figures.count(trials, "trial"), blocks);
  }

  private void list(List<Block> blocks, String heading, Verdict verdict) {
    List<String> names =
        grading.papers().stream()
            .filter(paper -> paper.marks().get(0).verdict() == verdict)
            .map(
                paper ->
                    (paper.student().name().isEmpty() ? "no name" : paper.student().name())
                        + bracketed(paper.marks().get(0).note()))
            .toList();
    if (!names.isEmpty()) {
      blocks.add(Block.text(heading + String.join("; ", names)));
    }
  }

  private static String bracketed(String note) {
    return note.isEmpty() ? "" : " (" + note + ")";
  }

  private String total(Paper paper) {
    return AnswerKey.plain(paper.total()) + " of " + AnswerKey.plain(grading.possible());
  }

  private String word(Verdict verdict) {
    return switch (verdict) {
      case CONSISTENT -> simulated() ? verdict.word : "right";
      case INCONSISTENT -> simulated() ? "not consistent" : "wrong";
      case UNCLEAR, BLANK, WRITTEN, MISSING, UNKNOWN -> verdict.word;
    };
  }

  private String verdict(Mark mark) {
    String word = word(mark.verdict());
    boolean stands = mark.verdict() == Verdict.INCONSISTENT || mark.verdict() == Verdict.UNCLEAR;
    return (stands ? word.toUpperCase(Locale.ROOT) : word)
        + bracketed(mark.note())
        + (mark.mistakes().isEmpty() ? "" : "; fits " + hint(mark, Mistake::named));
  }

  private String hint(Mark mark, Function<Mistake, String> words) {
    return (simulated() ? "a program that " : "working that ")
        + mark.mistakes().stream().map(words).distinct().collect(Collectors.joining(", or that "));
  }

  String slips() {
    List<Map<String, Object>> slips =
        grading.papers().stream()
            .filter(Paper::counts)
            .map(
                paper ->
                    Map.<String, Object>of(
                        "name",
                        Printable.of(paper.student().name()),
                        "total",
                        total(paper),
                        "answers",
                        paper.marks().stream().map(this::feedback).toList()))
            .toList();
    return Template.render(
        GradeReport.class,
        "slips.html",
        Map.of("title", Printable.of(grading.homework().title()), "slips", slips));
  }

  private Map<String, Object> feedback(Mark mark) {
    StudentSheet sheet = Objects.requireNonNull(mark.sheet());
    String right = mark.exercise().rightAnswer(sheet);
    AnswerKey key = mark.key();
    String expected =
        key != null && simulated() && !key.accepted().isEmpty()
            ? "A correct program gives from " + key.accepted() + "."
            : "The answer is " + right + ".";
    String comment =
        switch (mark.verdict()) {
          case CONSISTENT -> "Right.";
          case INCONSISTENT ->
              expected
                  + (mark.mistakes().isEmpty()
                      ? ""
                      : " Yours fits " + hint(mark, Mistake::does) + ".");
          case UNCLEAR ->
              "Not marked: " + mark.note().replaceFirst("[^?]$", "$0.") + " " + expected;
          case BLANK, MISSING, UNKNOWN -> expected;
          case WRITTEN -> "A good answer: " + right;
        };
    BigDecimal points = mark.points();
    return Map.of(
        "number", mark.question(),
        "ask", Printable.of(TypedText.spaced(mark.exercise().ask().with(sheet.inputs()))),
        "written", Printable.of(mark.written()),
        "comment", Printable.of(TypedText.spaced(comment)),
        "points",
            (points == null ? "__" : AnswerKey.plain(points))
                + " of "
                + AnswerKey.plain(mark.exercise().points()));
  }
}
