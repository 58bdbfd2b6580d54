package rollbook.internal.simulate.interpret;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.value.Fractions;

/**
 * A node of a planned trial. Every value is a long: a whole number, a packed pool, the index of a
 * listed pool, or a fraction as {@link Fractions} holds it. A tree is built once and shared by all
 * threads; {@link #eval} is the portable evaluator.
 */
public abstract class Node {
  /** The cost of what may fail, loop, or change more than a register. */
  public static final int NEVER = 1 << 20;

  /** About what one mispredicted branch costs, in operators. */
  public static final int BRANCH = 40;

  /** The largest size that the JIT compiler takes well as one method. */
  public static final int METHOD_SIZE = 400;

  public static final Const ZERO = new Const(0);
  public static final Const ONE = new Const(1);

  /** Leaves the innermost {@link Loop}. */
  public static final Exit BREAK = new Exit(1);

  /** Leaves the statement of the innermost {@link Then}. */
  public static final Exit STOP = new Exit(2);

  private static final int OP_SIZE = 6;

  public final List<Node> operands;

  /** A measure of its own code. */
  public final int ownSize;

  /** The same with its operands, but without the bodies that it calls. */
  public final int size;

  /** About how many operators it takes to evaluate when it is not needed, or {@link #NEVER}. */
  public final int cost;

  /** A bit for each {@link Exit} that may leave it. If any may, its value is that bit, or 0. */
  public final int exits;

  private Node(int ownSize, int ownCost, int exits, List<Node> operands) {
    long sizes = ownSize;
    long costs = ownCost;
    for (Node operand : operands) {
      sizes += operand.size;
      costs += operand.cost;
    }
    this.operands = operands;
    this.ownSize = ownSize;
    this.size = (int) Math.min(sizes, 1 << 30);
    this.cost = (int) Math.min(costs, NEVER);
    this.exits = exits;
  }

  public static Node constant(long value) {
    return new Const(value);
  }

  public abstract long eval(Machine machine);

  public abstract void accept(Visitor visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  public interface Visitor {
    void visitConst(Const node);

    void visitGet(Get node);

    void visitPut(Put node);

    void visitBinary(Binary node);

    void visitApply(Apply node);

    void visitDraw(Draw node);

    void visitWrite(Write node);

    void visitIf(If node);

    void visitBlock(Block node);

    void visitLoop(Loop node);

    void visitExit(Exit node);

    void visitThen(Then node);

    void visitCall(Call node);

    void visitEachRow(EachRow node);
  }

  /** A constant. */
  public static final class Const extends Node {
    public final long value;

    private Const(long value) {
      super(1, 0, 0, List.of());
      this.value = value;
    }

    @Override
    public long eval(Machine machine) {
      return value;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitConst(this);
    }
  }

  /** Reads a register, which has been put earlier in the same trial. */
  public static final class Get extends Node {
    public final int register;

    public Get(int register) {
      super(1, 0, 0, List.of());
      this.register = register;
    }

    @Override
    public long eval(Machine machine) {
      return machine.registers[register];
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitGet(this);
    }
  }

  /** Stores a value in a register, and gives 0. */
  public static final class Put extends Node {
    public final int register;
    public final Node value;

    public Put(int register, Node value) {
      super(1, 0, 0, List.of(value));
      this.register = register;
      this.value = value;
    }

    @Override
    public long eval(Machine machine) {
      long stored = value.eval(machine);
      machine.registers[register] = stored;
      return 0;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitPut(this);
    }
  }

  /** A primitive operator. */
  public static final class Binary extends Node {
    public final Primitive op;
    public final Node left;
    public final Node right;

    public Binary(Primitive op, Node left, Node right) {
      super(1, 1, 0, List.of(left, right));
      this.op = op;
      this.left = left;
      this.right = right;
    }

    /** Whether it turns a 0 or 1 into the other. */
    public boolean isNegation() {
      return op == Primitive.XOR && right.equals(ONE);
    }

    @Override
    public long eval(Machine machine) {
      return op.apply(left.eval(machine), right.eval(machine));
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitBinary(this);
    }
  }

  /** Any other operation, on operands that are evaluated in order. */
  public static final class Apply extends Node {
    public final Op op;

    /** Whether its value depends on its operands alone, and it has no effect. */
    final boolean pure;

    private final @Nullable Node first;
    private final @Nullable Node second;
    private final @Nullable Node third;

    public Apply(Op op, int cost, boolean pure, Node... operands) {
      super(OP_SIZE, cost, 0, List.of(operands));
      this.op = op;
      this.pure = pure;
      this.first = operands.length > 0 ? operands[0] : null;
      this.second = operands.length > 1 ? operands[1] : null;
      this.third = operands.length > 2 ? operands[2] : null;
    }

    @Override
    public long eval(Machine machine) {
      return op.apply(
          machine,
          first == null ? 0 : first.eval(machine),
          second == null ? 0 : second.eval(machine),
          third == null ? 0 : third.eval(machine));
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitApply(this);
    }
  }

  /** Rolls some dice: a random entry of a table of all the ways that they can fall. */
  public static final class Draw extends Node {
    public final DrawTable table;
    int column = -1;
    int place = -1;

    public Draw(DrawTable table) {
      super(OP_SIZE, 4, 0, List.of());
      this.table = table;
    }

    /** The column of {@link Machine#rolled} in which it is rolled ahead, or -1. */
    public int column() {
      return column;
    }

    /** Its place in {@link Machine#inHand}, or -1. */
    public int place() {
      return place;
    }

    @Override
    public long eval(Machine machine) {
      if (column >= 0) {
        return machine.rolled[column][machine.row];
      }
      return place >= 0 ? machine.inHand[place] : table.draw(machine.random);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitDraw(this);
    }
  }

  /** Writes a value in the current trial's row, and gives 0. */
  public static final class Write extends Node {
    public final int column;
    public final Node value;

    public Write(int column, Node value) {
      super(2, 1, 0, List.of(value));
      this.column = column;
      this.value = value;
    }

    @Override
    public long eval(Machine machine) {
      long written = value.eval(machine);
      machine.columns[column][machine.row] = written;
      return 0;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitWrite(this);
    }
  }

  /** Evaluates one of two branches. If either may exit, both are statements. */
  public static final class If extends Node {
    public final Node condition;
    public final Node then;
    public final Node otherwise;

    public If(Node condition, Node then, Node otherwise) {
      super(2, BRANCH, then.exits | otherwise.exits, List.of(condition, then, otherwise));
      this.condition = condition;
      this.then = then;
      this.otherwise = otherwise;
    }

    @Override
    public long eval(Machine machine) {
      return (condition.eval(machine) != 0 ? then : otherwise).eval(machine);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitIf(this);
    }
  }

  /** A statement that evaluates its steps, for their effects, until one exits. */
  public static final class Block extends Node {
    private final Node[] steps;

    public Block(List<Node> steps) {
      super(0, 0, steps.stream().mapToInt(step -> step.exits).reduce(0, (a, b) -> a | b), steps);
      this.steps = steps.toArray(new Node[0]);
    }

    @Override
    public long eval(Machine machine) {
      for (Node step : steps) {
        long exit = step.eval(machine) & step.exits;
        if (exit != 0) {
          return exit;
        }
      }
      return 0;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitBlock(this);
    }
  }

  /** A statement that evaluates a block until that exits. */
  public static final class Loop extends Node {
    public final Node body;

    public Loop(Node body) {
      super(2, NEVER, body.exits & ~BREAK.exits, List.of(body));
      this.body = body;
    }

    @Override
    public long eval(Machine machine) {
      long exit;
      do {
        exit = body.eval(machine);
      } while (exit == 0);
      return exit & exits;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitLoop(this);
    }
  }

  /** {@link #BREAK} or {@link #STOP}. */
  public static final class Exit extends Node {

    private Exit(int bit) {
      super(1, NEVER, bit, List.of());
    }

    @Override
    public long eval(Machine machine) {
      return exits;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitExit(this);
    }
  }

  /** Evaluates a statement, which may stop, and then gives a value. */
  public static final class Then extends Node {
    public final Node statement;
    public final Node value;

    public Then(Node statement, Node value) {
      super(0, 0, 0, List.of(statement, value));
      this.statement = statement;
      this.value = value;
    }

    @Override
    public long eval(Machine machine) {
      statement.eval(machine);
      return value.eval(machine);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitThen(this);
    }
  }

  /** Gives the value of a body that is shared with other calls, and never exits. */
  public static final class Call extends Node {
    public final Node body;

    public Call(Node body) {
      super(OP_SIZE, NEVER, 0, List.of());
      this.body = body;
    }

    @Override
    public long eval(Machine machine) {
      return body.eval(machine);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitCall(this);
    }
  }

  /** The root: evaluates a trial for each row that the machine wants. */
  public static final class EachRow extends Node {
    public final Node trial;

    public EachRow(Node trial) {
      super(4, 0, 0, List.of(trial));
      this.trial = trial;
    }

    @Override
    public long eval(Machine machine) {
      for (machine.row = 0; machine.row < machine.rows; machine.row++) {
        trial.eval(machine);
      }
      return 0;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visitEachRow(this);
    }
  }
}
