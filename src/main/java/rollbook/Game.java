package rollbook;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Shipped;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Spelling;

/**
 * A checked rule file with a value for each input. It never changes, and threads may share it.
 *
 * <pre>{@code
 * Figure win = Game.shipped("koffing").with("dice", 8).with("health", 3).exact().figure("chance of win");
 * }</pre>
 *
 * <p>Every method throws {@link RulesException} for whatever the rules' writer must mend.
 */
public final class Game {
  private final Rules rules;
  private final Map<String, InputValue> inputs;

  private Game(Rules rules, Map<String, InputValue> inputs) {
    this.rules = rules;
    this.inputs = Collections.unmodifiableMap(rules.inputs(inputs));
  }

  /** Reads a UTF-8 rule file. */
  public static Game load(Path file) {
    return guarded(() -> of(Source.read(file, Limits.STANDARD), Rules.Reach.FILES));
  }

  /** Reads rules from text, in which {@code use} reaches only the shipped games. */
  public static Game parse(String text) {
    return guarded(
        () -> {
          InputStream bytes = new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
          return of(Source.read("<text>", bytes, Limits.STANDARD), Rules.Reach.SHIPPED_GAMES);
        });
  }

  /** One of the games that {@code rollbook list} names. */
  public static Game shipped(String name) {
    return guarded(
        () ->
            of(
                Shipped.find(name)
                    .filter(found -> found.name().endsWith(".dice"))
                    .orElseThrow(
                        () ->
                            Refusal.of(
                                "no-file",
                                "No shipped game is called " + name + ".",
                                Spelling.didYouMean(
                                    name,
                                    Shipped.games(),
                                    "They are " + String.join(", ", Shipped.games()) + "."))),
                Rules.Reach.SHIPPED_GAMES));
  }

  private static Game of(Source source, Rules.Reach reach) {
    return new Game(Rules.load(source, reach, Limits.STANDARD), Map.of());
  }

  /** The title on the {@code game} line, or else the file's name. */
  public String title() {
    return rules.title();
  }

  /** Each input whose value is a whole number, in the file's order and spelling. */
  public Map<String, Long> inputs() {
    Map<String, Long> whole = new LinkedHashMap<>();
    inputs.forEach(
        (name, value) -> {
          if (value.isWhole()) {
            whole.put(name, value.whole());
          }
        });
    return Collections.unmodifiableMap(whole);
  }

  /** An input's value as the command line takes it, such as 8, 0.25, 10% or 2d6. */
  public String input(String name) {
    return guarded(() -> Objects.requireNonNull(inputs.get(rules.input(name).name())).text());
  }

  /** What runs, but may not mean what its writer meant. */
  public List<Problem> warnings() {
    return Problem.of(rules.warnings());
  }

  /** The same game with one input, in any letter case, set to a value within its range. */
  public Game with(String input, long value) {
    return with(input, Long.toString(value));
  }

  /** Likewise with one value as the command line takes it, such as 0.25, 10% or 2d6. */
  public Game with(String input, String value) {
    return guarded(
        () -> {
          String name = rules.input(input).name();
          List<InputValue> values = Sweep.values(name, value, Limits.STANDARD);
          if (values.size() != 1) {
            throw Refusal.of(
                "sweep", "`" + value + "` is several values, and a game takes one at a time.");
          }
          Map<String, InputValue> changed = new LinkedHashMap<>(inputs);
          changed.put(name, values.get(0));
          return new Game(rules, changed);
        });
  }

  /** Computes the answers, as {@code run --exact} does. */
  public Answers exact() {
    return run(Settings.standard(Settings.Mode.EXACT, 0));
  }

  /** Rolls the dice, as {@code run --simulate} does; the intervals have 95% confidence. */
  public Answers simulate(long trials, long seed) {
    if (trials < 1) {
      throw new IllegalArgumentException("At least one trial is needed, not " + trials + ".");
    }
    Settings usual = Settings.standard(Settings.Mode.SIMULATE, seed);
    return run(
        new Settings(
            usual.mode(),
            trials,
            seed,
            usual.threads(),
            usual.confidence(),
            usual.maxTrials(),
            0,
            0));
  }

  private Answers run(Settings settings) {
    return guarded(
        () -> new Answers(rules.run(List.of(inputs), settings, Monitor.NONE).runs().get(0)));
  }

  private static <T> T guarded(Supplier<T> work) {
    try {
      return work.get();
    } catch (Refusal refusal) {
      throw new RulesException(Problem.of(refusal.diagnostics()));
    }
  }
}
