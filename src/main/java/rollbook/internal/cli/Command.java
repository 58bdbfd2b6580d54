package rollbook.internal.cli;

import rollbook.internal.source.Refusal;

/** One of the things that the program does. {@link Commands} lists them. */
interface Command {
  int DONE = 0;
  int TEST_FAILED = 1;
  int REFUSED = 2;
  int FAILED_RUNNING = 3;
  int INTERRUPTED = 130;

  /** Declares the command's arguments, flags and examples. */
  void describe(Usage usage);

  /** Gives the exit code, or throws a {@link Refusal}. */
  int run(Arguments arguments, Terminal terminal);

  static int exitCode(Refusal refusal) {
    return refusal.whileRunning() ? FAILED_RUNNING : REFUSED;
  }
}
