package rollbook.internal.simulate;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Story;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Shown;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.plan.TrialPlanner;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** Tells one trial. Its methods throw a {@link Refusal} when it fails. */
public final class Narrator {
  /** The code of the refusal of a forced trial that left some of its faces unused. */
  public static final String UNUSED_FACES = "unused-faces";

  private Narrator() {}

  public static Story roll(Program program, List<Shown> ending, long seed, Limits limits) {
    return roll(program, ending, seed, limits, () -> {});
  }

  /** Likewise, running {@code poll} every few milliseconds; what that throws ends the trial. */
  public static Story roll(
      Program program, List<Shown> ending, long seed, Limits limits, Runnable poll) {
    return DeepStack.call(() -> tell(program, ending, seed, null, limits, poll));
  }

  /**
   * Feeds the faces in the order that dice are rolled; refuses too few, too many, or a face that
   * its die lacks.
   *
   * @param written where the faces were given, if in a text
   */
  public static Story force(
      Program program,
      List<Shown> ending,
      List<String> faces,
      @Nullable Span written,
      Limits limits) {
    ForcedFaces forced = new ForcedFaces(faces, written, program.words());
    return DeepStack.call(() -> tell(program, ending, null, forced, limits, () -> {}));
  }

  private static Story tell(
      Program program,
      List<Shown> ending,
      @Nullable Long seed,
      @Nullable ForcedFaces forced,
      Limits limits,
      Runnable poll) {
    StoryWriter writer = new StoryWriter(program.words(), forced);
    TrialPlan plan = TrialPlanner.narrate(program, ending, writer, limits);
    Machine machine = new Machine(plan, poll);
    machine.start(seed == null ? 0 : seed, 0, 0);
    try {
      machine.run(plan.root(), 1);
    } catch (Fault fault) {
      throw fault.refusal(seed == null ? "" : "It happened with seed " + seed + ".");
    }
    if (forced != null) {
      forced.checkAllUsed();
    }
    Map<String, String> values = new LinkedHashMap<>();
    ending.forEach(shown -> values.put(shown.label(), writer.nextValue()));
    return new Story(seed, writer.steps(), Collections.unmodifiableMap(values));
  }
}
