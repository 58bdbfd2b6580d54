package rollbook;

import java.util.List;
import java.util.stream.Collectors;

/** Rules or inputs that are faulty, a trial that fails, or a limit that is reached. */
public final class RulesException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> problems;

  RulesException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = problems;
  }

  /** Every error that was found, in the order of the text. */
  public List<Problem> problems() {
    return problems;
  }
}
