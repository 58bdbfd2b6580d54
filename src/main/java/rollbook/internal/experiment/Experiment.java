package rollbook.internal.experiment;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Results;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** A game with the cases, sweeps and variants to run it in. */
public final class Experiment {
  private Experiment() {}

  /** Whether a file's name is that of a YAML file. */
  public static boolean isNamed(String file) {
    String lower = file.toLowerCase(Locale.ROOT);
    return lower.endsWith(".yaml") || lower.endsWith(".yml");
  }

  /** Reads the YAML and loads the rules and each variant, or throws a {@link Refusal}. */
  public static Experiment load(Source yaml, Rules.Reach reach, Limits limits) {
    throw new UnsupportedOperationException();
  }

  /** The rules as written. */
  public Rules rules() {
    throw new UnsupportedOperationException();
  }

  /** The rule file and the YAML file. */
  public List<Source> sources() {
    throw new UnsupportedOperationException();
  }

  /** The rules of each variant, by its name. */
  public Map<String, Rules> variants() {
    throw new UnsupportedOperationException();
  }

  /** Those of the rules, and the further ones of each variant. */
  public List<Diagnostic> warnings() {
    throw new UnsupportedOperationException();
  }

  public @Nullable Long trials() {
    throw new UnsupportedOperationException();
  }

  public @Nullable Long seed() {
    throw new UnsupportedOperationException();
  }

  /**
   * Runs the cases and then the sweep, for the original and then for each variant.
   *
   * @param overrides each set of inputs that the command line gives, with only those that it names
   * @param settings used as they are: the caller puts in {@link #trials} and {@link #seed}
   */
  public Results run(List<Map<String, Long>> overrides, Settings settings, Monitor monitor) {
    throw new UnsupportedOperationException();
  }
}
