package rollbook.internal.answer;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One trial, narrated.
 *
 * @param seed null when the dice were forced
 * @param ending each name that matters, and the outcome, as the trial left them
 */
public record Story(@Nullable Long seed, List<Step> steps, Map<String, String> ending) {
  /** Something that happened, at a line of the rules. */
  public sealed interface Step {
    int line();
  }

  /** Dice that were rolled, or cards drawn, as they fell: "6d6" and its six faces. */
  public record Rolled(int line, String dice, List<String> faces) implements Step {}

  /** A rule that fired, a name that was set, a branch that was taken. */
  public record Told(int line, String text) implements Step {}
}
