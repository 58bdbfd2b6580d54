package rollbook.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Run;

/** Works out, from the runs alone, which inputs vary and along which of them they were swept. */
final class Layout {
  private final List<Run> runs;
  private final List<String> varying = new ArrayList<>();
  private final Map<String, Long> fixed = new LinkedHashMap<>();
  private final boolean hasVariants;
  private @Nullable String swept;
  private List<List<Integer>> groups = List.of();

  Layout(List<Run> runs) {
    this.runs = runs;
    this.hasVariants = runs.stream().anyMatch(run -> run.variant() != null);
    Set<String> names = new LinkedHashSet<>();
    runs.forEach(run -> names.addAll(run.inputs().keySet()));
    for (String name : names) {
      Long first = runs.get(0).inputs().get(name);
      if (first != null && runs.stream().allMatch(run -> first.equals(run.inputs().get(name)))) {
        fixed.put(name, first);
      } else {
        varying.add(name);
      }
    }
    int longest = 1;
    for (String name : varying) {
      List<List<Integer>> along = groupsAlong(name);
      int length = along.stream().mapToInt(List::size).max().orElse(0);
      if (length > longest) {
        longest = length;
        swept = name;
        groups = along;
      }
    }
  }

  private List<List<Integer>> groupsAlong(String input) {
    Map<List<@Nullable Object>, TreeMap<Long, Integer>> found = new LinkedHashMap<>();
    for (int at = 0; at < runs.size(); at++) {
      Run run = runs.get(at);
      Long value = run.inputs().get(input);
      if (value != null) {
        List<@Nullable Object> shared = new ArrayList<>();
        shared.add(run.variant());
        for (String other : varying) {
          shared.add(other.equals(input) ? null : run.inputs().get(other));
        }
        found.computeIfAbsent(shared, unused -> new TreeMap<>()).put(value, at);
      }
    }
    return found.values().stream()
        .filter(group -> group.size() > 1)
        .map(group -> List.copyOf(group.values()))
        .toList();
  }

  List<String> varying() {
    return varying;
  }

  Map<String, Long> fixed() {
    return fixed;
  }

  boolean hasVariants() {
    return hasVariants;
  }

  /** The input that gives the longest series; the first of them on a tie. */
  @Nullable String swept() {
    return swept;
  }

  List<Comparison.Series> series() {
    List<String> others = varying.stream().filter(name -> !name.equals(swept)).toList();
    return groups.stream()
        .map(rows -> new Comparison.Series(name(runs.get(rows.get(0)), hasVariants, others), rows))
        .toList();
  }

  static String name(Run run, boolean withVariant, List<String> inputs) {
    StringJoiner name = new StringJoiner(", ");
    if (withVariant) {
      name.add(run.variantName());
    }
    for (String input : inputs) {
      if (run.inputs().containsKey(input)) {
        name.add(input + " = " + run.inputs().get(input));
      }
    }
    return name.toString();
  }
}
