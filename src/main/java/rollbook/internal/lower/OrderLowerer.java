package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.Findings;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Idiom;

/**
 * Keeps what {@code the first}, {@code the last} and {@code in a row} read of a variable's rolls.
 * The core's pools have no order, so just those dice are rolled one by one. A variable whose order
 * nothing reads never comes here.
 */
final class OrderLowerer {
  /** The slots of a run: its length so far, and the longest. */
  private record Run(Idiom read, Expr.Load length, Expr.Load longest) {}

  private static final int MOST_UNROLLED = 20;

  private final FrameLowerer frame;
  private final Variable variable;

  /** A pool of one die for each place that is read; 0 is the last. */
  private final Map<Long, Expr.Load> places = new TreeMap<>();

  private final List<Run> runs = new ArrayList<>();
  private final Expr.Load rolled;

  private OrderLowerer(FrameLowerer frame, Variable variable) {
    this.frame = frame;
    this.variable = variable;
    rolled = slot(Type.WHOLE);
  }

  /** One for each variable whose order is read. */
  static Map<Variable, OrderLowerer> of(FrameLowerer frame) {
    Map<Variable, OrderLowerer> orders = new HashMap<>();
    for (Findings findings : frame.body.findings()) {
      for (Idiom read : findings.orderRead) {
        OrderLowerer order =
            orders.computeIfAbsent(variable(read, frame), key -> new OrderLowerer(frame, key));
        if (read.form() == Idiom.Form.RUN) {
          order.runs.add(new Run(read, order.slot(Type.WHOLE), order.slot(Type.WHOLE)));
        } else {
          order.places.computeIfAbsent(
              Contents.mostOf(read.operands().get(0)), key -> order.slot(Type.POOL));
        }
      }
    }
    return orders;
  }

  static Variable variable(Idiom read, FrameLowerer frame) {
    return Objects.requireNonNull(
        frame.body.variable(read.operands().get(read.operands().size() - 1)));
  }

  private Expr.Load slot(Type type) {
    return new Expr.Load(frame.temporary(type), type);
  }

  Expr read(Idiom read) {
    return read.form() == Idiom.Form.RUN
        ? runs.stream().filter(run -> run.read.equals(read)).findFirst().orElseThrow().longest
        : Objects.requireNonNull(places.get(Contents.mostOf(read.operands().get(0))));
  }

  /** Starts a new roll, with no dice. */
  void clear(Span span, List<Stmt> out) {
    Expr none = new Expr.Join(List.of(), span);
    out.add(new Stmt.Assign(frame.loadDice(variable).slot(), none));
    out.add(new Stmt.Assign(rolled.slot(), ExprBuilder.ZERO));
    places.values().forEach(place -> out.add(new Stmt.Assign(place.slot(), none)));
    runs.forEach(
        run ->
            Stream.of(run.length, run.longest)
                .forEach(slot -> out.add(new Stmt.Assign(slot.slot(), ExprBuilder.ZERO))));
  }

  /**
   * Adds so many like dice to the roll.
   *
   * @param dice adds the code that rolls a number of them, and gives their pool
   */
  void add(Expr count, BiFunction<Expr, List<Stmt>, Expr> dice, Span span, List<Stmt> out) {
    long singles = places.keySet().stream().max(Comparator.naturalOrder()).orElse(0L);
    if (runs.isEmpty()
        && count instanceof Expr.Const all
        && all.value() >= 0
        && singles <= MOST_UNROLLED) {
      long first = Math.min(all.value(), singles);
      long last = first < all.value() && places.containsKey(0L) ? 1 : 0;
      LongStream.range(0, first).forEach(die -> one(dice, span, out));
      some(new Expr.Const(all.value() - first - last), dice, span, out);
      LongStream.range(0, last).forEach(die -> one(dice, span, out));
      return;
    }

    // A count that is negative is a fault.
    some(ExprBuilder.binary(BinaryOp.MIN, count, ExprBuilder.ZERO, span), dice, span, out);
    new StatementLowerer(frame, out)
        .counted(ExprBuilder.ONE, count, span, counter -> one(dice, span, new ArrayList<>()));
  }

  private void some(
      Expr count, BiFunction<Expr, List<Stmt>, Expr> dice, Span span, List<Stmt> out) {
    if (!ExprBuilder.is(count, 0)) {
      join(dice.apply(count, out), count, span, out);
    }
  }

  private void join(Expr dice, Expr count, Span span, List<Stmt> out) {
    Expr.Load pool = frame.loadDice(variable);
    out.add(new Stmt.Assign(pool.slot(), new Expr.Join(List.of(pool, dice), span)));
    out.add(new Stmt.Assign(rolled.slot(), ExprBuilder.plus(rolled, count, span)));
  }

  private List<Stmt> one(BiFunction<Expr, List<Stmt>, Expr> dice, Span span, List<Stmt> out) {
    Expr.Load die = frame.stored(dice.apply(ExprBuilder.ONE, out), out);
    join(die, ExprBuilder.ONE, span, out);
    places.forEach(
        (place, slot) ->
            ExprBuilder.branch(
                out,
                place == 0
                    ? ExprBuilder.ONE
                    : ExprBuilder.binary(BinaryOp.EQUAL, rolled, new Expr.Const(place), span),
                List.of(new Stmt.Assign(slot.slot(), die)),
                List.of()));
    for (Run run : runs) {
      Expr shown =
          ExprBuilder.count(
              die,
              new FaceLowerer(frame)
                  .matched(Objects.requireNonNull(frame.body.matched(run.read.faces()))),
              span);
      Expr goesOn = ExprBuilder.binary(BinaryOp.AT_LEAST, shown, ExprBuilder.ONE, span);
      out.add(
          new Stmt.Assign(
              run.length.slot(),
              ExprBuilder.choose(
                  goesOn, ExprBuilder.plus(run.length, ExprBuilder.ONE, span), ExprBuilder.ZERO)));
      out.add(
          new Stmt.Assign(
              run.longest.slot(), ExprBuilder.binary(BinaryOp.MAX, run.longest, run.length, span)));
    }
    return out;
  }
}
