package rollbook.internal.classroom.mistakes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rollbook.internal.check.Input;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.InputValue;

/** Inputs on which to look for a mistake that some others hide. */
public final class NearbyInputs {
  private static final int MOST_CANDIDATES = 64;

  private NearbyInputs() {}

  /** Other inputs, the nearest first: each whole number a little changed, halved or multiplied. */
  public static List<Map<String, InputValue>> of(Rules game, Map<String, InputValue> inputs) {
    List<Map<String, InputValue>> candidates = List.of(inputs);
    for (Input input : game.book().inputs()) {
      if (Stream.of(input.standard(), input.least(), input.most())
          .anyMatch(value -> value != null && value.kind() != InputValue.Kind.WHOLE)) {
        continue;
      }
      long now = inputs.getOrDefault(input.name(), input.standard()).whole();
      long unit = Math.max(1, Math.min(Math.abs(now), Integer.MAX_VALUE));
      long least = input.least() == null ? Math.min(now, 1) : input.least().whole();
      long most = input.most() == null ? Long.MAX_VALUE : input.most().whole();
      List<Map<String, InputValue>> wider = new ArrayList<>();
      for (long step :
          new long[] {0, 1, -1, unit / 2, -unit / 2, -unit, unit, 2 * unit, 3 * unit, 4 * unit}) {
        for (Map<String, InputValue> start : candidates) {
          Map<String, InputValue> next = new LinkedHashMap<>(start);
          next.put(input.name(), InputValue.of(Math.max(least, Math.min(most, now + step))));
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

  private static double distance(Map<String, InputValue> inputs, Map<String, InputValue> other) {
    double distance = 0;
    for (Map.Entry<String, InputValue> input : inputs.entrySet()) {
      InputValue next = other.getOrDefault(input.getKey(), input.getValue());
      if (!next.equals(input.getValue())) {
        double now = (double) input.getValue().whole();
        distance += Math.abs(next.whole() - now) / (Math.abs(now) + 3);
      }
    }
    return distance;
  }
}
