package rollbook.internal.simulate;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Selection;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.core.Words;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * Makes small core programs that use every kind of node, also in ways that no phrase of the
 * language does. Without luck each die has one face, so a program has one result.
 */
final class RandomCore {
  private static final Source SOURCE = Source.of("random.dice", " ".repeat(10_000));
  private static final int WHOLES = 4;
  private static final int POOLS = 2;
  private static final int FRACTION = WHOLES + POOLS;

  private final Random random;
  private final boolean lucky;

  /** The highest face, which decides how pools can be packed. */
  private final int top;

  private final List<Routine> routines = new ArrayList<>();
  private List<Type> slots = frame();
  private boolean inRoutine;
  private int spans;

  private RandomCore(long seed, boolean lucky) {
    this.random = new Random(seed * 0x9e3779b97f4a7c15L);
    this.lucky = lucky;
    this.top = pick(3, 4, 6, 6, 8, 16, 40);
  }

  static Program program(long seed, boolean lucky) {
    return new RandomCore(seed, lucky).program();
  }

  private static List<Type> frame() {
    List<Type> types = new ArrayList<>(Collections.nCopies(WHOLES, Type.WHOLE));
    types.addAll(Collections.nCopies(POOLS, Type.POOL));
    types.add(Type.FRACTION);
    return types;
  }

  private Program program() {
    inRoutine = true;
    for (int result : new int[] {1, WHOLES, FRACTION}) {
      List<Stmt> body = block(1, false);
      routines.add(new Routine("routine", slots, body, result));
      slots = frame();
    }
    inRoutine = false;
    List<Stmt> trial = new ArrayList<>();
    trial.add(new Stmt.Assign(WHOLES, pool(1)));
    trial.add(new Stmt.Assign(0, whole(1)));
    trial.add(
        new Stmt.Assign(
            1,
            new Expr.Measure(new Expr.Dice(constant(1, 2), plain(), span()), Reading.SUM, span())));
    trial.addAll(block(2, false));
    trial.addAll(cheapEnding(2));
    List<Question> questions = new ArrayList<>();
    for (Expr value :
        List.of(
            load(2),
            load(3),
            whole(2),
            measure(load(WHOLES), 0),
            measure(pool(2), 0),
            fraction(1))) {
      Shown shown = new Shown("value", value, Shown.Style.NUMBER);
      Expr given = random.nextInt(6) == 0 ? truth(1) : null;
      questions.add(
          new Question("table", new Question.Distribution(List.of(shown)), given, span()));
    }
    List<Deck.Cards> cards = new ArrayList<>(List.of(new Deck.Cards(2, 5)));
    if (lucky) {
      cards.add(new Deck.Cards(3, 4));
    }
    return new Program(
        slots, trial, questions, List.of(new Deck("Bag", cards)), new Words(List.of()));
  }

  private Span span() {
    spans++;
    return new Span(SOURCE, spans, spans + 1);
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }

  private Expr.Load load(int slot) {
    return new Expr.Load(slot, slots.get(slot));
  }

  private int newSlot() {
    slots.add(Type.WHOLE);
    return slots.size() - 1;
  }

  private Expr.Const constant(int least, int most) {
    return new Expr.Const(random.nextInt(least, most + 1));
  }

  private Expr.Atom atom() {
    return random.nextInt(3) == 0 ? constant(0, top) : load(random.nextInt(WHOLES));
  }

  private Expr.Atom mostlyConstant(int least, int most) {
    return random.nextInt(6) == 0 ? atom() : constant(least, most);
  }

  private Expr binary(BinaryOp op, Expr left, Expr right) {
    return new Expr.Binary(op, left, right, Type.WHOLE, span());
  }

  private List<Stmt> block(int depth, boolean inLoop) {
    List<Stmt> block = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      block.addAll(statement(depth, inLoop));
    }
    if (depth == 0 && random.nextInt(3) == 0) {
      block.add(inLoop && random.nextBoolean() ? new Stmt.Break() : new Stmt.Stop());
    }
    return block;
  }

  /** Branches and stops that are cheap enough to be compiled without jumps. */
  private List<Stmt> cheapEnding(int depth) {
    int slot = random.nextInt(2, WHOLES);
    Expr step = binary(BinaryOp.ADD, load(slot), constant(1, 9));
    Stmt assign = new Stmt.Assign(slot, pick(step, atom()));
    if (depth == 0) {
      return random.nextBoolean() ? List.of(assign) : List.of(assign, new Stmt.Stop());
    }
    return List.of(
        new Stmt.If(truth(0), cheapEnding(depth - 1), pick(List.of(), cheapEnding(0))), assign);
  }

  private List<Stmt> statement(int depth, boolean inLoop) {
    int whole = random.nextInt(WHOLES);
    int pool = WHOLES + random.nextInt(POOLS);
    int kind = random.nextInt(depth > 0 ? 13 : 8);
    if (kind == 12) {
      int counter = newSlot();
      List<Stmt> body = new ArrayList<>();
      Expr finished = binary(BinaryOp.AT_LEAST, load(counter), constant(1, 6));
      body.add(new Stmt.If(finished, List.of(new Stmt.Break()), List.of()));
      body.add(new Stmt.Assign(counter, binary(BinaryOp.ADD, load(counter), new Expr.Const(1))));
      body.addAll(block(depth - 1, true));
      return List.of(new Stmt.Assign(counter, new Expr.Const(0)), new Stmt.Loop(body, span()));
    }
    return List.of(
        switch (kind) {
          case 0, 1 -> new Stmt.Assign(whole, whole(depth));
          case 2, 3 ->
              new Stmt.Assign(
                  whole, binary(pick(BinaryOp.ADD, BinaryOp.SUBTRACT), load(whole), whole(1)));
          case 4 -> new Stmt.Assign(pool, pool(depth));
          case 5 -> new Stmt.Assign(pool, reroll(load(pool)));
          case 6 -> new Stmt.Assign(FRACTION, fraction(depth));
          case 7 ->
              inRoutine
                  ? new Stmt.Assign(whole, atom())
                  : pick(new Stmt.Draw(pool, 0, constant(0, 3), span()), new Stmt.Shuffle(0));
          default ->
              new Stmt.If(
                  truth(1),
                  block(depth - 1, inLoop),
                  random.nextBoolean() ? List.of() : block(depth - 1, inLoop));
        });
  }

  private Expr reroll(Expr pool) {
    Selection selection =
        pick(
            new Selection.Showing(faces()),
            new Selection.Ranked(pick(End.values()), mostlyConstant(0, 3), random.nextBoolean()),
            new Selection.Singles(random.nextBoolean()));
    return new Expr.Reroll(pool, selection, steadyDie(0), span());
  }

  private Expr truth(int depth) {
    BinaryOp op =
        BinaryOp.values()[random.nextInt(BinaryOp.EQUAL.ordinal(), BinaryOp.values().length)];
    return binary(op, whole(depth), whole(0));
  }

  private Expr call(int routine, int depth) {
    return new Expr.Call(routines.get(routine), List.of(whole(depth)), span());
  }

  private Expr whole(int depth) {
    if (depth <= 0) {
      return random.nextInt(60) == 0
          ? new Expr.Const(pick(Long.MAX_VALUE, Long.MIN_VALUE, 1L << 62, -3L))
          : atom();
    }
    int below = depth - 1;
    return switch (random.nextInt(13)) {
      case 0, 1 ->
          binary(
              pick(BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY, BinaryOp.MIN, BinaryOp.MAX),
              whole(below),
              whole(below));
      case 2 ->
          binary(pick(BinaryOp.FLOOR_DIVIDE, BinaryOp.MOD), whole(below), mostlyConstant(1, 5));
      case 3 -> pick(truth(below), binary(BinaryOp.POWER, whole(below), constant(0, 3)));
      case 4 -> new Expr.Choose(truth(below), whole(below), whole(below), Type.WHOLE);
      case 5 -> new Expr.Unary(pick(UnaryOp.NEGATE, UnaryOp.ABS), whole(below), Type.WHOLE, span());
      case 6 ->
          new Expr.Unary(pick(UnaryOp.FLOOR, UnaryOp.CEIL), fraction(below), Type.WHOLE, span());
      case 7 -> routines.isEmpty() ? atom() : call(0, below);
      case 8 -> {
        int slot = newSlot();
        yield new Expr.Let(slot, whole(below), binary(BinaryOp.ADD, load(slot), whole(below)));
      }
      case 9 ->
          new Expr.PairOff(
              pool(below), pool(below), pick(BinaryOp.MORE, BinaryOp.EQUAL, BinaryOp.LESS));
      default -> measure(pool(below), below);
    };
  }

  private Expr fraction(int depth) {
    return switch (random.nextInt(depth <= 0 ? 2 : 7)) {
      case 0 -> load(FRACTION);
      case 1 -> whole(depth);
      case 2 -> routines.size() < 3 ? load(FRACTION) : call(2, depth - 1);
      case 3 -> new Expr.Choose(truth(0), fraction(depth - 1), whole(0), Type.FRACTION);
      case 4 ->
          new Expr.Binary(
              pick(BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY, BinaryOp.MIN, BinaryOp.MAX),
              fraction(depth - 1),
              fraction(depth - 1),
              Type.FRACTION,
              span());
      default ->
          new Expr.Binary(
              BinaryOp.DIVIDE, fraction(depth - 1), mostlyConstant(1, 4), Type.FRACTION, span());
    };
  }

  private Expr measure(Expr pool, int depth) {
    Reading reading =
        switch (random.nextInt(depth > 0 ? 5 : 9)) {
          case 0, 1 -> Reading.SUM;
          case 2 -> pick(Reading.SIZE, new Reading.Sum(faces()));
          case 3, 4 -> new Reading.Count(faces());
          case 5 -> new Reading.Groups(pick(Faces.ALL, faces()), mostlyConstant(1, 3));
          case 6 -> new Reading.Rank(pick(End.values()), random.nextInt(1, 4));
          default -> pick(Reading.Shape.values());
        };
    return new Expr.Measure(pool, reading, span());
  }

  private Faces faces() {
    Expr.Atom low = mostlyConstant(0, top);
    Faces faces =
        random.nextInt(5) == 0
            ? new Faces(List.of(), true, false, Map.of(), false)
            : Faces.between(low, pick(low, mostlyConstant(2, top + 1)));
    return random.nextInt(4) == 0 ? faces.negate() : faces;
  }

  private Expr pool(int depth) {
    int below = depth - 1;
    return switch (random.nextInt(depth <= 0 ? 4 : 14)) {
      case 0, 1 -> load(WHOLES + random.nextInt(POOLS));
      case 2 -> new Expr.Dice(pick(mostlyConstant(1, 3), constant(0, 30)), die(depth), span());
      case 3 -> {
        List<Expr> faces = new ArrayList<>();
        for (int i = random.nextInt(7); i > 0; i--) {
          faces.add(lucky ? new Expr.Dice(constant(1, 2), plain(), span()) : constant(1, top));
        }
        yield new Expr.Join(faces, span());
      }
      case 4, 5 -> new Expr.Join(List.of(pool(below), pool(below)), span());
      case 6 -> new Expr.Filter(pool(below), faces());
      case 7, 8 ->
          new Expr.Keep(
              pool(below), pick(End.values()), mostlyConstant(0, 3), random.nextBoolean(), span());
      case 9 -> pick(new Expr.Distinct(pool(below)), new Expr.Without(pool(below), pool(below)));
      case 10 ->
          pick(
              new Expr.Choose(truth(0), pool(below), pool(below), Type.POOL),
              new Expr.Explode(pool(below), exploding(steadyDie(0)), span()));
      case 11 ->
          pick(new Expr.Singles(pool(below), random.nextBoolean()), new Expr.SetSizes(pool(below)));
      case 12 -> {
        slots.add(Type.POOL);
        Expr.Load bound = load(slots.size() - 1);
        Expr body = new Expr.Without(bound, new Expr.Distinct(bound));
        yield new Expr.Let(bound.slot(), pool(below), body);
      }
      default -> routines.size() < 2 ? pool(below) : call(1, below);
    };
  }

  private Die plain() {
    return lucky
        ? new Die.Numbered(pick(1, 1, 1, -1), mostlyConstant(top - 1, top))
        : new Die.Numbered(random.nextInt(-1, top), new Expr.Const(1));
  }

  private Die die(int depth) {
    return random.nextInt(5) == 0 ? exploding(steadyDie(depth)) : steadyDie(depth);
  }

  private Die.Exploding exploding(Die die) {
    Expr.Atom face = mostlyConstant(1, top);
    Expr.Atom limit = random.nextBoolean() ? null : mostlyConstant(0, 2);
    return new Die.Exploding(
        die, Faces.between(face, face), random.nextBoolean(), limit, random.nextInt(4) == 0);
  }

  private Die steadyDie(int depth) {
    Die die =
        switch (random.nextInt(8)) {
          case 0 -> new Die.Computed(whole(depth));
          case 1 -> {
            Die side = new Die.Numbered(1, new Expr.Const(lucky ? 3 : 1));
            Die other =
                lucky
                    ? pick(new Die.Computed(constant(0, 5)), new Die.Numbered(2, constant(1, 4)))
                    : side;
            BigInteger scale = BigInteger.TEN.pow(pick(0, 5, 30));
            yield new Die.Custom(
                "Own",
                List.of(new Die.Side(side, scale.add(BigInteger.ONE)), new Die.Side(other, scale)));
          }
          default -> plain();
        };
    if (random.nextInt(6) == 0) {
      die = new Die.Clamped(die, 2, top - 1);
    }
    Expr.Atom face = mostlyConstant(1, top);
    if (random.nextInt(5) == 0) {
      die = new Die.Rerolled(die, Faces.between(face, face), random.nextBoolean());
    }
    return die;
  }
}
