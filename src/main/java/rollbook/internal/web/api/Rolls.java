package rollbook.internal.web.api;

import static rollbook.internal.web.api.JsonValues.object;

import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Story;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.InputValue;

/** One trial, narrated; of a sweep, with the inputs of its first run. */
final class Rolls {
  private Rolls() {}

  static Reply once(Request request, Job job) {
    Rules rules = request.rules(1);
    Map<String, InputValue> inputs = rules.inputs(request.sweep().get(0));
    Story story = rules.roll(inputs, request.seed(), job::refuseIfOver);
    return Reply.json(
        "conditions",
            (inputs.isEmpty() ? "" : Inputs.text(inputs) + "; ") + "seed " + request.seed(),
        "steps", story.steps().stream().map(Rolls::step).toList(),
        "ending",
            story.ending().entrySet().stream()
                .map(one -> List.of(one.getKey(), one.getValue()))
                .toList());
  }

  private static Object step(Story.Step step) {
    if (step instanceof Story.Rolled rolled) {
      String text = rolled.dice() + (rolled.faces().isEmpty() ? ": no dice" : "");
      return object("line", step.line(), "text", text, "faces", rolled.faces());
    }
    return object("line", step.line(), "text", ((Story.Told) step).text(), "faces", List.of());
  }
}
