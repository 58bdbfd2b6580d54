package rollbook.internal.answer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.source.InputValue;

/**
 * All that one command computed: one run, or one for each case, swept value and variant.
 *
 * @param variants for each variant's name, how it differs from the rules as written, in sentences
 * @param ofExpressions whether the questions are bare expressions, which are shown side by side
 */
public record Results(
    String game, List<Run> runs, Map<String, List<String>> variants, boolean ofExpressions) {
  public Results(String game, List<Run> runs) {
    this(game, runs, Map.of(), false);
  }

  public Results withRuns(List<Run> others) {
    return new Results(game, others, variants, ofExpressions);
  }

  /** The inputs that have the same value in every run. */
  public Map<String, InputValue> sharedInputs() {
    Map<String, InputValue> shared =
        new LinkedHashMap<>(runs.isEmpty() ? Map.of() : runs.get(0).inputs());
    runs.forEach(run -> shared.entrySet().retainAll(run.inputs().entrySet()));
    return shared;
  }
}
