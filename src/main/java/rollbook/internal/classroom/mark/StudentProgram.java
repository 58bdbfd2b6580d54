package rollbook.internal.classroom.mark;

/** A program that can be run afresh any number of times. */
public interface StudentProgram {
  /** The most that one run may print. */
  int MOST_BYTES = 1_000_000;

  /** Why a run stopped. */
  enum Ending {
    FINISHED,
    FAILED,
    OUT_OF_TIME,
    TOO_MUCH_OUTPUT
  }

  /**
   * One run.
   *
   * @param errors what it wrote to standard error
   */
  record Execution(Ending ending, int exitCode, String output, String errors) {}

  /** Runs it with a text on its standard input. Nothing of it is left running afterwards. */
  Execution run(String input);
}
