package rollbook.internal.simulate.stats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;

/** The columns of a {@link TrialBuffer} that each question has, and the tally that counts them. */
public final class TrialLayout {
  private static final int MOST_ROWS = 1024;
  private static final int MOST_CELLS = 1 << 18;

  /**
   * The columns of one question, from {@code start} on. The condition of its {@code given}, if it
   * has one, is in the column before them.
   *
   * @param listsValues whether equal values must be equal cells
   */
  public record Entry(Question question, List<Shown> values, int start, boolean listsValues) {}

  private record Asked(List<Shown> values, boolean listsValues, Function<Entry, Tally> tally) {}

  private final List<Entry> entries = new ArrayList<>();
  private final List<Supplier<Tally>> tallies = new ArrayList<>();
  private final int width;

  /** Gives each boxed value of a table one cell, in all the blocks of a series. */
  private final TrialBuffer interned = new TrialBuffer(0, 0);

  private final Map<Outcome, Long> cells = new HashMap<>();

  public TrialLayout(List<Question> questions) {
    int column = 0;
    for (Question question : questions) {
      column += question.given() == null ? 0 : 1;
      Asked asked = question.ask().accept(new Asks());
      Entry entry = new Entry(question, asked.values, column, asked.listsValues);
      entries.add(entry);
      tallies.add(() -> asked.tally.apply(entry));
      column += asked.values.size();
    }
    width = column;
  }

  public List<Entry> entries() {
    return entries;
  }

  /** All that the questions evaluate. */
  public List<Expr> expressions() {
    List<Expr> all = new ArrayList<>();
    for (Entry entry : entries) {
      Expr given = entry.question.given();
      if (given != null) {
        all.add(given);
      }
      entry.values.forEach(shown -> all.add(shown.value()));
    }
    return all;
  }

  /** How many trials are run at a time. */
  public int rows() {
    return Math.max(1, Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, width)));
  }

  public TrialBuffer newBuffer() {
    return new TrialBuffer(width, rows());
  }

  List<Tally> newTallies() {
    return tallies.stream().map(Supplier::get).toList();
  }

  synchronized long intern(Outcome value) {
    return cells.computeIfAbsent(value, interned::box);
  }

  synchronized Outcome interned(long cell) {
    return interned.unbox(cell);
  }

  private final class Asks implements Question.Ask.Visitor<Asked> {
    private List<Shown> one(Expr value) {
      return List.of(new Shown("", value, Shown.Style.NUMBER));
    }

    private Asked moments(Expr value, Answer.Kind kind) {
      return new Asked(one(value), false, entry -> new MomentTally(entry, kind));
    }

    private Asked table(List<Shown> columns) {
      return new Asked(columns, true, entry -> new TableTally(entry, TrialLayout.this));
    }

    @Override
    public Asked visitChance(Question.Chance chance) {
      return new Asked(one(chance.condition()), false, entry -> new ChanceTally(entry, false));
    }

    @Override
    public Asked visitTimes(Question.Times times) {
      return new Asked(one(times.condition()), false, entry -> new ChanceTally(entry, true));
    }

    @Override
    public Asked visitMean(Question.Mean mean) {
      return moments(mean.value(), Answer.Kind.MEAN);
    }

    @Override
    public Asked visitSpread(Question.Spread spread) {
      return moments(spread.value(), spread.root() ? Answer.Kind.DEVIATION : Answer.Kind.VARIANCE);
    }

    @Override
    public Asked visitQuantile(Question.Quantile quantile) {
      return table(one(quantile.value()));
    }

    @Override
    public Asked visitMode(Question.Mode mode) {
      return table(one(mode.value()));
    }

    @Override
    public Asked visitDistribution(Question.Distribution distribution) {
      return table(distribution.columns());
    }

    @Override
    public Asked visitFirst(Question.First first) {
      return new Asked(first.columns(), false, entry -> new FirstTally(entry, first.count()));
    }

    @Override
    public Asked visitWays(Question.Ways ways) {
      throw new IllegalArgumentException("ways are counted, not simulated");
    }

    @Override
    public Asked visitCompare(Question.Compare compare) {
      List<Shown> both = List.of(compare.first(), compare.second());
      return new Asked(both, false, entry -> new CompareTally(entry, compare));
    }
  }
}
