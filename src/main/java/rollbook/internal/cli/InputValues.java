package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.check.Input;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** The values that the command line, or the person at it, gives to a game's inputs. */
final class InputValues {
  private final Rules rules;
  private final Map<String, List<InputValue>> values = new LinkedHashMap<>();
  private final List<String> typed = new ArrayList<>();

  /** Reads arguments such as {@code dice=8} and {@code health=2,3,5}. */
  InputValues(Rules rules, List<String> assignments) {
    this.rules = rules;
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals <= 0) {
        List<Input> inputs = rules.book().inputs();
        throw Refusal.of(
            "usage",
            "`" + assignment + "` is not of the form NAME=VALUE.",
            inputs.isEmpty()
                ? "These rules have no inputs, and one command takes one file."
                : "Set an input with no spaces, as in `"
                    + inputs.get(0).name()
                    + "="
                    + inputs.get(0).standard()
                    + "`.");
      }
      Input input = rules.input(assignment.substring(0, equals).strip());
      if (values.containsKey(input.name())) {
        throw Refusal.of(
            "usage",
            "`" + input.name() + "` is set twice.",
            "For several values, list them once: `" + input.name() + "=2,3,5`.");
      }
      set(input, assignment.substring(equals + 1));
    }
  }

  private void set(Input input, String text) {
    List<InputValue> read = Sweep.values(input.name(), text, Limits.STANDARD);
    rules.inputs(Map.of(input.name(), Collections.min(read)));
    rules.inputs(Map.of(input.name(), Collections.max(read)));
    values.put(input.name(), read);
    typed.add(input.name() + "=" + text);
  }

  /** Prompts for each input that has no value yet, again until its answer will do. */
  void askForTheRest(Terminal terminal) {
    for (Input input : rules.book().inputs()) {
      while (!values.containsKey(input.name())) {
        String prompt = Objects.requireNonNullElse(input.prompt(), "What is " + input.name() + "?");
        String answer = terminal.ask(prompt + " [" + input.standard() + "] ");
        if (answer == null) {
          throw Refusal.of(
              "no-answer",
              "The input ended before `" + input.name() + "` had an answer.",
              "You can set it on the command line: `"
                  + input.name()
                  + "="
                  + input.standard()
                  + "`.");
        }
        try {
          set(input, answer.isEmpty() ? input.standard().text() : answer);
        } catch (Refusal refusal) {
          terminal.note(refusal.diagnostics().get(0).message());
        }
      }
    }
  }

  /** Each set of inputs, with only those that were given. */
  List<Map<String, InputValue>> combinations() {
    return Sweep.combinations(values, Limits.STANDARD);
  }

  /** The arguments that give these values. */
  List<String> typed() {
    return typed;
  }
}
