package rollbook.internal.strategy.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;
import rollbook.internal.strategy.prepare.Digests;
import rollbook.internal.strategy.prepare.DrawnCards;
import rollbook.internal.strategy.prepare.Effects;
import rollbook.internal.strategy.prepare.FlatGame;
import rollbook.internal.strategy.prepare.Statements;

/** Compiles a game's steps, from the last to the first, into code that runs between junctions. */
final class StepCompiler {
  private final FlatGame.Steps game;
  private final Program program;
  private final ValueCodes codes;
  private final PureCode pure;
  private final RollOdds odds;
  private final SearchBudget budget;
  private final Limits limits;
  private final List<Junction> junctions = new ArrayList<>();
  private long passes;

  StepCompiler(
      FlatGame.Steps game,
      Program program,
      ValueCodes codes,
      RollOdds odds,
      SearchBudget budget,
      Limits limits) {
    this.game = game;
    this.program = program;
    this.codes = codes;
    this.pure = new PureCode(codes, limits);
    this.odds = odds;
    this.budget = budget;
    this.limits = limits;
  }

  /** The junctions: first the end of the trial, and last its start. */
  List<Junction> compile(Span aim) {
    int[] none = {};
    Junction end =
        junction(
            none, none, frame -> new Branches(List.of()), frame -> junctions.get(0), null, aim);
    StepCode first = block(game.steps(), end, end, aim);
    junction(
        none,
        none,
        frame -> new Branches(List.of(new Branches.Branch(EdgeLabels.CERTAIN))),
        first,
        null,
        aim);
    return junctions;
  }

  /** Runs the code as far as the next junction. */
  Junction advance(StepCode from, long[] frame) {
    passes = 0;
    int steps = 0;
    StepCode code = from;
    for (StepCode next = code.run(frame); next != code; next = code.run(frame)) {
      code = next;
      steps++;
    }
    budget.spend(steps);
    return (Junction) code;
  }

  private Junction junction(
      int[] state,
      int[] sets,
      Function<long[], Branches> branches,
      StepCode next,
      Stmt.@Nullable Choice choice,
      Span loop) {
    Junction junction = new Junction(junctions.size(), state, sets, branches, next, choice, loop);
    junctions.add(junction);
    return junction;
  }

  private StepCode block(List<Stmt> block, StepCode after, StepCode broken, Span loop) {
    StepCode next = after;
    for (int at = block.size() - 1; at >= 0; at--) {
      if (game.states().matters(block.get(at))) {
        next = block.get(at).accept(new Compilation(next, broken, loop));
      }
    }
    return next;
  }

  /** Works out the branches once for each set of values that the given slots hold. */
  private Function<long[], Branches> remembering(
      BitSet reads, Function<long[], Branches> branches) {
    int[] slots = reads.stream().toArray();
    Map<List<Long>, Branches> known = new HashMap<>();
    return frame -> {
      List<Long> key = slots.length == 0 ? List.of() : new ArrayList<>(slots.length);
      for (int slot : slots) {
        key.add(frame[slot]);
      }
      return known.computeIfAbsent(key, unseen -> branches.apply(frame));
    };
  }

  /** Compiles one step, given where play goes on after it and after a break. */
  private final class Compilation implements Stmt.Visitor<StepCode> {
    private final StepCode next;
    private final StepCode broken;
    private final Span loop;

    Compilation(StepCode next, StepCode broken, Span loop) {
      this.next = next;
      this.broken = broken;
      this.loop = loop;
    }

    private Junction at(Stmt stmt, Function<long[], Branches> branches, int... sets) {
      return junction(
          game.states().before(stmt),
          sets,
          branches,
          next,
          stmt instanceof Stmt.Choice choice ? choice : null,
          loop);
    }

    @Override
    public StepCode visitAssign(Stmt.Assign assign) {
      int slot = assign.slot();
      Expr value = assign.value();
      if (!game.isRandom().test(value)) {
        ToLongFunction<long[]> code = pure.compile(value, game.slots().types().get(slot));
        return frame -> {
          frame[slot] = code.applyAsLong(frame);
          return next;
        };
      }
      BitSet reads = Effects.reads(value);
      List<Digests.Digest> digests = game.digests().of(slot);
      if (digests != null) {
        List<Digests.Digest> live =
            digests.stream()
                .filter(digest -> game.states().isLiveAfter(assign, digest.slot()))
                .toList();
        List<Expr> readings = live.stream().map(Digests.Digest::reading).toList();
        return at(
            assign,
            remembering(
                reads,
                frame ->
                    odds.numbers(
                        List.of(new Stmt.Assign(slot, odds.closed(value, frame, loop))),
                        readings,
                        loop)),
            live.stream().mapToInt(Digests.Digest::slot).toArray());
      }
      return at(
          assign,
          remembering(
              reads,
              frame ->
                  value.type() == Type.POOL
                      ? odds.pools(
                          odds.closed(value, frame, loop),
                          slot,
                          value instanceof Expr.Dice dice ? dice.span() : loop)
                      : odds.numbers(List.of(), List.of(odds.closed(value, frame, loop)), loop)),
          slot);
    }

    @Override
    public StepCode visitIf(Stmt.If branch) {
      ToLongFunction<long[]> condition = pure.compile(branch.condition(), Type.WHOLE);
      StepCode then = block(branch.then(), next, broken, loop);
      StepCode otherwise = block(branch.otherwise(), next, broken, loop);
      return frame -> condition.applyAsLong(frame) != 0 ? then : otherwise;
    }

    @Override
    public StepCode visitLoop(Stmt.Loop inner) {
      List<StepCode> head = new ArrayList<>();
      StepCode again =
          frame -> {
            if (++passes > limits.passes()) {
              throw Fault.tooManyPasses(inner.span(), limits);
            }
            return head.get(0);
          };
      // An empty body must not look like a junction, which gives itself.
      StepCode body = block(inner.body(), again, next, inner.span());
      head.add(body == again ? frame -> again : body);
      return body;
    }

    @Override
    public StepCode visitBreak(Stmt.Break leave) {
      return broken;
    }

    @Override
    public StepCode visitDraw(Stmt.Draw draw) {
      DrawnCards out = Objects.requireNonNull(game.drawn().get(draw.deck()));
      ToLongFunction<long[]> count = pure.compile(draw.count(), Type.WHOLE);
      BitSet reads = Effects.reads(draw.count());
      reads.or(out.slots());
      return at(
          draw,
          remembering(
              reads,
              frame ->
                  odds.draws(
                      program.decks().get(draw.deck()),
                      out.left(frame, (pool, face) -> codes.pool(pool).count(face)),
                      count.applyAsLong(frame),
                      draw.span())),
          draw.slot());
    }

    @Override
    public StepCode visitChoice(Stmt.Choice choice) {
      OptionLister lister =
          new OptionLister(pure, codes, game.slots().types().get(choice.slot()), budget);
      Function<long[], long[]> options = choice.options().accept(lister);
      BitSet reads = new BitSet();
      Statements.expressions(choice).forEach(expr -> reads.or(Effects.reads(expr)));
      return at(
          choice,
          remembering(
              reads,
              frame -> {
                long[] all = options.apply(frame);
                if (all.length == 0) {
                  throw Fault.noOptions(choice.span());
                }
                budget.hold(100 + 56L * all.length);
                return new Branches(
                    Arrays.stream(all)
                        .mapToObj(code -> new Branches.Branch(EdgeLabels.CERTAIN, code))
                        .toList());
              }),
          choice.slot());
    }

    @Override
    public StepCode visitStop(Stmt.Stop stop) {
      throw new IllegalStateException("every stop has become a break");
    }

    @Override
    public StepCode visitShuffle(Stmt.Shuffle shuffle) {
      return next;
    }

    @Override
    public StepCode visitTell(Stmt.Tell tell) {
      return next;
    }
  }
}
