package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;

/**
 * A question that has one figure or a verdict in each run, and so a column in the table of runs.
 * Each list has an entry for every run, which is empty where a variant does not ask the question.
 *
 * @param kind null for a question of verdicts
 * @param ranks how each figure stands within its series
 */
record SweptQuestion(
    String label,
    Answer.@Nullable Kind kind,
    List<Worded> figures,
    Map<Integer, Answer.Comparison> verdicts,
    List<List<String>> warnings,
    List<Rank> ranks) {
  /** A table of no more words than this gets a column for the chance of each. */
  private static final int MOST_WORDS = 6;

  /**
   * The columns that a question fills: of a distribution, its mean, or the chance of each of a few
   * words.
   */
  static List<SweptQuestion> of(Asked asked, SweepAxes axes) {
    Map<Integer, Answer.Table> tables = asked.answers(Answer.Table.class);
    Map<String, Map<Integer, Answer.Figure>> columns = new LinkedHashMap<>();
    columns.put(asked.label(), asked.answers(Answer.Figure.class));
    Map<Integer, Answer.Figure> means = new TreeMap<>();
    tables.forEach(
        (run, table) -> Optional.ofNullable(table.mean()).ifPresent(mean -> means.put(run, mean)));
    columns.put(Asked.meanLabel(asked.label()), means);
    for (String word : means.isEmpty() ? fewWords(tables.values()) : List.<String>of()) {
      Map<Integer, Answer.Figure> chances = new TreeMap<>();
      tables.forEach((run, table) -> chances.put(run, chanceOf(word, table)));
      columns.put(Asked.chanceLabel(asked.label(), word), chances);
    }
    List<SweptQuestion> questions = new ArrayList<>();
    columns.values().removeIf(Map::isEmpty);
    columns.forEach((label, figures) -> questions.add(of(label, figures, Map.of(), asked, axes)));
    Map<Integer, Answer.Comparison> verdicts = asked.answers(Answer.Comparison.class);
    if (!verdicts.isEmpty()) {
      questions.add(of(asked.label(), Map.of(), verdicts, asked, axes));
    }
    return questions;
  }

  private static SweptQuestion of(
      String label,
      Map<Integer, Answer.Figure> figures,
      Map<Integer, Answer.Comparison> verdicts,
      Asked asked,
      SweepAxes axes) {
    int decimals =
        Worded.decimals(
            figures.values().stream().flatMap(figure -> Stream.ofNullable(figure.simulated())));
    List<Worded> worded =
        new ArrayList<>(Collections.nCopies(asked.warnings().size(), Worded.NOTHING));
    List<List<String>> warnings = new ArrayList<>(asked.warnings());
    figures.forEach(
        (run, figure) -> {
          worded.set(
              run, new Worded(figure.kind(), figure.exact(), figure.simulated(), decimals, true));
          warnings.set(
              run,
              Stream.concat(Stream.ofNullable(figure.caveat()), warnings.get(run).stream())
                  .toList());
        });
    List<Rank> ranks = new ArrayList<>(Collections.nCopies(worded.size(), Rank.NONE));
    for (List<Integer> series : axes.series()) {
      List<Rank> along = Rank.along(series.stream().map(worded::get).toList());
      IntStream.range(0, series.size()).forEach(at -> ranks.set(series.get(at), along.get(at)));
    }
    Answer.Kind kind = figures.values().stream().map(Answer.Figure::kind).findFirst().orElse(null);
    return new SweptQuestion(label, kind, worded, verdicts, warnings, ranks);
  }

  private static List<String> fewWords(Collection<Answer.Table> tables) {
    List<String> words =
        tables.stream()
            .flatMap(table -> table.rows().stream())
            .map(row -> row.outcome().text())
            .distinct()
            .limit(MOST_WORDS + 1L)
            .sorted()
            .toList();
    return words.size() > MOST_WORDS
            || tables.stream().anyMatch(table -> table.columns().size() > 1)
        ? List.of()
        : words;
  }

  private static Answer.Figure chanceOf(String word, Answer.Table table) {
    for (Answer.Row row : table.rows()) {
      if (row.outcome().text().equals(word)) {
        return new Answer.Figure(Answer.Kind.CHANCE, word, row.exact(), row.simulated(), null);
      }
    }
    // A word with no row is impossible if the table is exact; otherwise its chance is not known.
    boolean impossible =
        !table.rows().isEmpty()
            && table.rows().stream().allMatch(r -> r.exact() != null && !r.exact().approximate());
    return new Answer.Figure(
        Answer.Kind.CHANCE, word, impossible ? Exact.of(Fraction.of(0, 1)) : null, null, null);
  }

  /**
   * The questions in groups that can share a scale: figures of one kind, and each verdict alone.
   */
  static List<List<SweptQuestion>> byKind(List<SweptQuestion> questions) {
    Map<Object, List<SweptQuestion>> groups = new LinkedHashMap<>();
    for (SweptQuestion question : questions) {
      groups
          .computeIfAbsent(
              question.kind() == null ? question.label() : question.kind(),
              unused -> new ArrayList<>())
          .add(question);
    }
    return List.copyOf(groups.values());
  }

  /** What figures of this one's kind are called. */
  String noun() {
    return switch (Objects.requireNonNullElse(kind, Answer.Kind.CHANCE)) {
      case CHANCE -> "chance";
      case TIMES -> "count";
      case MEAN -> "mean";
      case VARIANCE -> "variance";
      case DEVIATION -> "standard deviation";
      case MEDIAN -> "median";
      case PERCENTILE -> "percentile";
      case MODE -> "mode";
      case NUMBER -> "number";
      case SEARCH -> "value";
    };
  }

  /** The label without its kind: "sword" for "mean of sword". */
  String shortLabel() {
    String lead = noun() + " of ";
    return label.startsWith(lead) ? label.substring(lead.length()) : label;
  }

  boolean isChance() {
    return kind == null || kind == Answer.Kind.CHANCE;
  }

  /** Says where it peaks within a series, such as "highest at dice = 10", if it does. */
  Optional<String> peak(List<Integer> series, SweepAxes axes) {
    List<String> top = new ArrayList<>();
    List<String> close = new ArrayList<>();
    series.stream()
        .filter(run -> ranks.get(run) != Rank.NONE)
        .forEach(run -> (ranks.get(run).isPeak() ? top : close).add(axes.value(run, axes.swept())));
    String doubt = close.isEmpty() ? "" : ", but too close to tell from " + listed(close);
    return top.isEmpty()
        ? Optional.empty()
        : Optional.of("highest at " + axes.swept() + " = " + listed(top) + doubt);
  }

  static String listed(List<String> values) {
    int last = values.size() - 1;
    if (last > 6) {
      return String.join(", ", values.subList(0, 5)) + " and " + (last - 4) + " more";
    }
    return last == 0
        ? values.get(0)
        : String.join(", ", values.subList(0, last)) + " and " + values.get(last);
  }
}
