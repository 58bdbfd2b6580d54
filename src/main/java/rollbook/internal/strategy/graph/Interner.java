package rollbook.internal.strategy.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Numbers values from 0, in the order that they are first met. */
final class Interner<T> {
  private final Map<T, Integer> numbers = new HashMap<>();
  private final List<T> values = new ArrayList<>();
  private final SearchBudget budget;
  private final ToLongFunction<T> bytes;

  Interner(T first, SearchBudget budget, ToLongFunction<T> bytes) {
    this.budget = budget;
    this.bytes = bytes;
    numbers.put(first, 0);
    values.add(first);
  }

  int number(T value) {
    long size = bytes.applyAsLong(value);
    budget.spend(5 + size / 32);
    Integer known = numbers.putIfAbsent(value, values.size());
    if (known != null) {
      return known;
    }
    budget.hold(80 + size);
    values.add(value);
    return values.size() - 1;
  }

  T get(long number) {
    return values.get((int) number);
  }

  List<T> all() {
    return values;
  }
}
