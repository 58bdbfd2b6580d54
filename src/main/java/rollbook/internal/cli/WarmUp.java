package rollbook.internal.cli;

import java.text.DecimalFormatSymbols;
import java.util.Locale;
import rollbook.internal.answer.Estimate;
import rollbook.internal.engine.Rules;
import rollbook.internal.report.Figures;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/**
 * Loads, on a second processor, what nearly every command will need, while the first is still
 * reading the arguments. Most of a small run's time is such loading.
 */
final class WarmUp implements Runnable {
  @Override
  public void run() {
    try {
      Rules.load(
          Source.of("<warm-up>", "roll 2d6; win if sum > 7"),
          Rules.Reach.SHIPPED_GAMES,
          Limits.STANDARD);
      Figures.percent(Estimate.share(1, 2, 0.95));
      DecimalFormatSymbols.getInstance(Locale.ROOT);
    } catch (RuntimeException | Error e) {
      // If it matters, the command itself meets the same failure, and reports it.
    }
  }
}
