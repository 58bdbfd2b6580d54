package rollbook.internal.classroom.worksheet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.classroom.key.AnswerForm;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.report.export.Csv;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Refusal;

/** A class's sheets, with what they can and cannot catch. */
public final class Worksheet {

  private static final int MOST_ROLLED = 3;

  private final Homework homework;
  private final List<StudentSheet> sheets;
  private final List<String> notes;
  private final List<Blind> blind = new ArrayList<>();
  private final List<Mistake> skipped = new ArrayList<>();

  /** A likely mistake, and the students whose sheets cannot tell it from the right rules. */
  record Blind(Mistake mistake, List<StudentSheet> sheets) {}

  /** Throws a {@link Refusal} if some sheet has no key. */
  public Worksheet(Homework homework) {
    this.homework = homework;
    this.sheets = homework.sheets();
    this.notes = new ArrayList<>(homework.roster().notes());
    noteSharing();
    for (Mistake mistake : homework.mistakes(notes)) {
      Map<Map<String, InputValue>, Boolean> hidden = new HashMap<>();
      List<StudentSheet> passing =
          sheets.stream()
              .filter(
                  sheet -> hidden.computeIfAbsent(sheet.inputs(), unused -> hides(sheet, mistake)))
              .toList();
      if (!passing.isEmpty() && !isHarmless(mistake)) {
        blind.add(new Blind(mistake, passing));
      }
      if (!mistake.obstacle().isEmpty()) {
        skipped.add(mistake);
      }
    }
    blind.sort(Comparator.comparingInt(one -> -one.sheets().size()));
    if (!skipped.isEmpty()) {
      notes.add(
          Figures.count(skipped.size(), "likely mistake")
              + " could not be tried on every sheet; key.html says why.");
    }
  }

  private static boolean hides(StudentSheet sheet, Mistake mistake) {
    return mistake
        .solve(sheet.inputs())
        .filter(wrong -> Mistake.caught(sheet.keys(), wrong) < Mistake.SEEN)
        .isPresent();
  }

  /** Whether it changes neither an answer nor, as far as can be found, any trial of this class. */
  private boolean isHarmless(Mistake mistake) {
    for (StudentSheet sheet : sheets) {
      List<Solution> wrong = mistake.solve(sheet.inputs()).orElse(List.of());
      for (int at = 0; at < wrong.size(); at++) {
        if (!wrong.get(at).sameAs(sheet.keys().get(at).solution())) {
          return false;
        }
      }
    }
    return sheets.stream()
        .map(StudentSheet::inputs)
        .distinct()
        .limit(MOST_ROLLED)
        .noneMatch(inputs -> mistake.roll(homework.game(), inputs) != null);
  }

  private void noteSharing() {
    int sharing = sharing().stream().mapToInt(List::size).sum();
    if (sharing == 0) {
      return;
    }
    int allowed = homework.allocator().allowed(sheets.size());
    notes.add(
        sharing
            + " students share their numbers with another; key.html says who. "
            + (allowed < sheets.size()
                ? "Some must, as `vary`, `cases` and `require` allow only "
                    + Figures.count(allowed, "variant")
                    + " for "
                    + sheets.size()
                    + " students."
                : "To give each student numbers of their own, add `distinct: yes`."));
  }

  /** The sheets, with those that have the same inputs together. */
  Collection<List<StudentSheet>> groups() {
    return sheets.stream()
        .collect(
            Collectors.groupingBy(StudentSheet::inputs, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  /** The groups of students who have the same inputs, where sheets are meant to differ. */
  List<List<StudentSheet>> sharing() {
    return groups().stream()
        .filter(group -> group.size() > 1 && !homework.varied().isEmpty())
        .toList();
  }

  Homework homework() {
    return homework;
  }

  public List<StudentSheet> sheets() {
    return sheets;
  }

  List<Blind> blind() {
    return blind;
  }

  List<Mistake> skipped() {
    return skipped;
  }

  /** What the teacher should know, a line each. */
  public List<String> notes() {
    return notes;
  }

  /** For each question on which one answer passes on several sheets, the worst such answer. */
  List<String> copies() {
    List<String> lines = new ArrayList<>();
    for (Exercise exercise :
        homework.varied().isEmpty() ? List.<Exercise>of() : homework.marked()) {
      List<AnswerKey> keys = sheets.stream().map(exercise::key).filter(Objects::nonNull).toList();
      // Where ranges overlap most, one of them starts.
      Map<BigDecimal, AnswerKey> starts = new TreeMap<>();
      keys.forEach(
          key ->
              starts.put(
                  key.form().notation().isExact() ? key.centre() : key.ends(key.places()).get(0),
                  key));
      long most = 1;
      String worst = "";
      for (Map.Entry<BigDecimal, AnswerKey> start : starts.entrySet()) {
        long passes = keys.stream().filter(key -> key.miss(start.getKey()).signum() <= 0).count();
        if (passes > most) {
          most = passes;
          AnswerKey key = start.getValue();
          worst = key.form().notation().isExact() ? key.shown() : key.written(start.getKey());
        }
      }
      if (most > 1 && exercise.choices(sheets.get(0)).isEmpty()) {
        lines.add(
            "%s passes question %d on %d of the %d sheets"
                .formatted(worst, exercise.number(), most, sheets.size()));
      }
    }
    return lines;
  }

  /** That some sheets would pass a likely mistake or a copied answer, if they would. */
  public List<Diagnostic> warnings() {
    String who = homework.trials() == null ? "working" : "a program";
    List<Diagnostic> warnings = new ArrayList<>();
    warn(
        warnings,
        "hidden-mistake",
        "Some sheets cannot tell a likely mistake from the right rules.",
        blind.stream()
            .map(
                one ->
                    "%d of %d may pass %s that %s"
                        .formatted(one.sheets().size(), sheets.size(), who, one.mistake().named()))
            .toList(),
        "key.html says whose. `rollbook mistakes` finds inputs, or a roll, that show each.");
    warn(
        warnings,
        "copied-answer",
        "An answer that is copied from another sheet could pass.",
        copies(),
        "To make that rarer, vary what the answer depends on more widely"
            + (homework.trials() == null ? "." : ", or set more `trials`."));
    return warnings;
  }

  private static void warn(
      List<Diagnostic> warnings, String code, String message, List<String> lines, String advice) {
    if (!lines.isEmpty()) {
      warnings.add(
          Diagnostic.warning(
              code,
              null,
              message,
              Stream.concat(lines.stream(), Stream.of(advice)).toArray(String[]::new)));
    }
  }

  /** As in "30 sheets of 2 questions". */
  public String summary() {
    return Figures.count(sheets.size(), "sheet")
        + " of "
        + Figures.count(homework.exercises().size(), "question");
  }

  /** The key, with a row for each answer. */
  public String keyCsv() {
    List<String> own = List.of("student", "question", "value", "fraction", "tolerance");
    List<String> header = new ArrayList<>(own.subList(0, 1));
    for (String input : sheets.get(0).inputs().keySet()) {
      header.add(own.contains(input.toLowerCase(Locale.ROOT)) ? "input." + input : input);
    }
    header.addAll(own.subList(1, own.size()));
    List<List<String>> rows = new ArrayList<>(List.of(header));
    for (StudentSheet sheet : sheets) {
      for (int at = 0; at < sheet.keys().size(); at++) {
        AnswerKey key = sheet.keys().get(at);
        Fraction fraction = key.exact().fraction();
        List<String> row = new ArrayList<>(List.of(Csv.text(sheet.student().name())));
        sheet.inputs().values().forEach(value -> row.add(value.toString()));
        row.add(Integer.toString(homework.marked().get(at).number()));
        boolean choice = key.form().notation() == AnswerForm.Notation.CHOICE;
        row.add(
            choice
                ? key.shown()
                : AnswerKey.plain(AnswerKey.decimal(key.exact()).round(MathContext.DECIMAL64)));
        row.add(fraction == null || choice ? "" : Csv.text(fraction.toString()));
        row.add(AnswerKey.plain(key.tolerance()));
        rows.add(row);
      }
    }
    return Csv.table(rows);
  }
}
