package rollbook.internal.answer;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The values of inputs, in words. */
public final class Inputs {
  private Inputs() {}

  /** As in "dice = 6, health = 2". */
  public static String text(Map<String, Long> inputs) {
    return inputs.entrySet().stream()
        .map(input -> input.getKey() + " = " + input.getValue())
        .collect(Collectors.joining(", "));
  }

  /** As in "dice = 6, health = 2; 1,000 trials"; with no inputs, only the rest. */
  public static String before(Map<String, Long> inputs, String rest) {
    return inputs.isEmpty() ? rest : text(inputs) + "; " + rest;
  }

  /** As a command line gives them: dice=6 and health=2. */
  public static List<String> arguments(Map<String, Long> inputs) {
    return inputs.entrySet().stream()
        .map(input -> input.getKey() + "=" + input.getValue())
        .toList();
  }
}
