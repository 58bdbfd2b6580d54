package rollbook.internal.exact;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.check.Rulebook;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Rule text, lowered and solved. */
final class Solved {
  private Solved() {}

  static Program program(String text) {
    return DeepStack.call(() -> lowered(text));
  }

  private static Program lowered(String text) {
    Rulebook book =
        Rulebook.check(
            RuleParser.parse(Source.of("test.dice", text), Limits.STANDARD),
            (name, from) -> {
              throw new AssertionError("no file is used");
            },
            Limits.STANDARD);
    Map<String, InputValue> inputs = new LinkedHashMap<>();
    book.inputs().forEach(input -> inputs.put(input.name(), input.standard()));
    return book.lower(inputs).program();
  }

  static Solver.Result result(String text) {
    return result(program(text));
  }

  /** With the budget of a plain run. */
  static Solver.Result result(Program program) {
    return new Solver(Limits.STANDARD).solve(program, Limits.STANDARD.quickWork(), Monitor.NONE);
  }

  static Answer.Figure figure(String text) {
    return (Answer.Figure) result(text).answers().get(0);
  }

  static Exact exact(String text) {
    return Objects.requireNonNull(figure(text).exact());
  }
}
