package rollbook.internal.engine;

import java.util.function.Function;
import rollbook.internal.answer.Story;
import rollbook.internal.check.Narration;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.source.Limits;
import rollbook.internal.strategy.ChoiceNarration;

/** Tells one trial. Any choice in it is made by the best strategy, and told with its options. */
final class TrialTeller {
  private TrialTeller() {}

  /** The narrator plays the program that it is given. */
  static Story tell(
      Narration narration, Limits limits, Runnable poll, Function<Program, Story> narrator) {
    if (narration.choices() == null) {
      return narrator.apply(narration.program());
    }
    Monitor polling =
        new Monitor() {
          @Override
          public boolean cancelled() {
            poll.run();
            return false;
          }
        };
    ChoiceNarration choices = new ChoiceNarration(narration.choices(), limits, polling);
    return choices.told(narrator.apply(choices.program()));
  }
}
