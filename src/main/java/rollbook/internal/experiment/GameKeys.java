package rollbook.internal.experiment;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Shipped;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.Folder;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.source.Spelling;

/** What the keys about a game mean, in any kind of YAML file. */
public final class GameKeys {
  private GameKeys() {}

  /**
   * Loads what {@code rules} names: a file, from the YAML file's folder, or else a shipped game. A
   * shipped YAML file always gets the shipped game.
   */
  public static Rules rules(Yaml value, Rules.Reach reach, Limits limits) {
    return Rules.load(value.blaming(() -> source(value, reach, limits)), reach, limits);
  }

  private static Source source(Yaml value, Rules.Reach reach, Limits limits) {
    String name = value.text();
    if (Experiment.isNamed(name)) {
      throw value.refuse("`rules` names a YAML file.", "Name the `.dice` file that has the rules.");
    }
    Source yaml = value.span().source();
    String missing = "There is no shipped game `" + name + "`";
    if (reach == Rules.Reach.FILES && !Shipped.holds(yaml)) {
      Folder folder = yaml.folder();
      String file = name.replace('\\', '/');
      for (String candidate : List.of(file, file + ".dice")) {
        if (folder.has(candidate)) {
          return folder.read(candidate, limits);
        }
      }
      missing = "There is no file " + folder.describe(file) + ", and no shipped game of that name";
    }
    Optional<Source> shipped = Shipped.find(name);
    if (shipped.isEmpty()) {
      throw value.refuse(
          missing + ".",
          Spelling.didYouMean(
              name.replaceFirst("(?i)\\.dice$", ""),
              Shipped.games(),
              "A path starts from the YAML file's folder; `rollbook list` shows the games."));
    }
    return shipped.get();
  }

  /** A number of trials: 1000, 1,000 or 1e6. */
  public static long trials(Yaml value) {
    long trials =
        value.text().matches("\\d{1,3}[eE]\\+?(1[0-5]|0?\\d)")
            ? new BigDecimal(value.text()).longValueExact()
            : value.whole();
    if (trials < 1) {
      throw value.refuse("There must be at least one trial.");
    }
    return trials;
  }

  /**
   * The values that a map gives to inputs, under their declared names: each a number, a range, or a
   * list of those. Refuses an unknown input, and a value that is out of its range.
   */
  public static Map<String, List<InputValue>> inputs(Yaml map, Rules rules, Limits limits) {
    Map<String, List<InputValue>> inputs = new LinkedHashMap<>();
    for (Yaml.Entry entry : map.entries()) {
      String name = entry.key().blaming(() -> rules.input(entry.name()).name());
      Set<InputValue> values = new LinkedHashSet<>();
      for (Yaml item : entry.value().items()) {
        values.addAll(item.blaming(() -> values(name, item.text(), values.size(), rules, limits)));
      }
      if (values.isEmpty()) {
        throw entry.key().refuse("`" + entry.name() + "` has no value.");
      }
      inputs.put(name, List.copyOf(values));
    }
    return inputs;
  }

  private static List<InputValue> values(
      String name, String text, int earlier, Rules rules, Limits limits) {
    List<InputValue> values = Sweep.values(name, text, limits);
    Sweep.checkRuns(earlier + (long) values.size(), limits);
    rules.inputs(Map.of(name, Collections.min(values)));
    rules.inputs(Map.of(name, Collections.max(values)));
    return values;
  }
}
