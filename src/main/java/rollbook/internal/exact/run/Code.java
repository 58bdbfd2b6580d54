package rollbook.internal.exact.run;

import java.util.List;
import java.util.Objects;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Moments;
import rollbook.internal.exact.base.Table;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.plan.Step;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.pool.Origin;

/**
 * Instructions whose jumps all go forward. A state runs until it meets a fork, and waits there; the
 * forks are then taken in order, so each sees all its states at once, with equal ones merged.
 */
final class Code implements Part {
  private final Procedure procedure;
  private final Machine machine;
  private final Instruction[] instructions;
  private final List<Fork> forks;
  private final long[] key;
  private Table results;

  Code(Procedure procedure, Instruction[] instructions, List<Fork> forks, int columns) {
    this.procedure = procedure;
    this.machine = procedure.machine;
    this.instructions = instructions;
    this.forks = forks;
    this.key = new long[1 + columns];
    this.results = new Table(key.length, machine.budget);
  }

  @Override
  public Table solve() {
    advance(0, machine.arithmetic.one());
    return finish();
  }

  /** Takes all the states that have been started to their ends. */
  Table finish() {
    machine.budget.spend(10 + forks.size());
    for (int at = 0; at < forks.size(); at++) {
      forks.get(at).resume(this);
    }
    Table finished = results;
    results = new Table(key.length, machine.budget);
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
          case STEP -> step(instruction.step(), frame);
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
      Column column = leave.columns[at];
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
    Weight amount =
        arithmetic
            .of(value.numerator(), value.denominator())
            .times(arithmetic.of(accrue.factor().numerator(), accrue.factor().denominator()));
    machine.budget.spend(10);
    return weight.times(Moments.adding(amount, arithmetic.one(), procedure.plan.orders()));
  }

  private void step(Step step, long[] frame) {
    if (step instanceof Step.Copy copy) {
      frame[copy.target().slot()] = machine.valueAs(copy.target().type(), copy.value(), frame);
    } else if (step instanceof Step.Unary unary && unary.operand().type() == Type.WHOLE) {
      store(
          unary.target(),
          Ratio.of(unary.op().apply(unary.operand().valueIn(frame), unary.span())),
          frame);
    } else if (step instanceof Step.Unary unary) {
      Ratio operand = machine.ratio(unary.operand(), frame);
      store(unary.target(), unary.op().apply(operand, unary.span()), frame);
    } else if (step instanceof Step.Binary binary) {
      Ratio left = machine.ratio(binary.left(), frame);
      Ratio right = machine.ratio(binary.right(), frame);
      machine.budget.spend(
          left.denominator() > 1 << 30 || right.denominator() > 1 << 30 ? 400 : 10);
      store(binary.target(), binary.op().apply(left, right, binary.span()), frame);
    } else if (step instanceof Step.Check check) {
      check(check, check.value().valueIn(frame));
    } else if (step instanceof Step.CheckCards check) {
      long wanted = check.wanted().valueIn(frame);
      long left = check.left().valueIn(frame);
      if (wanted > left) {
        throw Fault.emptyDeck(check.span(), check.deck(), wanted, left);
      }
    } else {
      read((Step.Read) step, frame);
    }
  }

  private void store(Expr.Load target, Ratio value, long[] frame) {
    frame[target.slot()] =
        target.type() == Type.WHOLE ? value.numerator() : machine.values.number(value);
  }

  private void check(Step.Check check, long value) {
    if (check.rule() == Step.Rule.DICE) {
      Fault.checkCount(value, check.span(), machine.limits);
    } else if (check.rule() == Step.Rule.KEPT && value < 0) {
      throw Fault.negativeCount(check.span(), value);
    } else if (check.rule() == Step.Rule.GROUP_SIZE && value < 1) {
      throw Fault.emptyGroup(check.span(), value);
    }
  }

  private void read(Step.Read read, long[] frame) {
    Multiset dice = Multiset.EMPTY;
    for (Origin origin : read.origins()) {
      dice = dice.plus(origin.dice(frame, machine.values));
    }
    if (dice.size() > machine.limits.dice() && read.origins().size() > 1) {
      throw Fault.tooManyDice(read.span(), machine.limits);
    }
    machine.budget.spend((4L + dice.faces()) * (1 + read.probes().size()));
    long[] readings = new long[read.probes().size()];
    try {
      for (int at = 0; at < readings.length; at++) {
        readings[at] = read.probes().get(at).read(dice, frame, machine.values);
      }
    } catch (ArithmeticException e) {
      throw Fault.overflow(read.span());
    }
    for (int at = 0; at < readings.length; at++) {
      frame[read.writes().get(at).slot()] = readings[at];
    }
  }
}
