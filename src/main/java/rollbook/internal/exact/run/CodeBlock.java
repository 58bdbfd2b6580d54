package rollbook.internal.exact.run;

import java.util.List;
import java.util.Objects;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.MomentWeight;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.exact.plan.Step;

/**
 * Instructions whose jumps all go forward. A state runs until it meets a fork, and waits there; the
 * forks are then taken in order, so each sees all its states at once, with equal ones merged.
 */
final class CodeBlock implements Subproblem {
  private final Procedure procedure;
  private final PlanRunner machine;
  private final Instruction[] instructions;
  private final List<BranchPoint> forks;
  private final long[] key;
  private WeightTable results;

  CodeBlock(Procedure procedure, Instruction[] instructions, List<BranchPoint> forks, int columns) {
    this.procedure = procedure;
    this.machine = procedure.machine;
    this.instructions = instructions;
    this.forks = forks;
    this.key = new long[1 + columns];
    this.results = new WeightTable(key.length, machine.budget);
  }

  @Override
  public WeightTable solve() {
    advance(0, machine.arithmetic.one());
    return finish();
  }

  /** Takes all the states that have been started to their ends. */
  WeightTable finish() {
    machine.budget.spend(10 + forks.size());
    for (int at = 0; at < forks.size(); at++) {
      forks.get(at).resume(this);
    }
    WeightTable finished = results;
    results = new WeightTable(key.length, machine.budget);
    return finished;
  }

  void lose(long ending, Weight weight) {
    results.lose(ending, weight);
  }

  /** Runs the state in the frame from an instruction to a fork or an end. */
  void advance(int from, Weight entering) {
    long[] frame = procedure.frame;
    Weight weight = entering;
    int at = from;
    int steps = 4;
    try {
      for (; ; steps++) {
        Instruction instruction = instructions[at++];
        switch (instruction.op) {
          case COPY -> frame[instruction.target] = frame[instruction.left];
          case WHOLE -> {
            Step.Binary binary = (Step.Binary) instruction.step();
            frame[instruction.target] =
                binary.op().apply(frame[instruction.left], frame[instruction.right], binary.span());
          }
          case JUMP -> at = instruction.target;
          case JUMP_IF_ZERO -> at = frame[instruction.left] == 0 ? instruction.target : at;
          case STEP -> Objects.requireNonNull(instruction.action).accept(frame);
          case ACCRUE -> weight = accrue((Step.Accrue) instruction.step(), weight, frame);
          case FORK -> {
            Objects.requireNonNull(instruction.fork).await(frame, weight);
            machine.budget.spend(steps / 2);
            return;
          }
          case LEAVE -> {
            leave(instruction, weight, frame);
            machine.budget.spend(steps / 2);
            return;
          }
        }
      }
    } catch (Fault fault) {
      lose(machine.ending(fault), weight);
    }
  }

  private void leave(Instruction leave, Weight weight, long[] frame) {
    key[0] = leave.target;
    for (int at = 0; at < leave.columns.length; at++) {
      StateColumn column = leave.columns[at];
      key[1 + at] = column == null ? 0 : column.read(frame);
    }
    results.add(key, weight);
  }

  private Weight accrue(Step.Accrue accrue, Weight weight, long[] frame) {
    if (accrue.value().valueIn(frame) == 0) {
      return weight;
    }
    Arithmetic arithmetic = machine.arithmetic;
    Ratio value = machine.ratio(accrue.value(), frame);
    Weight amount = weight(value, arithmetic).times(weight(accrue.factor(), arithmetic));
    machine.budget.spend(10);
    return weight.times(MomentWeight.adding(amount, arithmetic.one(), procedure.plan.orders()));
  }

  static Weight weight(Ratio value, Arithmetic arithmetic) {
    return value.fitsLongs()
        ? arithmetic.of(value.numerator(), value.denominator())
        : arithmetic.of(value.top(), value.bottom());
  }
}
