package rollbook.internal.strategy.play;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.answer.ChoiceTable;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.strategy.graph.GameGraph;
import rollbook.internal.strategy.graph.ValueCodes;

/** One choice's part of a strategy: an option for each state, by only the slots that it needs. */
public final class DecisionTable {
  final Stmt.Choice choice;
  final ValueCodes codes;
  final List<CodeColumn> factors;
  final CodeColumn options;

  private DecisionTable(
      Stmt.Choice choice, ValueCodes codes, List<CodeColumn> factors, CodeColumn options) {
    this.choice = choice;
    this.codes = codes;
    List<CodeColumn> needed = thresholdLast(factors, options);
    int[] sorted = CodeColumn.sorted(options.ranks.length, needed);
    int[] rows =
        IntStream.range(0, sorted.length)
            .filter(at -> at == 0 || !CodeColumn.agree(needed, sorted[at - 1], sorted[at]))
            .map(at -> sorted[at])
            .toArray();
    this.factors = needed.stream().map(column -> column.select(rows)).toList();
    this.options = options.select(rows);
  }

  /**
   * The table for some of a choice's states.
   *
   * @param meaning what the options are
   * @param option gives the code of each state's
   */
  public static DecisionTable of(
      GameGraph graph, Stmt.Choice choice, int[] states, Shown meaning, IntToLongFunction option) {
    int[] slots = graph.game().states().before(choice);
    List<CodeColumn> columns = new ArrayList<>();
    List<CodeColumn> nameless = new ArrayList<>();
    int[] settings = graph.game().lastSettings(choice);
    for (int column :
        IntStream.range(0, slots.length)
            .boxed()
            .sorted(Comparator.comparingInt(at -> settings[slots[at]]))
            .toList()) {
      columns.add(
          CodeColumn.of(
              graph.game().slots().meaning(slots[column]),
              Arrays.stream(states).mapToLong(state -> graph.code(state, column)).toArray(),
              graph.codes()));
      if (!graph.game().slots().isDescribed(slots[column])) {
        nameless.add(columns.get(columns.size() - 1));
      }
    }
    CodeColumn options =
        CodeColumn.of(meaning, Arrays.stream(states).mapToLong(option).toArray(), graph.codes());
    return new DecisionTable(choice, graph.codes(), needed(columns, nameless, options), options);
  }

  /**
   * Drops every factor that the others make needless. It tries first those that a player has no
   * name for, and then those with the most values.
   */
  private static List<CodeColumn> needed(
      List<CodeColumn> all, List<CodeColumn> nameless, CodeColumn options) {
    List<CodeColumn> needed = all;
    for (CodeColumn column :
        all.stream()
            .sorted(
                Comparator.<CodeColumn, Boolean>comparing(one -> !nameless.contains(one))
                    .thenComparingInt(one -> -one.values.length))
            .toList()) {
      List<CodeColumn> others = without(needed, column);
      if (changes(others, others, options) == 0) {
        needed = others;
      }
    }
    return needed;
  }

  /**
   * Puts last the factor to state thresholds on: the one that was set last, as a player would,
   * unless the option swings to and fro along it and not along another.
   */
  private static List<CodeColumn> thresholdLast(List<CodeColumn> factors, CodeColumn options) {
    for (int at = factors.size() - 1; at >= 0 && factors.size() > 1; at--) {
      List<CodeColumn> others = without(factors, factors.get(at));
      List<CodeColumn> order = Stream.concat(others.stream(), Stream.of(factors.get(at))).toList();
      if (factors.get(at).type() == Type.POOL
          || changes(order, others, options) <= 2 * groups(others, options.ranks.length)) {
        return order;
      }
    }
    return factors;
  }

  private static List<CodeColumn> without(List<CodeColumn> columns, CodeColumn dropped) {
    return columns.stream().filter(column -> !column.equals(dropped)).toList();
  }

  /** How often, with the rows in order, the option changes while some columns do not. */
  private static long changes(List<CodeColumn> order, List<CodeColumn> steady, CodeColumn options) {
    int[] rows = CodeColumn.sorted(options.ranks.length, order);
    return IntStream.range(1, rows.length)
        .filter(
            at ->
                options.ranks[rows[at - 1]] != options.ranks[rows[at]]
                    && CodeColumn.agree(steady, rows[at - 1], rows[at]))
        .count();
  }

  private static long groups(List<CodeColumn> columns, int size) {
    int[] rows = CodeColumn.sorted(size, columns);
    return 1
        + IntStream.range(1, size)
            .filter(at -> !CodeColumn.agree(columns, rows[at - 1], rows[at]))
            .count();
  }

  /** An expression that gives the table's option, from the frame as it stands at the choice. */
  public Expr lookup() {
    return new DecisionTree(this).build();
  }

  public ChoiceTable shown(int use, Words words) {
    return new ChoiceTable(
        choice.span().line(),
        use,
        options.meaning.label(),
        choice.opponent(),
        factors.stream().map(factor -> shown(factor, words)).toList(),
        shown(options, words));
  }

  private ChoiceTable.Column shown(CodeColumn column, Words words) {
    return new ChoiceTable.Column(
        column.meaning.label(),
        Arrays.stream(column.values)
            .mapToObj(code -> outcome(code, column.meaning, codes, words))
            .toList(),
        column.ranks);
  }

  /** The value that a code stands for, as results show it. */
  public static Outcome outcome(long code, Shown meaning, ValueCodes codes, Words words) {
    return switch (meaning.value().type()) {
      case POOL ->
          new Outcome.Joint(
              codes
                  .pool(code)
                  .faces()
                  .mapToObj(face -> whole(face, Shown.Style.NUMBER, words))
                  .toList());
      case WHOLE -> whole(code, meaning.style(), words);
      case FRACTION -> {
        Ratio value = codes.number(code, Type.FRACTION);
        yield Outcome.Numeric.of(value.top(), value.bottom());
      }
    };
  }

  private static Outcome whole(long code, Shown.Style style, Words words) {
    return switch (style) {
      case TRUTH -> new Outcome.Truth(code != 0);
      case WORD -> new Outcome.Word(words.text(code));
      case NUMBER ->
          Words.isWord(code) ? new Outcome.Word(words.text(code)) : new Outcome.Numeric(code, 1);
    };
  }
}
