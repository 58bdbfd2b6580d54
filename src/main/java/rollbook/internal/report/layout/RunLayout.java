package rollbook.internal.report.layout;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.layout.DistributionTables.Named;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Pictures;

/** The answers of one run, in the order in which they were asked. */
final class RunLayout implements Answer.Visitor<List<Block>> {
  private static final int MOST_WAYS = 12;
  private static final int LONGEST_FACES = 60;

  private final Run run;
  private final View view;
  private final ChartMaker maker;

  private RunLayout(Results results, View view) {
    this.run = results.runs().get(0);
    this.view = view;
    this.maker = new ChartMaker(results);
  }

  /** The blocks of the only run of some results. */
  static List<Block> of(Results results, View view) {
    RunLayout layout = new RunLayout(results, view);
    List<Named> numbers = new ArrayList<>();
    for (Answer answer : layout.run.answers()) {
      if (answer instanceof Answer.Table table && DistributionCharts.fitsAnAxis(table)) {
        numbers.add(new Named(Asked.subject(table.label()), table));
      }
    }
    List<Block> blocks = new ArrayList<>();
    // One value, whole and under a condition, is clearer as two histograms.
    if (numbers.stream().map(one -> one.table().columns()).distinct().count() > 1) {
      Chart shared =
          new DistributionCharts(layout.maker, view).overlay("distributions compared", numbers);
      blocks.add(ChartMaker.warned(shared, layout.warnings()));
    }
    if (results.ofExpressions()
        && numbers.size() > 1
        && numbers.size() == layout.run.answers().size()) {
      blocks.addAll(new DistributionTables(layout.maker.confidence(), view).sideBySide(numbers));
      layout.warnings().map(Block::warning).forEach(blocks::add);
    } else {
      layout.addEach(blocks);
    }
    layout.run.said().forEach(line -> blocks.add(new Block.Paragraph(line, Block.Tone.VERBATIM)));
    return blocks;
  }

  private Stream<String> warnings() {
    return run.warnings().stream().map(Run.Warning::message).distinct();
  }

  /** Neighbouring figures share a table, and every other answer has a section. */
  private void addEach(List<Block> blocks) {
    List<Warned> figures = new ArrayList<>();
    for (int at = 0; at < run.answers().size(); at++) {
      Answer answer = run.answers().get(at);
      if (answer instanceof Answer.Figure figure && figure.kind() != Answer.Kind.SEARCH) {
        figures.add(new Warned(figure, run.warningsOf(at)));
      } else {
        blocks.addAll(figures(figures, "chances"));
        figures.clear();
        List<String> warnings = run.warningsOf(at);
        List<Block> own = new ArrayList<>(answer.accept(this));
        own.replaceAll(
            block ->
                block instanceof Chart chart ? ChartMaker.warned(chart, warnings.stream()) : block);
        warnings.forEach(warning -> own.add(Block.warning(warning)));
        blocks.add(new Block.Section(viewOf(answer).title(answer.label()), own));
      }
    }
    blocks.addAll(figures(figures, "chances"));
    if (Pictures.of(new Document("", "", blocks)).isEmpty()) {
      List<Warned> all = new ArrayList<>();
      for (int at = 0; at < run.answers().size(); at++) {
        if (run.answers().get(at) instanceof Answer.Figure figure
            && figure.kind() != Answer.Kind.SEARCH) {
          all.add(new Warned(figure, run.warningsOf(at)));
        }
      }
      bars(all, "figures", false).ifPresent(blocks::add);
    }
  }

  private View viewOf(Answer answer) {
    return answer instanceof Answer.Table table && Shares.areOfNumbers(table) ? view : View.EXACTLY;
  }

  /** A figure, with all that must be said beside it. */
  private record Warned(Answer.Figure figure, List<String> others) {
    List<String> warnings() {
      return Stream.concat(Stream.ofNullable(figure.caveat()), others.stream()).toList();
    }
  }

  /** A table of figures, and a chart of the chances among them. */
  private List<Block> figures(List<Warned> figures, String title) {
    if (figures.isEmpty()) {
      return List.of();
    }
    List<Answer.Figure> all = figures.stream().map(Warned::figure).toList();
    DataTable.Builder table =
        Worded.columns(new DataTable.Builder().column("", Holds.WORDS), maker.confidence())
            .column("", Holds.FRACTIONS);
    for (Warned one : figures) {
      Worded figure = Worded.among(one.figure(), all);
      List<Cell> cells =
          new ArrayList<>(List.of(Cell.of(one.figure().label()).warned(one.warnings())));
      cells.addAll(figure.sides());
      cells.add(figure.fraction());
      table.row(cells);
    }
    return Stream.<Block>concat(Stream.of(table.build()), bars(figures, title, true).stream())
        .toList();
  }

  private Optional<Chart> bars(List<Warned> figures, String title, boolean chances) {
    List<Answer.Figure> all = figures.stream().map(Warned::figure).toList();
    List<Warned> drawn =
        figures.stream()
            .filter(one -> (one.figure().kind() == Answer.Kind.CHANCE) == chances)
            .toList();
    List<Chart.Point> points =
        drawn.stream()
            .map(one -> Worded.among(one.figure(), all).at(0, one.figure().label()))
            .toList();
    return maker
        .bars(title, "question", chances ? "chance" : "value", chances, points)
        .map(
            chart ->
                ChartMaker.warned(chart, drawn.stream().flatMap(one -> one.warnings().stream())));
  }

  private List<Block> plainFigures(Stream<Answer.Figure> figures, String title) {
    return figures(figures.map(figure -> new Warned(figure, List.of())).toList(), title);
  }

  @Override
  public List<Block> figure(Answer.Figure figure) {
    // Any other figure stands in a table with its neighbours.
    Stream<String> found =
        Stream.ofNullable(figure.exact())
            .map(value -> "The answer is " + Figures.number(value) + ".");
    return Stream.concat(found, Stream.ofNullable(figure.caveat())).map(Block::text).toList();
  }

  @Override
  public List<Block> strategy(Answer.Strategy strategy) {
    return strategy.choices().stream().map(StrategyLayout::of).toList();
  }

  @Override
  public List<Block> table(Answer.Table table) {
    if (table.rows().isEmpty()) {
      return List.of(Block.text("No simulated trial met the condition."));
    }
    List<Block> blocks = new ArrayList<>();
    new DistributionCharts(maker, viewOf(table)).of(table).ifPresent(blocks::add);
    blocks.addAll(new DistributionTables(maker.confidence(), viewOf(table)).alone(table));
    blocks.addAll(
        plainFigures(
            Stream.concat(
                Stream.ofNullable(table.mean()).map(mean -> Asked.named("mean", mean)),
                Stream.ofNullable(table.deviation())
                    .map(spread -> Asked.named("standard deviation", spread))),
            ""));
    return blocks;
  }

  @Override
  public List<Block> samples(Answer.Samples samples) {
    if (samples.samples().isEmpty()) {
      return List.of(Block.text("None, as there is no simulated trial to show."));
    }
    if (samples.columns().size() == 1) {
      return List.of(
          Block.text(
              samples.samples().stream().map(Outcome::text).collect(Collectors.joining(", "))));
    }
    DataTable.Builder table = new DataTable.Builder();
    samples.columns().forEach(column -> table.column(column, Holds.COUNTS));
    samples
        .samples()
        .forEach(
            sample -> table.row(sample.parts().stream().map(DistributionTables::cell).toList()));
    return List.of(table.build());
  }

  @Override
  public List<Block> comparison(Answer.Comparison comparison) {
    List<Block> blocks =
        new ArrayList<>(plainFigures(comparison.sides().stream(), comparison.label()));
    Verdicts.sentences(comparison, maker.confidence())
        .forEach(verdict -> blocks.add(Block.text(verdict)));
    return blocks;
  }

  @Override
  public List<Block> ways(Answer.Ways ways) {
    DataTable.Builder table =
        new DataTable.Builder()
            .column("combination", Holds.WORDS)
            .column("orderings", Holds.COUNTS);
    List<Answer.Combination> listed = ways.listed();
    // A line that says "1 more" might as well show it.
    int shown = listed.size() <= MOST_WAYS + 1 ? listed.size() : MOST_WAYS;
    BigInteger orderings = ways.orderings();
    for (Answer.Combination combination : listed.subList(0, shown)) {
      table.row(faces(combination.faces()), Figures.count(combination.orderings()));
      orderings = orderings.subtract(combination.orderings());
    }
    BigInteger more = ways.combinations().subtract(BigInteger.valueOf(shown));
    if (more.signum() > 0 && shown > 0) {
      table.row("… and " + Figures.count(more) + " more", Figures.count(orderings));
    }
    Block total =
        Block.text(
            Figures.count(ways.combinations())
                + (ways.combinations().equals(BigInteger.ONE)
                    ? " combination, "
                    : " combinations, ")
                + (Figures.count(ways.orderings()) + " of " + Figures.count(ways.rolls()))
                + (" orderings ("
                    + Figures.percent(Exact.of(Fraction.of(ways.orderings(), ways.rolls())))
                    + ")"));
    return shown == 0 ? List.of(total) : List.of(table.build(), total);
  }

  /** "1, 2, 6"; many dice are counted: "40 × 1, 2 × 6". */
  private static String faces(List<Outcome> faces) {
    StringJoiner text = new StringJoiner(", ").setEmptyValue("no dice");
    for (int at = 0; at < faces.size(); ) {
      int same = 1;
      while (faces.size() > MOST_WAYS
          && at + same < faces.size()
          && faces.get(at + same).compareTo(faces.get(at)) == 0) {
        same++;
      }
      if (text.length() > LONGEST_FACES) {
        return text + ", …";
      }
      text.add((same > 1 ? same + " × " : "") + faces.get(at).text());
      at += same;
    }
    return text.toString();
  }

  @Override
  public List<Block> unanswered(Answer.Unanswered unanswered) {
    return List.of(Block.text("Not answered: " + unanswered.reason() + "."));
  }

  @Override
  public List<Block> worked(Answer.Worked worked) {
    return WorkingLayout.of(worked.working());
  }
}
