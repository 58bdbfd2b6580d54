package rollbook.internal.strategy.graph;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.exact.Solver;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.strategy.prepare.Effects;

/** The odds of one random step. The exact engine gives those of numbers, and of a single die. */
final class RollOdds {
  /** What one call of the exact engine costs, apart from its steps. */
  private static final long CALL_STEPS = 50_000;

  private final Program program;
  private final List<Type> slots;
  private final ValueCodes codes;
  private final EdgeLabels labels;
  private final SearchBudget budget;
  private final Limits limits;
  private final Solver solver;
  private double doubt;

  RollOdds(
      Program program,
      List<Type> slots,
      ValueCodes codes,
      EdgeLabels labels,
      SearchBudget budget,
      Limits limits) {
    this.program = program;
    this.slots = slots;
    this.codes = codes;
    this.labels = labels;
    this.budget = budget;
    this.limits = limits;
    this.solver = new Solver(limits);
  }

  /** The most that the chances of any one step are out by, together; 0 if all are exact. */
  double doubt() {
    return doubt;
  }

  /** The expression with each slot that it reads replaced by its value. */
  Expr closed(Expr expr, long[] frame, Span span) {
    BitSet reads = Effects.reads(expr);
    return Effects.substitute(
        expr, load -> reads.get(load.slot()) ? atom(load, frame, span) : load, slot -> slot);
  }

  private Expr atom(Expr.Load load, long[] frame, Span span) {
    Expr value = codes.constant(frame[load.slot()], load.type(), span);
    return value.type() == load.type()
        ? value
        : new Expr.Binary(BinaryOp.DIVIDE, value, new Expr.Const(1), Type.FRACTION, span);
  }

  /** The joint odds of some numbers, which may read what the step has set. */
  Branches numbers(List<Stmt> step, List<Expr> columns, Span span) {
    List<Branches.Branch> branches = new ArrayList<>();
    table(step, columns, span)
        .forEach(
            (values, chance) -> {
              long[] row = new long[columns.size()];
              Arrays.setAll(
                  row,
                  at ->
                      columns.get(at).type() == Type.WHOLE
                          ? values.get(at).numerator()
                          : codes.of(values.get(at)));
              branches.add(new Branches.Branch(labels.of(chance), row));
            });
    return new Branches(branches);
  }

  /** The odds of every hand of a closed expression, which the given slot can hold. */
  Branches pools(Expr pool, int slot, Span span) {
    if (pool instanceof Expr.Dice dice
        && dice.count() instanceof Expr.Const count
        && !(dice.die() instanceof Die.Exploding)) {
      Fault.checkCount(count.value(), span, limits);
      Expr one = new Expr.Dice(new Expr.Const(1), dice.die(), span);
      Map<Long, BigFraction> faces = new TreeMap<>();
      table(List.of(), List.of(rank(one, 1, span)), span)
          .forEach((face, chance) -> faces.put(face.get(0).numerator(), chance));
      return hands(
          faces.keySet(),
          (int) count.value(),
          (face, copies) ->
              Objects.requireNonNull(faces.get(face)).pow(copies).divide(factorial(copies)),
          factorial((int) count.value()));
    }
    List<Stmt> step = List.of(new Stmt.Assign(slot, pool));
    Expr held = new Expr.Load(slot, Type.POOL);
    List<Expr> columns = new ArrayList<>(List.of(new Expr.Measure(held, Reading.SIZE, span)));
    long most =
        table(step, columns, span).keySet().stream()
            .mapToLong(size -> size.get(0).numerator())
            .max()
            .orElse(0);
    budget.foresee((double) most * most * CALL_STEPS, 0);
    for (int place = 1; place <= most; place++) {
      columns.add(rank(held, place, span));
    }
    List<Branches.Branch> branches = new ArrayList<>();
    table(step, columns, span)
        .forEach(
            (values, chance) ->
                branches.add(
                    branch(
                        SortedPool.of(
                            values.stream()
                                .skip(1)
                                .limit(values.get(0).numerator())
                                .mapToLong(Ratio::numerator)
                                .toArray()),
                        chance)));
    return new Branches(branches);
  }

  private static Expr rank(Expr pool, int place, Span span) {
    return new Expr.Measure(pool, new Reading.Rank(End.LOWEST, place), span);
  }

  /** The odds of every hand that may be drawn from a deck with these copies of each face left. */
  Branches draws(Deck deck, Map<Long, Long> left, long count, Span span) {
    budget.spend(10L * left.size());
    long cards = left.values().stream().mapToLong(copies -> copies).sum();
    Fault.checkCount(count, span, limits);
    if (count > cards) {
      throw Fault.emptyDeck(span, deck, count, cards);
    }
    return hands(
        left.keySet(),
        (int) count,
        (face, copies) -> choose(Objects.requireNonNull(left.get(face)), copies),
        choose(cards, (int) count).reciprocal());
  }

  /** Every hand of a size, whose chance is the scale times a factor for the copies of each face. */
  private Branches hands(
      Set<Long> faces, int size, BiFunction<Long, Integer, BigFraction> factor, BigFraction scale) {
    Map<SortedPool, BigFraction> partial = new LinkedHashMap<>(Map.of(SortedPool.EMPTY, scale));
    List<Branches.Branch> branches = new ArrayList<>();
    if (size == 0) {
      return new Branches(List.of(branch(SortedPool.EMPTY, scale)));
    }
    int later = faces.size();
    for (long face : faces) {
      later--;
      Map<SortedPool, BigFraction> longer = new LinkedHashMap<>();
      for (int copies = 1; copies <= size; copies++) {
        BigFraction weight = factor.apply(face, copies);
        if (weight.signum() == 0) {
          break;
        }
        for (Map.Entry<SortedPool, BigFraction> hand : partial.entrySet()) {
          int missing = size - hand.getKey().size() - copies;
          budget.spend(1);
          if (missing == 0) {
            branches.add(
                branch(hand.getKey().plus(face, copies), hand.getValue().multiply(weight)));
          } else if (missing > 0 && later > 0) {
            budget.hold(200 + 8L * size);
            longer.put(hand.getKey().plus(face, copies), hand.getValue().multiply(weight));
          }
        }
      }
      partial.putAll(longer);
    }
    return new Branches(branches);
  }

  private Branches.Branch branch(SortedPool pool, BigFraction chance) {
    budget.spend(200);
    budget.hold(64);
    return new Branches.Branch(labels.of(chance), codes.of(pool));
  }

  private BigFraction factorial(int count) {
    return fallingPower(count, count);
  }

  private BigFraction choose(long among, int count) {
    return fallingPower(among, count).divide(factorial(count));
  }

  private BigFraction fallingPower(long top, int factors) {
    budget.spend((long) factors * factors);
    BigInteger product = BigInteger.ONE;
    for (int at = 0; at < factors; at++) {
      product = product.multiply(BigInteger.valueOf(top - at));
    }
    return BigFraction.of(product);
  }

  private Map<List<Ratio>, BigFraction> table(List<Stmt> step, List<Expr> columns, Span span) {
    budget.spend(CALL_STEPS);
    List<Shown> shown =
        columns.stream().map(column -> new Shown("", column, Shown.Style.NUMBER)).toList();
    Question question = new Question("", new Question.Distribution(shown), null, span);
    Answer answer;
    try {
      answer =
          solver
              .solve(
                  new Program(slots, step, List.of(question), List.of(), program.words()),
                  Math.min(budget.stepsLeft(), 4 * limits.quickWork()),
                  budget.monitor())
              .answers()
              .get(0);
    } catch (Refusal failing) {
      // How likely the fault is in this one step says nothing of the whole game.
      throw failing.map(
          fault ->
              fault.saying(
                  fault.message().replaceFirst(" (That happens|The chance of that) .*", "")));
    }
    if (!(answer instanceof Answer.Table table)) {
      throw new SearchBudget.Spent();
    }
    budget.spend(300L * table.rows().size());
    budget.hold(100L * table.rows().size());
    Map<List<Ratio>, BigFraction> odds = new LinkedHashMap<>();
    for (Answer.Row row : table.rows()) {
      Exact exact = Objects.requireNonNull(row.exact());
      Fraction chance = exact.fraction();
      doubt = chance == null ? Math.max(doubt, exact.unresolved() + 1e-14) : doubt;
      List<Outcome> parts =
          row.outcome() instanceof Outcome.Joint joint ? joint.parts() : List.of(row.outcome());
      if (chance != null || exact.value() > 0) {
        odds.put(
            parts.stream().map(RollOdds::ratio).toList(),
            chance == null
                ? BigFraction.from(exact.value())
                : BigFraction.of(chance.numerator(), chance.denominator()));
      }
    }
    return odds;
  }

  private static Ratio ratio(Outcome outcome) {
    Outcome.Numeric number = (Outcome.Numeric) outcome;
    return Ratio.of(number.toFraction().numerator(), number.toFraction().denominator());
  }
}
