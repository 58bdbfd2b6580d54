package rollbook.internal.classroom.mistakes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.check.Input;
import rollbook.internal.engine.Rules;

/** Inputs on which to look for a mistake that some others hide. */
public final class NearbyInputs {
  private static final int MOST_CANDIDATES = 64;

  private NearbyInputs() {}

  /** Other inputs, the nearest first: each a little changed, halved or multiplied. */
  public static List<Map<String, Long>> of(Rules game, Map<String, Long> inputs) {
    List<Map<String, Long>> candidates = List.of(inputs);
    for (Input input : game.book().inputs()) {
      long now = inputs.getOrDefault(input.name(), input.standard());
      long unit = Math.max(1, Math.min(Math.abs(now), Integer.MAX_VALUE));
      long least = Objects.requireNonNullElse(input.least(), Math.min(now, 1));
      long most = Objects.requireNonNullElse(input.most(), Long.MAX_VALUE);
      List<Map<String, Long>> wider = new ArrayList<>();
      for (long step :
          new long[] {0, 1, -1, unit / 2, -unit / 2, -unit, unit, 2 * unit, 3 * unit, 4 * unit}) {
        for (Map<String, Long> start : candidates) {
          Map<String, Long> next = new LinkedHashMap<>(start);
          next.put(input.name(), Math.max(least, Math.min(most, now + step)));
          wider.add(next);
        }
      }
      candidates =
          wider.stream()
              .distinct()
              .sorted(Comparator.comparingDouble(other -> distance(inputs, other)))
              .limit(MOST_CANDIDATES + 1)
              .toList();
    }
    return candidates.subList(1, candidates.size());
  }

  private static double distance(Map<String, Long> inputs, Map<String, Long> other) {
    double distance = 0;
    for (Map.Entry<String, Long> input : inputs.entrySet()) {
      double now = input.getValue();
      double step = Math.abs(other.getOrDefault(input.getKey(), input.getValue()) - now);
      distance += step / (Math.abs(now) + 3);
    }
    return distance;
  }
}
