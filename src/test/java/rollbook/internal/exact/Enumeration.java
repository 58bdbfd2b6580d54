package rollbook.internal.exact;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/**
 * Goes through every way that a program's dice can fall, a die at a time, with each pool a sorted
 * list of its faces. It shares nothing with the exact engine but the meaning of the operators.
 */
final class Enumeration {
  private final Program program;
  private long steps;

  private enum Flow {
    ON,
    BROKEN,
    STOPPED
  }

  /** The slots, followed by the cards left in each deck. */
  private record State(List<Object> slots, Flow flow) {
    State with(int slot, Object value) {
      List<Object> changed = new ArrayList<>(slots);
      changed.set(slot, value);
      return new State(changed, flow);
    }

    State going(Flow other) {
      return new State(slots, other);
    }

    long[] wholes() {
      return slots.stream()
          .mapToLong(slot -> slot instanceof Ratio ratio ? ratio.numerator() : 0)
          .toArray();
    }
  }

  private record Pool(List<Long> faces) {
    static final Pool EMPTY = new Pool(List.of());

    static Pool of(Stream<Long> faces) {
      return new Pool(faces.sorted().toList());
    }

    Pool plus(Object other) {
      return of(
          Stream.concat(
              faces.stream(),
              other instanceof Pool pool ? pool.faces.stream() : Stream.of(whole(other))));
    }

    Pool minus(List<Long> others) {
      List<Long> left = new ArrayList<>(faces);
      others.forEach(left::remove);
      return new Pool(left);
    }

    long sum() {
      return faces.stream().mapToLong(face -> face).sum();
    }

    long count(long face) {
      return Collections.frequency(faces, face);
    }
  }

  private final Spread ends;

  Enumeration(Program program) {
    this.program = program;
    List<Object> slots = fresh(program.slots());
    program.decks().forEach(deck -> slots.add(full(deck)));
    ends = run(program.trial(), new State(slots, Flow.ON));
  }

  /** Outcomes are lists of values; a discarded trial has the outcome false. */
  Spread ask(List<Expr> values, @Nullable Expr given) {
    return ends.then(
        end ->
            value(given == null ? new Expr.Const(1) : given, (State) end)
                .then(kept -> whole(kept) == 0 ? Spread.of(false) : values(values, (State) end)));
  }

  private static List<Object> fresh(List<Type> types) {
    return new ArrayList<>(
        types.stream().map(type -> type == Type.POOL ? Pool.EMPTY : (Object) Ratio.ZERO).toList());
  }

  private static Pool full(Deck deck) {
    return Pool.of(
        deck.cards().stream()
            .flatMap(cards -> Collections.nCopies((int) cards.copies(), cards.face()).stream()));
  }

  private static long whole(Object value) {
    return ((Ratio) value).numerator();
  }

  private static Spread.Share oneIn(long ways) {
    return Spread.Share.of(BigFraction.of(1, ways));
  }

  private Spread run(List<Stmt> statements, State start) {
    Spread states = Spread.of(start);
    for (Stmt statement : statements) {
      states =
          states.then(
              state ->
                  ((State) state).flow == Flow.ON
                      ? run(statement, (State) state)
                      : Spread.of(state));
    }
    return states;
  }

  private Spread run(Stmt statement, State state) {
    if (statement instanceof Stmt.Assign assign) {
      return value(assign.value(), state).map(value -> state.with(assign.slot(), value));
    } else if (statement instanceof Stmt.If branch) {
      return value(branch.condition(), state)
          .then(holds -> run(whole(holds) != 0 ? branch.then() : branch.otherwise(), state));
    } else if (statement instanceof Stmt.Loop loop) {
      return Spread.of(state)
          .repeat(now -> ((State) now).flow == Flow.ON, now -> run(loop.body(), (State) now))
          .map(end -> ((State) end).flow == Flow.BROKEN ? ((State) end).going(Flow.ON) : end);
    } else if (statement instanceof Stmt.Draw draw) {
      return value(draw.count(), state).then(count -> draw(draw, whole(count), state));
    } else if (statement instanceof Stmt.Shuffle shuffle) {
      return Spread.of(
          state.with(
              program.slots().size() + shuffle.deck(), full(program.decks().get(shuffle.deck()))));
    }
    return Spread.of(state.going(statement instanceof Stmt.Break ? Flow.BROKEN : Flow.STOPPED));
  }

  private Spread draw(Stmt.Draw draw, long count, State state) {
    int place = program.slots().size() + draw.deck();
    Pool deck = (Pool) state.slots.get(place);
    Fault.checkCount(count, draw.span(), Limits.STANDARD);
    if (count > deck.faces.size()) {
      return Spread.of(new Spread.Failure("empty-deck"));
    }
    Spread hands = Spread.of(Pool.EMPTY);
    for (int card = 0; card < count; card++) {
      hands =
          hands.then(
              hand -> {
                List<Long> left = deck.minus(((Pool) hand).faces).faces;
                Spread next = new Spread();
                left.forEach(
                    face -> next.add(((Pool) hand).plus(Ratio.of(face)), oneIn(left.size())));
                return next;
              });
    }
    return hands.map(
        hand -> state.with(draw.slot(), hand).with(place, deck.minus(((Pool) hand).faces)));
  }

  private Spread values(List<Expr> expressions, State state) {
    Spread lists = Spread.of(List.of());
    for (Expr expression : expressions) {
      lists =
          lists.then(
              list ->
                  value(expression, state)
                      .map(
                          last ->
                              Stream.concat(((List<?>) list).stream(), Stream.of(last)).toList()));
    }
    return lists;
  }

  private Spread value(Expr expression, State state) {
    if (++steps > 15_000) {
      throw new Spread.TooLarge();
    }
    if (expression instanceof Expr.Const constant) {
      return Spread.of(Ratio.of(constant.value()));
    } else if (expression instanceof Expr.Load load) {
      return Spread.of(state.slots.get(load.slot()));
    } else if (expression instanceof Expr.Let let) {
      return value(let.value(), state)
          .then(bound -> value(let.body(), state.with(let.slot(), bound)));
    } else if (expression instanceof Expr.Unary unary) {
      return value(unary.operand(), state)
          .map(operand -> unary.op().apply((Ratio) operand, unary.span()));
    } else if (expression instanceof Expr.Binary binary) {
      return value(binary.left(), state)
          .then(
              left ->
                  value(binary.right(), state)
                      .map(right -> binary.op().apply((Ratio) left, (Ratio) right, binary.span())));
    } else if (expression instanceof Expr.Choose choose) {
      return value(choose.condition(), state)
          .then(holds -> value(whole(holds) != 0 ? choose.then() : choose.otherwise(), state));
    } else if (expression instanceof Expr.Call call) {
      return values(call.arguments(), state)
          .then(arguments -> call(call.routine(), (List<?>) arguments));
    } else if (expression instanceof Expr.Measure measure) {
      return value(measure.pool(), state)
          .map(pool -> Ratio.of(read((Pool) pool, measure, state.wholes())));
    }
    return pool(expression, state);
  }

  private Spread call(Routine routine, List<?> arguments) {
    List<Object> slots = fresh(routine.slots());
    for (int at = 0; at < arguments.size(); at++) {
      slots.set(at, arguments.get(at));
    }
    return run(routine.body(), new State(slots, Flow.ON))
        .map(end -> ((State) end).slots.get(routine.resultSlot()));
  }

  private Spread pool(Expr expression, State state) {
    long[] slots = state.wholes();
    if (expression instanceof Expr.Dice dice) {
      return value(dice.count(), state).then(count -> roll(dice, whole(count), state));
    } else if (expression instanceof Expr.Join join) {
      Spread pools = Spread.of(Pool.EMPTY);
      for (Expr part : join.parts()) {
        pools = pools.then(pool -> value(part, state).map(((Pool) pool)::plus));
      }
      return pools;
    } else if (expression instanceof Expr.Filter filter) {
      return value(filter.pool(), state)
          .map(
              pool ->
                  Pool.of(
                      ((Pool) pool)
                          .faces.stream().filter(face -> filter.faces().copies(face, slots) > 0)));
    } else if (expression instanceof Expr.Keep keep) {
      return value(keep.pool(), state)
          .map(pool -> keep((Pool) pool, keep, keep.count().valueIn(slots)));
    } else if (expression instanceof Expr.Distinct distinct) {
      return value(distinct.pool(), state)
          .map(pool -> Pool.of(((Pool) pool).faces.stream().distinct()));
    } else if (expression instanceof Expr.Without without) {
      return value(without.pool(), state)
          .then(
              pool ->
                  value(without.other(), state)
                      .map(other -> ((Pool) pool).minus(((Pool) other).faces)));
    }
    Expr.Boost boost = (Expr.Boost) expression;
    return value(boost.pool(), state).then(pool -> boost((Pool) pool, boost, state));
  }

  private Spread boost(Pool pool, Expr.Boost boost, State state) {
    Spread pools = Spread.of(Pool.EMPTY);
    for (long face : pool.faces) {
      Spread extra =
          boost.faces().copies(face, state.wholes()) > 0
              ? die(boost.extra(), state, boost.span())
              : Spread.of(Pool.EMPTY);
      pools = join(pools, extra.map(dice -> Ratio.of(face + ((Pool) dice).sum())));
    }
    return pools;
  }

  private Spread join(Spread pools, Spread dice) {
    steps += (long) pools.shares.size() * dice.shares.size() / 2;
    if (steps > 15_000) {
      throw new Spread.TooLarge();
    }
    return pools.then(pool -> dice.map(((Pool) pool)::plus));
  }

  private static Pool keep(Pool pool, Expr.Keep keep, long count) {
    if (count < 0) {
      throw Fault.negativeCount(keep.span(), count);
    }
    Comparator<Long> order =
        keep.end() == End.LOWEST ? Comparator.naturalOrder() : Comparator.reverseOrder();
    Stream<Long> sorted = pool.faces.stream().sorted(order);
    return Pool.of(keep.drop() ? sorted.skip(count) : sorted.limit(count));
  }

  private Spread roll(Expr.Dice dice, long count, State state) {
    Fault.checkCount(count, dice.span(), Limits.STANDARD);
    Spread one = die(dice.die(), state, dice.span());
    Spread pools = Spread.of(Pool.EMPTY);
    for (int rolled = 0; rolled < count; rolled++) {
      pools = join(pools, one);
    }
    return pools;
  }

  /** The pools that one die becomes. */
  private Spread die(Die die, State state, Span span) {
    long[] slots = state.wholes();
    Spread faces = new Spread();
    if (die instanceof Die.Numbered numbered) {
      long sides = numbered.sides().valueIn(slots);
      Fault.checkSides(sides, span, Limits.STANDARD);
      LongStream.range(0, sides)
          .forEach(side -> faces.add(new Pool(List.of(numbered.lowest() + side)), oneIn(sides)));
      return faces;
    } else if (die instanceof Die.Computed computed) {
      return value(computed.face(), state).map(Pool.EMPTY::plus);
    } else if (die instanceof Die.Custom custom) {
      BigInteger total =
          custom.sides().stream().map(Die.Side::weight).reduce(BigInteger.ZERO, BigInteger::add);
      custom
          .sides()
          .forEach(side -> faces.add(side, Spread.Share.of(BigFraction.of(side.weight(), total))));
      return faces.then(side -> die(((Die.Side) side).die(), state, span));
    } else if (die instanceof Die.Clamped clamped) {
      return die(clamped.die(), state, span)
          .map(
              face ->
                  new Pool(
                      List.of(
                          Math.min(
                              clamped.most(), Math.max(clamped.least(), ((Pool) face).sum())))));
    } else if (die instanceof Die.Rerolled rerolled) {
      Spread base = die(rerolled.die(), state, span);
      Predicate<Object> again = face -> rerolled.faces().copies(((Pool) face).sum(), slots) > 0;
      return rerolled.once()
          ? base.then(face -> again.test(face) ? base : Spread.of(face))
          : base.repeat(again, face -> base);
    }
    Die.Exploding exploding = (Die.Exploding) die;
    Spread base = die(exploding.die(), state, span);
    long limit = exploding.limit() == null ? Long.MAX_VALUE : exploding.limit().valueIn(slots);
    Predicate<Object> again =
        dice ->
            ((Pool) dice).faces.size() <= limit
                && ((Pool) dice)
                    .faces.stream().allMatch(face -> exploding.faces().copies(face, slots) > 0);
    Spread pools = base.repeat(again, dice -> base.map(((Pool) dice)::plus));
    return exploding.compound() ? pools.map(dice -> new Pool(List.of(((Pool) dice).sum()))) : pools;
  }

  private static long read(Pool pool, Expr.Measure measure, long[] slots) {
    Reading reading = measure.reading();
    List<Long> faces = pool.faces;
    if (reading instanceof Reading.Count count) {
      return faces.stream().mapToLong(face -> count.faces().copies(face, slots)).sum();
    } else if (reading instanceof Reading.Sum sum) {
      return faces.stream().mapToLong(face -> sum.faces().copies(face, slots) > 0 ? face : 0).sum();
    } else if (reading instanceof Reading.Rank rank) {
      int at = rank.end() == End.LOWEST ? rank.place() - 1 : faces.size() - rank.place();
      return rank.place() > faces.size() ? 0 : faces.get(at);
    } else if (reading instanceof Reading.Groups groups) {
      long size = groups.size().valueIn(slots);
      if (size < 1) {
        throw Fault.emptyGroup(measure.span(), size);
      }
      return faces.stream()
          .distinct()
          .filter(face -> groups.faces().copies(face, slots) > 0)
          .mapToLong(face -> pool.count(face) / size)
          .sum();
    }
    long largest = faces.stream().mapToLong(pool::count).max().orElse(0);
    return switch ((Reading.Shape) reading) {
      case LARGEST_SET -> largest;
      case MOST_COMMON ->
          faces.stream().filter(face -> pool.count(face) == largest).max(Long::compare).orElse(0L);
      case LONGEST_STRAIGHT ->
          faces.stream()
              .mapToLong(
                  face -> LongStream.iterate(face, faces::contains, next -> next + 1).count())
              .max()
              .orElse(0);
      case FULL_HOUSE ->
          faces.stream().map(pool::count).toList().containsAll(List.of(2L, 3L)) ? 1 : 0;
    };
  }
}
