package rollbook.internal.cli;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.engine.Settings;
import rollbook.internal.source.Refusal;

/** The flags that say how to run, which {@code run} and {@code odds} share. */
final class RunFlags {
  private static final long MOST_TRIALS = 1_000_000_000_000_000L;
  private static final int MOST_THREADS = 1024;

  private RunFlags() {}

  static void describe(Usage usage) {
    usage
        .flag("--simulate", "Only simulate.")
        .flag("--exact", "Only compute the exact answer, with a large budget.")
        .option("--trials", "N", "How many trials: 1000, 1_000_000 or 1e6.")
        .option(
            "--precision", "P", "Go on until every interval is within this of its figure: 0.01%.")
        .option(
            "--max-trials", "N", "The most that `compare` or --precision may spend (200,000,000).")
        .option("--confidence", "P", "The confidence of intervals and verdicts (95%).")
        .option("--seed", "N", "Repeat a simulation, to the last digit.")
        .option("--threads", "N", "How many processors to use (all). It changes no figure.");
  }

  /** The settings; the trials and seed given here hold unless a flag overrides them. */
  static Settings settings(
      Arguments arguments, @Nullable Long trials, @Nullable Long seed, int snapshots) {
    if (arguments.has("--simulate") && arguments.has("--exact")) {
      throw Refusal.of(
          "usage",
          "`--simulate` and `--exact` each leave the other out.",
          "For both side by side, give neither.");
    }
    Settings.Mode mode =
        arguments.has("--exact")
            ? Settings.Mode.EXACT
            : arguments.has("--simulate") ? Settings.Mode.SIMULATE : Settings.Mode.BOTH;
    Settings standard = Settings.standard(mode, seed(arguments, seed));
    Long givenTrials = arguments.count("--trials", MOST_TRIALS);
    Long threads = arguments.count("--threads", MOST_THREADS);
    BigDecimal precision = arguments.share("--precision", "0.01%");
    return new Settings(
        mode,
        givenTrials == null ? trials : givenTrials,
        standard.seed(),
        threads == null ? standard.threads() : threads.intValue(),
        confidence(arguments, standard.confidence()),
        Objects.requireNonNullElse(
            arguments.count("--max-trials", MOST_TRIALS), standard.maxTrials()),
        precision == null ? 0 : Double.parseDouble(precision.toString()),
        snapshots);
  }

  /** The seed of the command line, else that of the file, else a fresh one. */
  static long seed(Arguments arguments, @Nullable Long ofFile) {
    Long given = arguments.seed();
    if (given != null) {
      return given;
    }
    return ofFile != null ? ofFile : Settings.freshSeed();
  }

  static double confidence(Arguments arguments, double standard) {
    BigDecimal given = arguments.share("--confidence", "95%");
    if (given == null) {
      return standard;
    }
    boolean bare =
        given.compareTo(BigDecimal.ONE) > 0
            && !String.valueOf(arguments.text("--confidence")).endsWith("%");
    double confidence = Double.parseDouble((bare ? given.movePointLeft(2) : given).toString());
    if (confidence < 0.5 || confidence >= 1) {
      throw arguments.invalid(
          "--confidence", "a percentage from 50% to just under 100%", "95% or 99.9%");
    }
    return confidence;
  }

  /** The command line that gives the same figures again. */
  static String reproducing(Arguments arguments, List<String> plain, Settings settings) {
    List<String> words = new ArrayList<>(List.of("rollbook", arguments.command()));
    words.addAll(plain);
    for (String flag : List.of("--trials", "--precision", "--max-trials", "--confidence")) {
      String value = arguments.text(flag);
      if (value != null) {
        words.addAll(List.of(flag, value));
      }
    }
    if (settings.mode() != Settings.Mode.BOTH) {
      words.add(settings.mode() == Settings.Mode.EXACT ? "--exact" : "--simulate");
    }
    if (settings.mode() != Settings.Mode.EXACT) {
      words.addAll(List.of("--seed", Long.toString(settings.seed())));
    }
    return words.stream().map(Arguments::quoted).collect(Collectors.joining(" "));
  }
}
