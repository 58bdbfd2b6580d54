package rollbook.internal.simulate;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.source.Limits;

/**
 * Gives each thread of a series what runs its trials: the interpreter until the work is enough to
 * repay compiling. The two use the random numbers differently, so that choice depends on the
 * program and the numbers of trials alone, and never on a clock.
 */
final class Evaluators {
  /** In the interpreter's steps: about what it does in the time that compiling takes. */
  private static final long WORTH_COMPILING = 2_000_000;

  private static final int PILOT_TRIALS = 32;

  private final Program program;
  private final Sheet sheet;
  private final Limits limits;
  private final long firstCompiledBlock;
  private boolean tried;
  private @Nullable ProgramCompiler compiler;

  /** For a series that will run at least so many trials. */
  Evaluators(Program program, long trials, Limits limits) {
    this.program = program;
    this.sheet = new Sheet(program.questions());
    this.limits = limits;
    long repaying = WORTH_COMPILING / stepsPerTrial();
    this.firstCompiledBlock = trials >= repaying ? 0 : repaying / Series.BLOCK + 1;
  }

  /** Measured on a few trials with a seed of their own, cut short if they are slow. */
  private long stepsPerTrial() {
    Interpreter pilot = new Interpreter(program, sheet, limits, Trials.HALT, new Hand());
    pilot.start(0, -1, 0);
    try {
      pilot.run(Math.min(PILOT_TRIALS, sheet.rows()));
      return 1 + pilot.work() / pilot.done;
    } catch (Fault | Trials.Halt e) {
      return 1 + pilot.work() / (pilot.done + 1);
    }
  }

  Sheet sheet() {
    return sheet;
  }

  Tallies newTallies() {
    return new Tallies(sheet, limits);
  }

  /** What runs a block: the thread's last evaluator, if that is of the right kind. */
  Trials forBlock(long block, @Nullable Trials last, Runnable poll) {
    if (last instanceof Compiled) {
      return last;
    }
    ProgramCompiler ready = block < firstCompiledBlock ? null : compiler();
    if (ready != null) {
      return ready.newTrials(poll);
    }
    return last != null ? last : new Interpreter(program, sheet, limits, poll, new Hand());
  }

  private synchronized @Nullable ProgramCompiler compiler() {
    if (!tried) {
      tried = true;
      try {
        compiler = new ProgramCompiler(program, sheet, limits);
      } catch (Unfit e) {
        return null;
      }
    }
    return compiler;
  }
}
