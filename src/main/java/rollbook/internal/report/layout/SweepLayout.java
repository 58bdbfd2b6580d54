package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.layout.DistributionTables.Named;
import rollbook.internal.report.model.Block;

/** Several runs, compared. */
final class SweepLayout {
  /** More runs than this leave out their {@code say} lines. */
  private static final int MOST_SPEAKING = 4;

  /** More runs than this leave out their distributions. */
  private static final int MOST_SIDE_BY_SIDE = 30;

  /** As many questions as a line has room for. */
  private static final int ROOMY = 3;

  private final List<Run> runs;
  private final View view;
  private final SweepAxes axes;
  private final ChartMaker maker;
  private final List<Block> blocks = new ArrayList<>();

  private SweepLayout(Results results, View view) {
    this.runs = results.runs();
    this.view = view;
    this.axes = new SweepAxes(results);
    this.maker = new ChartMaker(results);
  }

  static List<Block> of(Results results, View view) {
    return new SweepLayout(results, view).blocks();
  }

  private List<Block> blocks() {
    List<SweptQuestion> asked = new ArrayList<>();
    List<SweptQuestion> all = new ArrayList<>();
    List<Block> distributions = new ArrayList<>();
    List<String> omitted = new ArrayList<>();
    for (Asked question : Asked.across(runs)) {
      List<SweptQuestion> columns = SweptQuestion.of(question, axes);
      boolean byWord = !columns.isEmpty() && columns.get(0).isChance();
      Optional<Block> section = byWord ? Optional.empty() : distributions(question);
      section.ifPresent(distributions::add);
      all.addAll(columns);
      boolean ofTables = !byWord && !question.answers(Answer.Table.class).isEmpty();
      asked.addAll(ofTables ? List.of() : columns);
      if (section.isEmpty() && (ofTables || columns.isEmpty())) {
        omitted.add(question.label());
      }
    }
    // The means of distributions give way where the other questions need the room.
    List<SweptQuestion> questions = all.size() > ROOMY && asked.size() > 1 ? asked : all;
    if (asked.isEmpty()) {
      blocks.addAll(distributions);
    }
    if (!questions.isEmpty()) {
      addFigures(questions);
    }
    if (!asked.isEmpty()) {
      blocks.addAll(distributions);
    }
    if (runs.size() <= MOST_SPEAKING && !axes.hasVariants()) {
      runs.stream()
          .flatMap(run -> run.said().stream())
          .forEach(line -> blocks.add(new Block.Paragraph(line, Block.Tone.VERBATIM)));
    } else if (!runs.get(0).said().isEmpty()) {
      omitted.add("the `say` lines");
    }
    if (!omitted.isEmpty()) {
      blocks.add(
          Block.note(
              "Shown only for a single run, or in JSON: " + String.join("; ", omitted) + "."));
    }
    return blocks;
  }

  private void addFigures(List<SweptQuestion> questions) {
    blocks.addAll(new SweepCharts(maker, axes).of(questions));
    List<SweepGrid> grids =
        questions.stream().anyMatch(question -> question.kind() == null)
            ? List.of()
            : SweepGrid.of(axes, runs.size());
    grids.forEach(grid -> blocks.addAll(grid.sections(questions, maker.confidence())));
    if (grids.isEmpty()) {
      blocks.add(new SweepTable(questions, axes).build(maker.confidence()));
    }
    for (SweptQuestion question : questions) {
      for (List<Integer> series : axes.series()) {
        String name = axes.name(series).isEmpty() ? "" : " (" + axes.name(series) + ")";
        question
            .peak(series, axes)
            .ifPresent(peak -> blocks.add(Block.text(question.label() + name + ": " + peak)));
      }
    }
  }

  /** A question's distributions, a column each, if they are few enough and of like outcomes. */
  private Optional<Block> distributions(Asked question) {
    List<Named> tables = new ArrayList<>();
    question
        .answers(Answer.Table.class)
        .forEach((run, table) -> tables.add(new Named(axes.name(run), table)));
    tables.removeIf(one -> one.table().rows().isEmpty());
    if (tables.size() > MOST_SIDE_BY_SIDE
        || tables.stream()
                .map(
                    one ->
                        one.table().rows().get(0).outcome().parts().stream()
                            .map(Outcome::getClass)
                            .toList())
                .distinct()
                .count()
            != 1) {
      return Optional.empty();
    }
    View seen = Shares.areOfNumbers(tables.get(0).table()) ? view : View.EXACTLY;
    List<String> warnings = question.warnings().stream().flatMap(List::stream).distinct().toList();
    List<Block> own = new ArrayList<>();
    if (tables.stream().allMatch(one -> DistributionCharts.fitsAnAxis(one.table()))) {
      own.add(
          ChartMaker.warned(
              new DistributionCharts(maker, seen).overlay(question.label(), tables),
              warnings.stream()));
    }
    own.addAll(new DistributionTables(maker.confidence(), seen).sideBySide(tables));
    warnings.forEach(warning -> own.add(Block.warning(warning)));
    return Optional.of(new Block.Section(seen.title(question.label()), own));
  }
}
