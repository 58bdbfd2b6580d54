package rollbook.internal.experiment;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;

/**
 * The inputs that an experiment runs: its cases, then every combination of its sweep.
 *
 * @param sweep empty when there is none
 */
record Plan(List<Map<String, InputValue>> cases, Map<String, List<InputValue>> sweep) {
  static Plan read(Yaml.Fields file, Rules rules, Limits limits) {
    List<Map<String, InputValue>> cases = new ArrayList<>();
    for (Yaml one : file.get("cases").map(Yaml::items).orElse(List.of())) {
      if (one.isEmpty()) {
        continue;
      }
      Map<String, InputValue> inputs = new LinkedHashMap<>();
      GameKeys.inputs(one, rules, limits)
          .forEach(
              (name, values) -> {
                if (values.size() > 1) {
                  throw one.refuse(
                      "A case is one run, but this one gives `" + name + "` several values.",
                      "Put ranges and lists under `sweep`.");
                }
                inputs.put(name, values.get(0));
              });
      cases.add(inputs);
    }
    Yaml sweep = file.get("sweep").orElse(null);
    Plan plan = new Plan(cases, sweep == null ? Map.of() : GameKeys.inputs(sweep, rules, limits));
    Objects.requireNonNullElse(sweep, file.map()).blaming(() -> plan.runs(List.of(), limits));
    return plan;
  }

  /**
   * Each run's inputs, where an input that the overrides name takes their values instead.
   *
   * @param overrides sets of the same inputs, under their declared names
   */
  List<Map<String, InputValue>> runs(List<Map<String, InputValue>> overrides, Limits limits) {
    List<Map<String, InputValue>> outside = overrides.isEmpty() ? List.of(Map.of()) : overrides;
    Set<String> overridden = outside.get(0).keySet();
    List<Map<String, InputValue>> own = new ArrayList<>();
    for (Map<String, InputValue> one : cases) {
      Map<String, InputValue> rest = new LinkedHashMap<>(one);
      rest.keySet().removeAll(overridden);
      own.add(rest);
    }
    if (!sweep.isEmpty() || cases.isEmpty()) {
      Map<String, List<InputValue>> rest = new LinkedHashMap<>(sweep);
      rest.keySet().removeAll(overridden);
      own.addAll(Sweep.combinations(rest, limits));
    }
    // Runs that differed only in what is overridden have become the same run.
    Collection<Map<String, InputValue>> kept =
        overridden.isEmpty() ? own : new LinkedHashSet<>(own);
    Sweep.checkRuns((long) kept.size() * outside.size(), limits);
    List<Map<String, InputValue>> runs = new ArrayList<>();
    for (Map<String, InputValue> one : kept) {
      for (Map<String, InputValue> override : outside) {
        Map<String, InputValue> inputs = new LinkedHashMap<>(one);
        inputs.putAll(override);
        runs.add(inputs);
      }
    }
    return runs;
  }

  /**
   * For each of the {@link #runs}, whether it is only a case, and so stands apart from what is
   * swept.
   */
  List<Boolean> areCases(List<Map<String, InputValue>> overrides, Limits limits) {
    List<Map<String, InputValue>> all = runs(overrides, limits);
    if (sweep.isEmpty()) {
      return Collections.nCopies(all.size(), !cases.isEmpty() && overrides.size() <= 1);
    }
    // The last run with some inputs is the sweep's own, even where an override has merged a case
    // into it.
    Set<Map<String, InputValue>> swept =
        new HashSet<>(new Plan(List.of(), sweep).runs(overrides, limits));
    Boolean[] areCases = new Boolean[all.size()];
    for (int at = all.size() - 1; at >= 0; at--) {
      areCases[at] = !swept.remove(all.get(at));
    }
    return List.of(areCases);
  }
}
