package rollbook.internal.simulate;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Program;
import rollbook.internal.source.Limits;

/** Gives each thread of a series what runs its trials. */
final class Evaluators {
  private final Program program;
  private final Sheet sheet;
  private final Limits limits;

  Evaluators(Program program, long trials, Limits limits) {
    this.program = program;
    this.sheet = new Sheet(program.questions());
    this.limits = limits;
  }

  Sheet sheet() {
    return sheet;
  }

  Tallies newTallies() {
    return new Tallies(sheet, limits);
  }

  /** What runs a block: the thread's last evaluator, if that is of the right kind. */
  Trials forBlock(long block, @Nullable Trials last, Runnable poll) {
    return last != null ? last : new Interpreter(program, sheet, limits, poll, new Hand());
  }
}
