package rollbook.internal.classroom.mark;

import java.util.List;
import java.util.Map;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.source.InputValue;

/**
 * The verdict on one program.
 *
 * @param reason a sentence that says why
 * @param lastLines of its output, where they show the trouble; else empty
 * @param mistakes those that explain wrong figures, the best first
 */
public record MarkedProgram(
    String name,
    Result result,
    String reason,
    String lastLines,
    List<Check> checks,
    List<Mistake> mistakes,
    List<String> notes) {
  /** A verdict, with its words in every format. */
  enum Result {
    PASSED("passed"),
    WRONG("wrong figures"),
    UNREADABLE("wrong output"),
    CRASHED("crashed"),
    TIMED_OUT("timed out"),
    FLOODED("too much output");

    final String words;

    Result(String words) {
      this.words = words;
    }
  }

  /**
   * One figure of one case.
   *
   * @param printed the average over the runs
   */
  record Check(
      Map<String, InputValue> inputs,
      String figure,
      int runs,
      double printed,
      HypothesisTest test,
      boolean passes) {}

  public boolean passed() {
    return result == Result.PASSED;
  }
}
