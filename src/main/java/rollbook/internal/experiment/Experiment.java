package rollbook.internal.experiment;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** A game with the cases, sweep and variants to run it in. */
public final class Experiment {
  private static final int MOST_VARIANTS = 100;

  private final Source yaml;
  private final Limits limits;
  private final Rules rules;
  private final @Nullable Long trials;
  private final @Nullable Long seed;

  /** What the first game is called beside others; null if it is the only one. */
  private final @Nullable String firstName;

  private final Plan plan;
  private final List<Variant> variants = new ArrayList<>();

  private Experiment(Source yaml, Rules.Reach reach, Limits limits) {
    this.yaml = yaml;
    this.limits = limits;
    Yaml root = Yaml.read(yaml, limits);
    for (Yaml.Entry entry : root.entries()) {
      if (entry.name().equalsIgnoreCase("students")) {
        throw entry
            .key()
            .refuse(
                "A file with `students` is a worksheet, not an experiment.",
                "Make its sheets with `rollbook worksheet`.");
      }
    }
    Yaml.Fields file = root.fields("rules", "trials", "seed", "cases", "sweep", "variants");
    Yaml named = file.require("rules", "koffing.dice");
    List<Yaml> games = named.isList() && !named.items().isEmpty() ? named.items() : List.of(named);
    this.rules = GameKeys.rules(games.get(0), reach, limits);
    this.firstName = games.size() > 1 ? nameOf(games.get(0)) : null;
    this.trials = file.get("trials").map(GameKeys::trials).orElse(null);
    this.seed = file.get("seed").map(Yaml::whole).orElse(null);
    this.plan = Plan.read(file, rules, limits);
    long runs = plan.runs(List.of(), limits).size();
    for (Yaml game : games.subList(1, games.size())) {
      add(
          game,
          nameOf(game),
          runs,
          () -> Variant.whole(nameOf(game), GameKeys.rules(game, reach, limits)));
    }
    for (Yaml group : file.get("variants").map(Yaml::items).orElse(List.of())) {
      for (Yaml.Entry entry : group.entries()) {
        add(entry.key(), entry.name(), runs, () -> Variant.load(entry, rules, reach, limits));
      }
    }
  }

  /** A game in a list goes by its file's name, without the ending. */
  private static String nameOf(Yaml game) {
    return game.text().replaceFirst("(?i)\\.dice$", "");
  }

  private void add(Yaml place, String name, long runs, Supplier<Variant> load) {
    if (name.equalsIgnoreCase(firstName)
        || variants.stream().anyMatch(other -> other.name().equalsIgnoreCase(name))) {
      throw place.refuse("There is already a variant `" + name + "`.");
    }
    if (variants.size() == MOST_VARIANTS) {
      throw place.refuse("There are more than the limit of " + MOST_VARIANTS + " variants.");
    }
    variants.add(
        place.blaming(
            () -> {
              Sweep.checkRuns(runs * (variants.size() + 2), limits);
              return load.get();
            }));
  }

  /** Whether a file's name is that of a YAML file. */
  public static boolean isNamed(String file) {
    String lower = file.toLowerCase(Locale.ROOT);
    return lower.endsWith(".yaml") || lower.endsWith(".yml");
  }

  /** Reads the YAML and loads the rules and each variant, or throws a {@link Refusal}. */
  public static Experiment load(Source yaml, Rules.Reach reach, Limits limits) {
    return DeepStack.call(() -> new Experiment(yaml, reach, limits));
  }

  /** The rules as written. */
  public Rules rules() {
    return rules;
  }

  /** The first game, and each other rule file that it is compared with. */
  public List<Rules> games() {
    return Stream.concat(Stream.of(rules), variants.stream().map(Variant::base))
        .distinct()
        .toList();
  }

  /** The rule files, each file that one or a variant uses, and the YAML file. */
  public List<Source> sources() {
    Map<String, Source> sources = new LinkedHashMap<>();
    games().forEach(game -> game.sources().forEach(source -> sources.put(source.name(), source)));
    for (Variant variant : variants) {
      variant.rules().sources().stream()
          .skip(1)
          .forEach(used -> sources.putIfAbsent(used.name(), used));
    }
    return Stream.concat(sources.values().stream(), Stream.of(yaml)).toList();
  }

  /** The rules of each variant, by its name. */
  public Map<String, Rules> variants() {
    Map<String, Rules> named = new LinkedHashMap<>();
    variants.forEach(variant -> named.put(variant.name(), variant.rules()));
    return named;
  }

  /** Those of the rules, and the further ones of each variant. */
  public List<Diagnostic> warnings() {
    List<Diagnostic> warnings = new ArrayList<>(rules.book().warnings());
    for (Variant variant : variants) {
      for (Diagnostic warning : variant.rules().book().warnings()) {
        Diagnostic traced = variant.revised().traced(warning);
        if (!warnings.contains(traced)) {
          warnings.add(Variant.named(variant.name(), traced));
        }
      }
    }
    return warnings;
  }

  public @Nullable Long trials() {
    return trials;
  }

  public @Nullable Long seed() {
    return seed;
  }

  /**
   * Runs the cases and then the sweep, for the original and then for each variant.
   *
   * @param overrides each set of inputs that the command line gives, with only those that it names
   * @param settings used as they are: the caller puts in {@link #trials} and {@link #seed}
   */
  public Results run(List<? extends Map<String, ?>> overrides, Settings settings, Monitor monitor) {
    var declared = overrides.stream().map(this::asDeclared).toList();
    var inputs = plan.runs(declared, limits);
    List<Boolean> areCases = plan.areCases(declared, limits);
    int parts = variants.size() + 1;
    Sweep.checkRuns((long) inputs.size() * parts, limits);
    List<Run> runs =
        new ArrayList<>(
            labelled(
                rules.run(inputs, settings, new Share(monitor, 0, parts), new ArrayList<>()),
                firstName,
                areCases));
    Map<String, List<String>> explained = new LinkedHashMap<>();
    if (firstName != null) {
      explained.put(firstName, Differences.whole(rules));
    }
    for (int at = 1; at < parts && !monitor.cancelled(); at++) {
      Variant variant = variants.get(at - 1);
      try {
        runs.addAll(
            labelled(
                variant
                    .rules()
                    .run(inputs, settings, new Share(monitor, at, parts), new ArrayList<>()),
                variant.name(),
                areCases));
      } catch (Refusal refusal) {
        throw variant.traced(refusal);
      }
      explained.put(variant.name(), variant.explained(rules));
    }
    String title =
        games().size() > 3
            ? games().size() + " games"
            : games().stream().map(Rules::title).distinct().collect(Collectors.joining(" and "));
    return new Results(title, runs, explained, false);
  }

  private static List<Run> labelled(
      Results results, @Nullable String variant, List<Boolean> areCases) {
    List<Run> runs = results.runs();
    return IntStream.range(0, runs.size())
        .mapToObj(
            at -> (areCases.get(at) ? runs.get(at).asCase() : runs.get(at)).asVariant(variant))
        .toList();
  }

  private Map<String, InputValue> asDeclared(Map<String, ?> given) {
    rules.inputs(given);
    Map<String, InputValue> declared = new LinkedHashMap<>();
    InputValue.all(given).forEach((name, value) -> declared.put(rules.input(name).name(), value));
    return declared;
  }

  /** Reports one variant's progress as its share of the whole. */
  private record Share(Monitor whole, int part, int parts) implements Monitor {
    @Override
    public boolean cancelled() {
      return whole.cancelled();
    }

    @Override
    public void progress(long done, long total) {
      long each = Math.min(total, Long.MAX_VALUE / parts);
      whole.progress(part * each + Math.min(done, each), parts * each);
    }
  }
}
