package rollbook.internal.simulate;

import java.util.Arrays;
import java.util.List;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Runs a program by walking its tree. It starts at once, and is what the compiler must match. */
final class Interpreter extends Trials {
  private enum Flow {
    ON,
    BREAK,
    STOP
  }

  /** The slots of a trial or a call; each is used in the array of its type. */
  private static final class Frame {
    private static final Pool EMPTY = new Pool().distinct(new Pool());

    final long[] wholes;
    final Ratio[] fractions;
    final Pool[] pools;
    final List<Type> types;

    Frame(List<Type> types) {
      this.types = types;
      wholes = new long[types.size()];
      fractions = new Ratio[types.size()];
      pools = new Pool[types.size()];
      clear();
    }

    void clear() {
      Arrays.fill(wholes, 0);
      Arrays.fill(fractions, Ratio.ZERO);
      Arrays.fill(pools, EMPTY);
    }
  }

  private final Program program;
  private final Sheet sheet;
  private final Hand hand;
  private final Roller roller;
  private final Frame trialFrame;
  private Frame frame;

  Interpreter(Program program, Sheet sheet, Limits limits, Runnable poll, Hand hand) {
    super(program, sheet, limits, poll);
    this.program = program;
    this.sheet = sheet;
    this.hand = hand;
    this.trialFrame = new Frame(program.slots());
    this.frame = trialFrame;
    this.roller = new Roller(hand);
  }

  /** One that halts when it comes to a die, or has worked for a while. */
  static Interpreter withoutDice(Program program, Limits limits) {
    Hand empty =
        new Hand() {
          @Override
          Pool roll(Interpreter trial, Die die, int count, Wave wave, Span span) {
            throw new Halt();
          }
        };
    return new Interpreter(program, new Sheet(List.of()), limits, HALT, empty);
  }

  @Override
  void run(int rows) {
    for (done = 0; done < rows; done++) {
      trial();
      for (Sheet.Entry entry : sheet.entries()) {
        record(entry);
      }
    }
  }

  /** Runs one trial, and leaves its slots to be read. */
  void trial() {
    passes = 0;
    frame = trialFrame;
    frame.clear();
    for (Pile pile : piles) {
      pile.shuffle();
    }
    execute(program.trial());
  }

  List<Type> slotTypes() {
    return frame.types;
  }

  long[] slots() {
    return frame.wholes;
  }

  private void record(Sheet.Entry entry) {
    int column = entry.start();
    Expr given = entry.question().given();
    if (given != null) {
      columns[column - 1][done] = whole(given);
      if (columns[column - 1][done] == 0) {
        return;
      }
    }
    for (int i = 0; i < entry.values().size(); i++) {
      Expr value = entry.values().get(i);
      if (value.type() == Type.FRACTION) {
        Ratio ratio = fraction(value);
        columns[column++][done] = ratio.numerator();
        columns[column++][done] = ratio.denominator();
      } else {
        columns[column++][done] = whole(value);
      }
    }
  }

  private Flow execute(List<Stmt> block) {
    for (int i = 0; i < block.size(); i++) {
      Flow flow = execute(block.get(i));
      if (flow != Flow.ON) {
        return flow;
      }
    }
    return Flow.ON;
  }

  private Flow execute(Stmt stmt) {
    if (stmt instanceof Stmt.Assign assign) {
      store(frame, assign.slot(), assign.value());
    } else if (stmt instanceof Stmt.If branch) {
      return execute(whole(branch.condition()) != 0 ? branch.then() : branch.otherwise());
    } else if (stmt instanceof Stmt.Loop loop) {
      long began = passes;
      Flow flow;
      while ((flow = execute(loop.body())) == Flow.ON) {
        pass(loop.span(), began);
      }
      return flow == Flow.STOP ? flow : Flow.ON;
    } else if (stmt instanceof Stmt.Break) {
      return Flow.BREAK;
    } else if (stmt instanceof Stmt.Stop) {
      return Flow.STOP;
    } else if (stmt instanceof Stmt.Draw draw) {
      long count = whole(draw.count());
      piles[draw.deck()].check(count, draw.span(), limits);
      spend(count);
      frame.pools[draw.slot()] = hand.draw(this, piles[draw.deck()], (int) count, draw.span());
    } else if (stmt instanceof Stmt.Shuffle shuffle) {
      piles[shuffle.deck()].shuffle();
    } else {
      hand.tell(this, (Stmt.Tell) stmt);
    }
    return Flow.ON;
  }

  private void store(Frame into, int slot, Expr value) {
    Type type = into.types.get(slot);
    if (type == Type.WHOLE) {
      into.wholes[slot] = whole(value);
    } else if (type == Type.FRACTION) {
      into.fractions[slot] = fraction(value);
    } else {
      into.pools[slot] = pool(value);
    }
  }

  /** Gives the routine's frame as it ended. */
  private Frame call(Expr.Call call) {
    Frame caller = frame;
    Frame callee = new Frame(call.routine().slots());
    for (int i = 0; i < call.arguments().size(); i++) {
      store(callee, i, call.arguments().get(i));
    }
    pass(call.span(), passes);
    frame = callee;
    execute(call.routine().body());
    frame = caller;
    return callee;
  }

  long whole(Expr expr) {
    spend(1);
    if (expr instanceof Expr.Const constant) {
      return constant.value();
    } else if (expr instanceof Expr.Load load) {
      return frame.wholes[load.slot()];
    } else if (expr instanceof Expr.Binary binary) {
      return binary.left().type() == Type.WHOLE && binary.right().type() == Type.WHOLE
          ? binary.op().apply(whole(binary.left()), whole(binary.right()), binary.span())
          : onFractions(binary).numerator();
    } else if (expr instanceof Expr.Measure measure) {
      return read(pool(measure.pool()), measure.reading(), measure.span());
    } else if (expr instanceof Expr.Unary unary) {
      return unary.operand().type() == Type.WHOLE
          ? unary.op().apply(whole(unary.operand()), unary.span())
          : unary.op().apply(fraction(unary.operand()), unary.span()).numerator();
    } else if (expr instanceof Expr.Call call) {
      return call(call).wholes[call.routine().resultSlot()];
    }
    return whole(inside(expr));
  }

  Ratio fraction(Expr expr) {
    if (expr.type() == Type.WHOLE) {
      return Ratio.of(whole(expr));
    } else if (expr instanceof Expr.Load load) {
      return frame.fractions[load.slot()];
    } else if (expr instanceof Expr.Binary binary) {
      return onFractions(binary);
    } else if (expr instanceof Expr.Unary unary) {
      return unary.op().apply(fraction(unary.operand()), unary.span());
    } else if (expr instanceof Expr.Call call) {
      return call(call).fractions[call.routine().resultSlot()];
    }
    return fraction(inside(expr));
  }

  private Ratio onFractions(Expr.Binary binary) {
    return binary.op().apply(fraction(binary.left()), fraction(binary.right()), binary.span());
  }

  /** Does the first step of a choice or a let, and gives the expression that has its value. */
  private Expr inside(Expr expr) {
    if (expr instanceof Expr.Choose choose) {
      return whole(choose.condition()) != 0 ? choose.then() : choose.otherwise();
    }
    Expr.Let let = (Expr.Let) expr;
    store(frame, let.slot(), let.value());
    return let.body();
  }

  /** The pool may be a slot's, so the caller does not change it. */
  Pool pool(Expr expr) {
    Pool pool = makePool(expr);
    spend(pool.size());
    return pool;
  }

  private Pool makePool(Expr expr) {
    if (expr instanceof Expr.Load load) {
      return frame.pools[load.slot()];
    } else if (expr instanceof Expr.Dice dice) {
      return roller.roll(this, whole(dice.count()), dice.die(), dice.span());
    } else if (expr instanceof Expr.Join join) {
      return join(join);
    } else if (expr instanceof Expr.Filter filter) {
      return new Pool().filter(pool(filter.pool()), faces(filter.faces()));
    } else if (expr instanceof Expr.Keep keep) {
      Pool pool = pool(keep.pool());
      boolean highest = keep.end() == End.HIGHEST;
      return new Pool().keep(pool, whole(keep.count()), highest, keep.drop(), keep.span());
    } else if (expr instanceof Expr.Distinct distinct) {
      return new Pool().distinct(pool(distinct.pool()));
    } else if (expr instanceof Expr.Without without) {
      return new Pool().without(pool(without.pool()), pool(without.other()));
    } else if (expr instanceof Expr.Boost boost) {
      return roller.boost(this, pool(boost.pool()), boost);
    } else if (expr instanceof Expr.Call call) {
      return call(call).pools[call.routine().resultSlot()];
    }
    return makePool(inside(expr));
  }

  private Pool join(Expr.Join join) {
    Pool joined = new Pool();
    for (Expr part : join.parts()) {
      if (part.type() == Type.POOL) {
        joined.addAll(pool(part));
      } else {
        joined.add(whole(part));
      }
      Fault.checkCount(joined.size(), join.span(), limits);
    }
    return joined;
  }

  FaceSet faces(Faces faces) {
    return new FaceSet(faces, frame.wholes);
  }

  private long read(Pool pool, Reading reading, Span span) {
    if (reading instanceof Reading.Sum sum) {
      return pool.sum(faces(sum.faces()), span);
    } else if (reading instanceof Reading.Count count) {
      return pool.count(faces(count.faces()));
    } else if (reading instanceof Reading.Rank rank) {
      return pool.rank(rank.end() == End.HIGHEST, rank.place());
    } else if (reading instanceof Reading.Groups groups) {
      return pool.groups(faces(groups.faces()), whole(groups.size()), span);
    }
    return pool.shape((Reading.Shape) reading);
  }
}
