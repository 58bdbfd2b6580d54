package rollbook.internal.exact.plan;

import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Type;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;

/** Whether a step itself may fail or never end, given bounds on its operands. */
record FaultAnalysis(RangeAnalysis ranges, RoutineTable routines)
    implements Step.OperationVisitor<Boolean> {
  boolean mayFail(Step step) {
    return step instanceof Step.Operation operation
        ? operation.accept(this)
        : step.isLoop() && LoopCounter.of((Step.Block) step) == null;
  }

  @Override
  public Boolean visitCopy(Step.Copy copy) {
    return false;
  }

  @Override
  public Boolean visitUnary(Step.Unary unary) {
    NumberRange operand = ranges.of(unary.operand());
    return switch (unary.op()) {
      case NEGATE, ABS -> !operand.fits();
      case FLOOR, CEIL -> unary.operand().type() == Type.FRACTION && !operand.bounds().isBounded();
      case WHOLE -> operand.denominator() != 1;
      case NO_ROW, SECOND_PRIZE -> true;
    };
  }

  @Override
  public Boolean visitBinary(Step.Binary binary) {
    NumberRange right = ranges.of(binary.right());
    return switch (binary.op()) {
      case ADD, SUBTRACT, MULTIPLY, POWER -> !ranges.result(binary).fits();
      case DIVIDE -> right.bounds().contains(0) || !ranges.result(binary).fits();
      case FLOOR_DIVIDE, MOD ->
          !(binary.isWhole() && right.low() > 0)
              && (right.bounds().contains(0)
                  || !ranges.of(binary.left()).apply(BinaryOp.DIVIDE, right).fits());
      case MIN, MAX, EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST -> false;
    };
  }

  @Override
  public Boolean visitCheck(Step.Check check) {
    Interval allowed =
        switch (check.rule()) {
          case DICE -> new Interval(0, routines.limits().dice());
          case KEPT -> new Interval(0, Long.MAX_VALUE);
          case GROUP_SIZE -> new Interval(1, Long.MAX_VALUE);
          case CARDS -> new Interval(Long.MIN_VALUE, ranges.of(check.most()).low());
        };
    return !allowed.covers(ranges.of(check.value()).bounds());
  }

  @Override
  public Boolean visitRead(Step.Read read) {
    return originsMayFail(read) || sumMayOverflow(read);
  }

  boolean originsMayFail(Step.Read read) {
    for (Origin origin : read.origins()) {
      if (ranges.of(origin.die()).mayFail()) {
        return true;
      }
    }
    return false;
  }

  boolean sumMayOverflow(Step.Read read) {
    for (Probe probe : read.probes()) {
      PoolRange dice =
          probe.fold() == Probe.Fold.SUM ? ranges.reaching(read, probe) : PoolRange.EMPTY;
      if (dice.size().high() > 1 && !NumberRange.of(dice.fold(probe)).fits()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Boolean visitCall(Step.Call call) {
    return routines.summary(call.routine()).mayFail();
  }

  @Override
  public Boolean visitAccrue(Step.Accrue accrue) {
    return false;
  }

  @Override
  public Boolean visitRelabel(Step.Relabel relabel) {
    return false;
  }
}
