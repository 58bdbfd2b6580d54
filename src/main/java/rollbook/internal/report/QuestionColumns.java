package rollbook.internal.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Run;
import rollbook.internal.report.Comparison.Cell;
import rollbook.internal.report.Comparison.Column;
import rollbook.internal.report.Comparison.Mark;

/** Turns each question into the columns that it fills in a comparison, as yet unmarked. */
final class QuestionColumns {
  /** A table of no more words than this gets a column for the chance of each. */
  private static final int MOST_WORDS = 6;

  /** As many columns as a line has room for. */
  private static final int ROOMY = 3;

  private final int runs;
  private final List<Column> columns = new ArrayList<>();
  private final List<List<Cell>> cells = new ArrayList<>();
  private final List<String> omitted = new ArrayList<>();

  /** The columns of all the questions or, if tables would crowd the others out, of those others. */
  static QuestionColumns of(List<Run> runs) {
    List<Asked> questions = Asked.across(runs);
    QuestionColumns all = new QuestionColumns(runs.size(), questions, true);
    if (all.columns.size() <= ROOMY) {
      return all;
    }
    QuestionColumns asked = new QuestionColumns(runs.size(), questions, false);
    return asked.columns.size() > 1 ? asked : all;
  }

  private QuestionColumns(int runs, List<Asked> questions, boolean withTables) {
    this.runs = runs;
    for (Asked question : questions) {
      int before = columns.size();
      addFigures(question.label(), question.answers(Answer.Figure.class));
      addVerdicts(question.label(), question.answers(Answer.Comparison.class));
      if (withTables) {
        addTables(question.label(), question.answers(Answer.Table.class));
      }
      if (columns.size() == before) {
        omitted.add(question.label());
      }
    }
  }

  List<Column> columns() {
    return columns;
  }

  /** For each column, a cell for each run. */
  List<List<Cell>> cells() {
    return cells;
  }

  List<String> omitted() {
    return omitted;
  }

  private void addFigures(String label, Map<Integer, Answer.Figure> figures) {
    if (!figures.isEmpty()) {
      List<Cell> column = add(new Column(label, figures.values().iterator().next().kind()));
      figures.forEach((run, figure) -> column.set(run, new Cell(figure, null, Mark.NONE)));
    }
  }

  private void addVerdicts(String label, Map<Integer, Answer.Comparison> verdicts) {
    if (!verdicts.isEmpty()) {
      List<Cell> column = add(new Column(label, null));
      verdicts.forEach((run, verdict) -> column.set(run, new Cell(null, verdict, Mark.NONE)));
    }
  }

  private List<Cell> add(Column column) {
    List<Cell> empty = new ArrayList<>(Collections.nCopies(runs, Cell.EMPTY));
    columns.add(column);
    cells.add(empty);
    return empty;
  }

  private void addTables(String label, Map<Integer, Answer.Table> tables) {
    Map<Integer, Answer.Figure> means = new TreeMap<>();
    tables.forEach(
        (run, table) -> {
          if (table.mean() != null) {
            means.put(run, table.mean());
          }
        });
    if (!means.isEmpty()) {
      addFigures(meanLabel(label), means);
      return;
    }
    Set<String> words = new TreeSet<>();
    for (Answer.Table table : tables.values()) {
      for (Answer.Row row : table.rows()) {
        words.add(row.outcome().text());
        if (words.size() > MOST_WORDS || table.columns().size() > 1) {
          return;
        }
      }
    }
    for (String word : words) {
      String heading = chanceLabel(label, word);
      Map<Integer, Answer.Figure> chances = new TreeMap<>();
      tables.forEach((run, table) -> chances.put(run, chanceOf(word, heading, table)));
      addFigures(heading, chances);
    }
  }

  /** What the mean of the table with this label is called. */
  static String meanLabel(String table) {
    String subject = table.replaceFirst("^distribution of ", "");
    return subject.equals(table) ? table + " (mean)" : "mean of " + subject;
  }

  /** What one row's chance in the table with this label is called. */
  static String chanceLabel(String table, String outcome) {
    return table.equals("distribution of outcome")
        ? "chance of " + outcome
        : table.replaceFirst("^distribution of ", "") + ": " + outcome;
  }

  private static Answer.Figure chanceOf(String word, String label, Answer.Table table) {
    for (Answer.Row row : table.rows()) {
      if (row.outcome().text().equals(word)) {
        return new Answer.Figure(Answer.Kind.CHANCE, label, row.exact(), row.simulated(), null);
      }
    }
    // A word with no row is impossible if the table is exact; otherwise its chance is not known.
    boolean impossible =
        !table.rows().isEmpty()
            && table.rows().stream().allMatch(r -> r.exact() != null && !r.exact().approximate());
    return new Answer.Figure(
        Answer.Kind.CHANCE, label, impossible ? Exact.of(Fraction.of(0, 1)) : null, null, null);
  }
}
