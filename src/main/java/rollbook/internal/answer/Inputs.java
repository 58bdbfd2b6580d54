package rollbook.internal.answer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import rollbook.internal.source.InputValue;

/** The values of inputs, in words. */
public final class Inputs {
  private Inputs() {}

  /** As in "dice = 6, health = 2". */
  public static String text(Map<String, ?> inputs) {
    return inputs.entrySet().stream()
        .map(input -> input.getKey() + " = " + input.getValue())
        .collect(Collectors.joining(", "));
  }

  /** As in "dice = 6, health = 2; 1,000 trials"; with no inputs, only the rest. */
  public static String before(Map<String, ?> inputs, String rest) {
    return inputs.isEmpty() ? rest : text(inputs) + "; " + rest;
  }

  /** As a command line gives them: dice=6 and health=2. */
  public static List<String> arguments(Map<String, ?> inputs) {
    return inputs.entrySet().stream()
        .map(input -> input.getKey() + "=" + input.getValue())
        .toList();
  }

  /**
   * As data for other programs: each a number, with a percentage as its share, or the text of dice.
   */
  public static Map<String, Object> data(Map<String, InputValue> inputs) {
    Map<String, Object> data = new LinkedHashMap<>();
    inputs.forEach(
        (name, value) -> data.put(name, Objects.requireNonNullElse(value.decimal(), value.text())));
    return data;
  }
}
