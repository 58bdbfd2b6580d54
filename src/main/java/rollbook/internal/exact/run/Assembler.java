package rollbook.internal.exact.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Type;
import rollbook.internal.exact.plan.DefUse;
import rollbook.internal.exact.plan.Liveness;
import rollbook.internal.exact.plan.Step;

/**
 * Lays steps out as code; a block that is solved apart, or a loop, gets code of its own. A visit is
 * given the step that follows, and says how many of the two it has laid out.
 */
final class Assembler implements Step.Visitor<Step, Integer>, Step.OperationVisitor<Instruction> {
  private final Procedure procedure;
  private final PlanRunner machine;
  private final Liveness liveness;

  /** The variables that these steps touch; all others pass them by. */
  private final BitSet scope;

  private final boolean repeated;
  private final List<Instruction> code = new ArrayList<>();
  private final List<BranchPoint> forks = new ArrayList<>();

  /** By label, the jumps that wait to learn where its block ends. */
  private final Map<Integer, List<Instruction>> jumps = new HashMap<>();

  private Assembler(Procedure procedure, BitSet scope, boolean repeated) {
    this.procedure = procedure;
    this.machine = procedure.machine;
    this.liveness = procedure.plan.liveness();
    this.scope = scope;
    this.repeated = repeated;
  }

  static CodeBlock ofPlan(Procedure procedure) {
    BitSet all = new BitSet();
    all.set(0, procedure.plan.variables());
    Assembler assembler = new Assembler(procedure, all, false);
    assembler.steps(procedure.plan.steps());
    List<Expr.Load> results = procedure.plan.results();
    int[] variables = new int[results.size()];
    for (int at = 0; at < variables.length; at++) {
      variables[at] = results.get(at).slot();
    }
    assembler.leave(0, variables, all);
    assembler.land(Step.Exit.DISCARD);
    assembler.leave(1, variables, new BitSet());
    return assembler.finish(variables.length);
  }

  private CodeBlock finish(int columns) {
    return new CodeBlock(procedure, code.toArray(new Instruction[0]), forks, columns);
  }

  private Instruction add(Instruction.Op op) {
    machine.budget.spend(20);
    Instruction instruction = new Instruction(op);
    code.add(instruction);
    return instruction;
  }

  private void jumpTo(int label) {
    jumps.putIfAbsent(label, new ArrayList<>());
    Objects.requireNonNull(jumps.get(label)).add(add(Instruction.Op.JUMP));
  }

  private void land(int label) {
    for (Instruction jump : jumps.getOrDefault(label, List.of())) {
      jump.target = code.size();
    }
  }

  private Instruction leave(int ending, int[] variables, BitSet live) {
    Instruction leave = add(Instruction.Op.LEAVE);
    leave.target = ending;
    leave.columns = new StateColumn[variables.length];
    for (int at = 0; at < variables.length; at++) {
      leave.columns[at] = live.get(variables[at]) ? procedure.column(variables[at]) : null;
    }
    return leave;
  }

  private void steps(List<Step> steps) {
    for (int at = 0; at < steps.size(); ) {
      at += steps.get(at).accept(this, steps.get(Math.min(at + 1, steps.size() - 1)));
    }
  }

  @Override
  public Integer visitOperation(Step.Operation step, Step next) {
    if (step instanceof Step.Read read && read.isRandom()) {
      Ratio factor = onlyAccrued(read, next);
      if (factor != null) {
        fork(
            read,
            new Subproblem.Roll(procedure, read, factor),
            touchedBy(read),
            new int[0],
            List.of());
        return 2;
      }
    }
    step.accept(this).step = step;
    return 1;
  }

  @Override
  public Integer visitExit(Step.Exit exit, Step next) {
    jumpTo(exit.label());
    return 1;
  }

  /** The factor, if all that is done with a roll is to accrue a total of its dice. */
  private @Nullable Ratio onlyAccrued(Step.Read read, Step next) {
    return next instanceof Step.Accrue accrue
            && read.observations().isEmpty()
            && read.probes().size() == 1
            && read.probes().get(0).isAdditive()
            && accrue.value() instanceof Expr.Load value
            && value.slot() == read.writes().get(0).slot()
            && Arrays.binarySearch(liveness.after(next), value.slot()) < 0
        ? accrue.factor()
        : null;
  }

  private static int[] slots(List<Expr.Load> variables) {
    int[] slots = new int[variables.size()];
    for (int at = 0; at < slots.length; at++) {
      slots[at] = variables.get(at).slot();
    }
    return slots;
  }

  private static BitSet touchedBy(Step step) {
    DefUse usage = new DefUse(step);
    usage.reads().or(usage.writes());
    return usage.reads();
  }

  @Override
  public Instruction visitRelabel(Step.Relabel relabel) {
    return action(
        frame ->
            relabel.symmetry().relabel(relabel.writes(), frame, machine.values, machine.budget));
  }

  private Instruction action(Consumer<long[]> action) {
    Instruction instruction = add(Instruction.Op.STEP);
    instruction.action = action;
    return instruction;
  }

  private Instruction assign(Instruction.Op op, Expr.Load target, Expr.Atom left, Expr.Atom right) {
    Instruction instruction = add(op);
    instruction.target = target.slot();
    instruction.left = procedure.place(left);
    instruction.right = procedure.place(right);
    return instruction;
  }

  @Override
  public Instruction visitCopy(Step.Copy copy) {
    return copy.target().type() == Type.FRACTION && copy.value().type() == Type.WHOLE
        ? action(frame -> machine.store(copy.target(), machine.ratio(copy.value(), frame), frame))
        : assign(Instruction.Op.COPY, copy.target(), copy.value(), copy.value());
  }

  @Override
  public Instruction visitUnary(Step.Unary unary) {
    return action(frame -> machine.apply(unary, frame));
  }

  @Override
  public Instruction visitBinary(Step.Binary binary) {
    return binary.isWhole()
        ? assign(Instruction.Op.WHOLE, binary.target(), binary.left(), binary.right())
        : action(frame -> machine.apply(binary, frame));
  }

  @Override
  public Instruction visitCheck(Step.Check check) {
    return action(frame -> machine.check(check, frame));
  }

  @Override
  public Instruction visitRead(Step.Read read) {
    return read.isRandom()
        ? fork(
            read,
            read.observations().isEmpty()
                ? new Subproblem.Roll(procedure, read, null)
                : new ConditionalRoll(procedure, read),
            touchedBy(read),
            slots(read.writes()),
            List.of())
        : action(frame -> machine.read(read, frame));
  }

  @Override
  public Instruction visitCall(Step.Call call) {
    return fork(
        call,
        new Subproblem.Call(procedure, call),
        touchedBy(call),
        slots(call.writes()),
        List.of());
  }

  @Override
  public Instruction visitAccrue(Step.Accrue accrue) {
    return add(Instruction.Op.ACCRUE);
  }

  @Override
  public Integer visitIf(Step.If branch, Step next) {
    Instruction test = add(Instruction.Op.JUMP_IF_ZERO);
    test.left = procedure.place(branch.condition());
    steps(branch.then());
    Instruction skip = branch.otherwise().isEmpty() ? test : add(Instruction.Op.JUMP);
    test.target = code.size();
    steps(branch.otherwise());
    skip.target = code.size();
    return 1;
  }

  @Override
  public Integer visitBlock(Step.Block block, Step next) {
    DefUse usage = new DefUse(block);
    machine.budget.spend(5L * usage.steps());
    if (block.form() == Step.Form.PLAIN || usage.randoms() == 0) {
      steps(block.body());
      land(block.label());
      return 1;
    }
    boolean loops = block.form() == Step.Form.LOOP;
    BitSet touched = touchedBy(block);
    Assembler inner = new Assembler(procedure, touched, repeated || loops);
    inner.steps(block.body());
    List<Integer> outer = new ArrayList<>();
    BitSet outputs = (BitSet) liveness.afterBlock(block.label()).clone();
    for (int label : Liveness.members(usage.exits())) {
      outer.add(label);
      outputs.or(liveness.afterBlock(label));
    }
    outputs.and(usage.writes());
    BitSet head = new BitSet();
    for (int variable : loops ? liveness.before(block) : new int[0]) {
      head.set(variable, touched.get(variable));
    }
    outputs.or(head);
    // States that differ in what a loop only reads may enter it together, so that comes out too.
    BitSet carried = (BitSet) head.clone();
    carried.or(usage.writes());
    int[] variables = Liveness.members(outputs);
    List<Instruction> leaves = new ArrayList<>();
    if (loops) {
      leaves.add(inner.leave(0, variables, head));
    }
    for (int way = 0; way <= outer.size(); way++) {
      int label = way == 0 ? block.label() : outer.get(way - 1);
      BitSet live = (BitSet) liveness.afterBlock(label).clone();
      live.and(carried);
      inner.land(label);
      leaves.add(inner.leave(leaves.size(), variables, live));
    }
    CodeBlock body = inner.finish(variables.length);
    Subproblem part = loops ? new LoopSolver(procedure, block, body, variables, leaves) : body;
    fork(block, part, touched, variables, outer);
    return 1;
  }

  /** Adds a fork, and after it a jump for each way out but the first. */
  private Instruction fork(
      Step step, Subproblem part, BitSet touched, int[] outputs, List<Integer> labels) {
    List<StateColumn> inputs = new ArrayList<>();
    List<StateColumn> passing = new ArrayList<>();
    for (int variable : liveness.before(step)) {
      if (scope.get(variable)) {
        (touched.get(variable) ? inputs : passing).add(procedure.column(variable));
      }
    }
    machine.budget.hold(400 + 32L * (inputs.size() + passing.size()));
    Instruction waiting = add(Instruction.Op.FORK);
    int[] next = new int[1 + labels.size()];
    for (int way = 1; way < next.length; way++) {
      next[way] = code.size();
      jumpTo(labels.get(way - 1));
    }
    next[0] = code.size();
    waiting.fork = new BranchPoint(procedure, part, inputs, passing, outputs, next, repeated);
    forks.add(waiting.fork);
    return waiting;
  }
}
