package rollbook.internal.simulate;

import java.util.Map;
import java.util.Objects;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Rule text as programs, and short ways to simulate them. */
final class Games {
  private Games() {}

  static Rules rules(String text) {
    return Rules.load(Source.of("game.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  static Program program(String text) {
    Rules rules = rules(text);
    return DeepStack.call(() -> rules.book().lower(rules.inputs(Map.of())).program());
  }

  static Simulator.Options options(long trials, long seed, int threads) {
    return new Simulator.Options(trials, seed, threads, 0.95, 200_000_000, 0, 0);
  }

  static Simulator.Result run(String text, Simulator.Options options) {
    return Simulator.run(program(text), options, Limits.STANDARD, Monitor.NONE);
  }

  /** The answer to the first question. */
  static Answer.Figure figure(String text, long trials, long seed) {
    return (Answer.Figure) run(text, options(trials, seed, 1)).answers().get(0);
  }

  static Estimate estimate(Answer figure) {
    return Objects.requireNonNull(((Answer.Figure) figure).simulated());
  }

  static Limits limits(int dice, long passes, int tableRows) {
    Limits usual = Limits.STANDARD;
    return new Limits(
        usual.fileBytes(),
        usual.nesting(),
        dice,
        usual.sides(),
        passes,
        usual.sweepRuns(),
        tableRows,
        usual.quickWork(),
        usual.fullWork(),
        usual.exactBytes());
  }
}
