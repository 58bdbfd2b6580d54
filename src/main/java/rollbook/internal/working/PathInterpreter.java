package rollbook.internal.working;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Selection;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/**
 * Plays one frame of a trial with the dice that a {@link Replay} gives it. A value is a {@code
 * Long}, a {@link Ratio}, or a pool as a list of rising faces.
 */
final class PathInterpreter
    implements Expr.Visitor<Object>, Stmt.PlayVisitor<PathInterpreter.Flow> {
  /** Where a statement leads. */
  enum Flow {
    ON,
    BREAK,
    STOP
  }

  private final Program program;
  private final Limits limits;
  private final Replay replay;
  private final List<Shown> names;
  private final List<Type> types;
  private final long[] wholes;
  private final Object[] others;

  /** For each deck, the copies that are left of each card. */
  private final Map<Integer, long[]> decks = new HashMap<>();

  /** The slot that is being set, or -1. */
  private int setting = -1;

  /** The variable that is being set to one die, if it is. */
  private String naming = "";

  /** The trial's own frame. */
  PathInterpreter(Program program, List<Shown> names, Limits limits, Replay replay) {
    this(program, program.slots(), names, limits, replay);
  }

  private PathInterpreter(
      Program program, List<Type> types, List<Shown> names, Limits limits, Replay replay) {
    this.program = program;
    this.limits = limits;
    this.replay = replay;
    this.names = names;
    this.types = types;
    this.wholes = new long[types.size()];
    this.others = new Object[types.size()];
    Arrays.setAll(others, slot -> types.get(slot) == Type.POOL ? List.of() : Ratio.ZERO);
  }

  Limits limits() {
    return limits;
  }

  String text(long face) {
    return Words.isWord(face) ? program.words().text(face) : Long.toString(face);
  }

  int copies(Faces faces, long face) {
    return faces.copies(face, wholes);
  }

  boolean shows(Faces faces, long face) {
    return copies(faces, face) > 0;
  }

  private Object value(Expr expr) {
    replay.step();
    return expr.accept(this);
  }

  long whole(Expr expr) {
    return whole(value(expr));
  }

  private static long whole(Object value) {
    return value instanceof Ratio ratio ? ratio.numerator() : (Long) value;
  }

  Ratio ratio(Expr expr) {
    return ratio(value(expr));
  }

  private static Ratio ratio(Object value) {
    return value instanceof Ratio ratio ? ratio : Ratio.of((Long) value);
  }

  @SuppressWarnings("unchecked") // Only pools are lists.
  private List<Long> pool(Expr expr) {
    Object value = value(expr);
    return value instanceof List ? (List<Long>) value : List.of(whole(value));
  }

  /** Sorts a list that nothing else holds. */
  private static List<Long> sorted(List<Long> faces) {
    Collections.sort(faces);
    return faces;
  }

  private void store(int slot, Object value) {
    if (types.get(slot) == Type.WHOLE) {
      wholes[slot] = whole(value);
    } else {
      others[slot] = value;
    }
  }

  Flow run(List<Stmt> block) {
    replay.step();
    for (Stmt statement : block) {
      Flow flow = statement.accept(this);
      if (flow != Flow.ON) {
        return flow;
      }
    }
    return Flow.ON;
  }

  private String nameOf(int slot) {
    return names.stream()
        .filter(name -> name.value() instanceof Expr.Load load && load.slot() == slot)
        .map(Shown::label)
        .findFirst()
        .orElse("");
  }

  @Override
  public Flow visitAssign(Stmt.Assign assign) {
    setting = assign.slot();
    naming =
        unsummed(assign.value()) instanceof Expr.Dice dice && dice.count().equals(new Expr.Const(1))
            ? nameOf(setting)
            : "";
    store(assign.slot(), value(assign.value()));
    setting = -1;
    naming = "";
    return Flow.ON;
  }

  @Override
  public Flow visitIf(Stmt.If branch) {
    return run(whole(branch.condition()) != 0 ? branch.then() : branch.otherwise());
  }

  @Override
  public Flow visitLoop(Stmt.Loop loop) {
    Flow flow = Flow.ON;
    while (flow == Flow.ON) {
      flow = run(loop.body());
    }
    return flow == Flow.BREAK ? Flow.ON : flow;
  }

  @Override
  public Flow visitBreak(Stmt.Break leave) {
    return Flow.BREAK;
  }

  @Override
  public Flow visitStop(Stmt.Stop stop) {
    return Flow.STOP;
  }

  @Override
  public Flow visitDraw(Stmt.Draw draw) {
    Deck deck = program.decks().get(draw.deck());
    long[] left =
        decks.computeIfAbsent(
            draw.deck(), unused -> deck.cards().stream().mapToLong(Deck.Cards::copies).toArray());
    long count = whole(draw.count());
    Fault.checkCount(count, draw.span(), limits);
    if (count > LongStream.of(left).sum()) {
      throw Fault.emptyDeck(draw.span(), deck, count, LongStream.of(left).sum());
    }
    List<Long> drawn = new ArrayList<>();
    while (drawn.size() < count) {
      int card =
          replay.pick(
              () ->
                  new Stage(
                      "draw",
                      IntStream.range(0, left.length)
                          .mapToObj(
                              at ->
                                  new Stage.Option(
                                      text(deck.cards().get(at).face()),
                                      BigInteger.valueOf(left[at])))
                          .toList()));
      left[card]--;
      drawn.add(deck.cards().get(card).face());
    }
    store(draw.slot(), sorted(drawn));
    return Flow.ON;
  }

  @Override
  public Flow visitShuffle(Stmt.Shuffle shuffle) {
    decks.remove(shuffle.deck());
    return Flow.ON;
  }

  @Override
  public Flow visitTell(Stmt.Tell tell) {
    return Flow.ON;
  }

  @Override
  public Object visitConst(Expr.Const constant) {
    return constant.value();
  }

  @Override
  public Object visitLoad(Expr.Load load) {
    return types.get(load.slot()) == Type.WHOLE
        ? (Object) wholes[load.slot()]
        : others[load.slot()];
  }

  @Override
  public Object visitLet(Expr.Let let) {
    store(let.slot(), value(let.value()));
    return value(let.body());
  }

  @Override
  public Object visitUnary(Expr.Unary unary) {
    if (unary.operand().type() == Type.FRACTION) {
      return unary.op().apply(ratio(unary.operand()), unary.span());
    }
    return unary.op().apply(whole(unary.operand()), unary.span());
  }

  @Override
  public Object visitBinary(Expr.Binary binary) {
    // A die in the very place of its comparison was never written: it stands for a stated
    // probability.
    if (binary.op() == BinaryOp.AT_MOST
        && unsummed(binary.left()) instanceof Expr.Dice dice
        && dice.span().equals(binary.span())
        && dice.die() instanceof Die.Numbered die
        && binary.right() instanceof Expr.Const top) {
      return event(top.value(), whole(die.sides()));
    }
    if (binary.type() == Type.FRACTION
        || binary.left().type() == Type.FRACTION
        || binary.right().type() == Type.FRACTION) {
      return binary.op().apply(ratio(binary.left()), ratio(binary.right()), binary.span());
    }
    return binary.op().apply(whole(binary.left()), whole(binary.right()), binary.span());
  }

  /** One stage with two branches, which are named after what happens and not after faces. */
  private long event(long ways, long all) {
    int slot = setting;
    return 1L
        - replay.pick(
            () -> {
              String name = nameOf(slot);
              return new Stage(
                  name.isEmpty() ? "chance" : name,
                  List.of(
                      new Stage.Option(name.isEmpty() ? "yes" : name, BigInteger.valueOf(ways)),
                      new Stage.Option(
                          name.isEmpty() ? "no" : FaceLabels.NOT + name,
                          BigInteger.valueOf(all - ways))));
            });
  }

  private static Expr unsummed(Expr expr) {
    return expr instanceof Expr.Measure total && total.reading().equals(Reading.SUM)
        ? total.pool()
        : expr;
  }

  @Override
  public Object visitChoose(Expr.Choose choose) {
    return value(whole(choose.condition()) != 0 ? choose.then() : choose.otherwise());
  }

  @Override
  public Object visitCall(Expr.Call call) {
    Routine routine = call.routine();
    PathInterpreter callee =
        new PathInterpreter(program, routine.slots(), List.of(), limits, replay);
    for (int at = 0; at < call.arguments().size(); at++) {
      callee.store(at, value(call.arguments().get(at)));
    }
    callee.run(routine.body());
    return callee.visitLoad(new Expr.Load(routine.resultSlot(), routine.result()));
  }

  @Override
  public Object visitMeasure(Expr.Measure measure) {
    return measure.reading().accept(new PoolReader(pool(measure.pool()), this, measure.span()));
  }

  @Override
  public Object visitPairOff(Expr.PairOff pairing) {
    List<Long> ours = pool(pairing.pool());
    List<Long> theirs = pool(pairing.other());
    return IntStream.rangeClosed(1, Math.min(ours.size(), theirs.size()))
        .filter(
            place ->
                pairing
                    .test()
                    .holds(
                        ours.get(ours.size() - place).compareTo(theirs.get(theirs.size() - place))))
        .count();
  }

  private DieThrower thrower(Span span) {
    return new DieThrower(this, replay, naming, span);
  }

  @Override
  public Object visitDice(Expr.Dice dice) {
    long count = whole(dice.count());
    Fault.checkCount(count, dice.span(), limits);
    DieThrower thrower = thrower(dice.span());
    List<Long> faces = new ArrayList<>();
    for (long die = 0; die < count; die++) {
      replay.step();
      faces.addAll(dice.die().accept(thrower));
    }
    return sorted(faces);
  }

  /** The dice that each of some things gives. */
  private static <T> List<Long> gathered(List<T> things, Function<T, List<Long>> dice) {
    List<Long> faces = new ArrayList<>();
    things.forEach(thing -> faces.addAll(dice.apply(thing)));
    return sorted(faces);
  }

  @Override
  public Object visitJoin(Expr.Join join) {
    return gathered(join.parts(), this::pool);
  }

  @Override
  public Object visitFilter(Expr.Filter filter) {
    return showing(pool(filter.pool()), filter.faces());
  }

  private List<Long> showing(List<Long> pool, Faces faces) {
    return pool.stream().filter(face -> shows(faces, face)).toList();
  }

  @Override
  public Object visitKeep(Expr.Keep keep) {
    return ranked(
        pool(keep.pool()),
        new Selection.Ranked(keep.end(), keep.count(), keep.drop()),
        keep.span());
  }

  private List<Long> ranked(List<Long> pool, Selection.Ranked ranked, Span span) {
    long wanted = whole(ranked.count());
    if (wanted < 0) {
      throw Fault.negativeCount(span, wanted);
    }
    int count = (int) Math.min(wanted, pool.size());
    int cut = ranked.end() == End.LOWEST ? count : pool.size() - count;
    return (ranked.end() == End.LOWEST) != ranked.drop()
        ? pool.subList(0, cut)
        : pool.subList(cut, pool.size());
  }

  @Override
  public Object visitDistinct(Expr.Distinct distinct) {
    return pool(distinct.pool()).stream().distinct().toList();
  }

  @Override
  public Object visitWithout(Expr.Without without) {
    return without(pool(without.pool()), pool(without.other()));
  }

  private static List<Long> without(List<Long> pool, List<Long> other) {
    List<Long> left = new ArrayList<>(pool);
    other.forEach(left::remove);
    return left;
  }

  @Override
  public Object visitSingles(Expr.Singles singles) {
    return singles(pool(singles.pool()), singles.drop());
  }

  private static List<Long> singles(List<Long> pool, boolean drop) {
    return pool.stream().filter(face -> (Collections.frequency(pool, face) == 1) != drop).toList();
  }

  @Override
  public Object visitSetSizes(Expr.SetSizes sizes) {
    return sorted(new ArrayList<>(PoolReader.sets(pool(sizes.pool())).values()));
  }

  @Override
  public Object visitReroll(Expr.Reroll reroll) {
    List<Long> pool = pool(reroll.pool());
    List<Long> chosen =
        reroll
            .selection()
            .accept(
                new Selection.Visitor<>() {
                  @Override
                  public List<Long> visitShowing(Selection.Showing showing) {
                    return showing(pool, showing.faces());
                  }

                  @Override
                  public List<Long> visitRanked(Selection.Ranked ranked) {
                    return ranked(pool, ranked, reroll.span());
                  }

                  @Override
                  public List<Long> visitSingles(Selection.Singles singles) {
                    return singles(pool, singles.drop());
                  }
                });
    List<Long> fresh = gathered(chosen, unused -> reroll.die().accept(thrower(reroll.span())));
    fresh.addAll(without(pool, chosen));
    return sorted(fresh);
  }

  @Override
  public Object visitExplode(Expr.Explode explode) {
    return gathered(
        pool(explode.pool()), face -> thrower(explode.span()).explode(face, explode.die()));
  }
}
