package rollbook.internal.classroom.worksheet;

import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.classroom.worksheet.Homework.Sheet;
import rollbook.internal.report.export.Csv;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;

/** A class's sheets, with what they can and cannot catch. */
public final class Worksheet {

  private static final int MOST_ROLLED = 3;

  private final Homework homework;
  private final List<Sheet> sheets;
  private final List<String> notes;
  private final List<Blind> blind = new ArrayList<>();
  private final List<Mistake> skipped = new ArrayList<>();

  /** A likely mistake, and the students whose sheets cannot tell it from the right rules. */
  record Blind(Mistake mistake, List<Sheet> sheets) {}

  /** Throws a {@link Refusal} if some sheet has no key. */
  public Worksheet(Homework homework) {
    this.homework = homework;
    this.sheets = homework.sheets();
    this.notes = new ArrayList<>(homework.roster.notes());
    noteSharing();
    for (Mistake mistake : Mistake.all(homework.exam, homework.limits, notes)) {
      Map<Map<String, Long>, Boolean> hidden = new HashMap<>();
      List<Sheet> passing =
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

  private static boolean hides(Sheet sheet, Mistake mistake) {
    return mistake
        .solve(sheet.inputs())
        .filter(wrong -> Mistake.caught(sheet.keys(), wrong) < Mistake.SEEN)
        .isPresent();
  }

  /** Whether it changes neither an answer nor, as far as can be found, any trial of this class. */
  private boolean isHarmless(Mistake mistake) {
    for (Sheet sheet : sheets) {
      List<Solution> wrong = mistake.solve(sheet.inputs()).orElse(List.of());
      for (int at = 0; at < wrong.size(); at++) {
        if (!wrong.get(at).sameAs(sheet.keys().get(at).solution())) {
          return false;
        }
      }
    }
    return sheets.stream()
        .map(Sheet::inputs)
        .distinct()
        .limit(MOST_ROLLED)
        .noneMatch(inputs -> mistake.roll(homework.game, inputs) != null);
  }

  private void noteSharing() {
    int sharing = sharing().stream().mapToInt(List::size).sum();
    if (sharing == 0) {
      return;
    }
    int allowed = homework.lottery.allowed(sheets.size());
    notes.add(
        sharing
            + " students share their numbers with another; key.html says who. "
            + (allowed < sheets.size()
                ? "Some must, as `vary` and `require` allow only "
                    + Figures.count(allowed, "variant")
                    + " for "
                    + sheets.size()
                    + " students."
                : "Each name draws on its own, so a wider `vary` or another `seed` may part"
                    + " them."));
  }

  /** The groups of students who have the same inputs. */
  List<List<Sheet>> sharing() {
    return sheets.stream()
        .collect(Collectors.groupingBy(Sheet::inputs, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(group -> group.size() > 1)
        .toList();
  }

  Homework homework() {
    return homework;
  }

  public List<Sheet> sheets() {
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

  /** That some sheets would pass a wrong program, if they would. */
  public List<Diagnostic> warnings() {
    if (blind.isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    for (Blind one : blind) {
      lines.add(
          one.sheets().size()
              + " of "
              + sheets.size()
              + " may pass a program that "
              + one.mistake().named());
    }
    lines.add("key.html says whose. `rollbook mistakes` finds inputs, or a roll, that show each.");
    return List.of(
        Diagnostic.warning(
            "hidden-mistake",
            null,
            "Some sheets cannot tell a likely mistake from the right rules.",
            lines.toArray(new String[0])));
  }

  /** As in "30 sheets of 2 questions". */
  public String summary() {
    return Figures.count(sheets.size(), "sheet")
        + " of "
        + Figures.count(sheets.get(0).keys().size(), "question");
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
    for (Sheet sheet : sheets) {
      for (int at = 0; at < sheet.keys().size(); at++) {
        AnswerKey key = sheet.keys().get(at);
        Fraction fraction = key.exact().fraction();
        List<String> row = new ArrayList<>(List.of(Csv.text(sheet.student().name())));
        sheet.inputs().values().forEach(value -> row.add(value.toString()));
        row.add(Integer.toString(at + 1));
        row.add(AnswerKey.plain(AnswerKey.decimal(key.exact()).round(MathContext.DECIMAL64)));
        row.add(fraction == null ? "" : Csv.text(fraction.toString()));
        row.add(AnswerKey.plain(key.tolerance()));
        rows.add(row);
      }
    }
    return Csv.table(rows);
  }
}
