package rollbook.internal.exact;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/** Where one trial of a generated game stands: what each name holds, and whether play goes on. */
record Position(Map<String, Object> names, Going going) {
  static final String ROLL = "the roll";

  /** What happens next. */
  enum Going {
    ON,
    OUT_OF_LOOP,
    OVER
  }

  Position with(String name, Object value) {
    Map<String, Object> changed = new HashMap<>(names);
    changed.put(name, value);
    return new Position(changed, going);
  }

  Position plus(String name, BigFraction amount) {
    return with(name, number(name).add(amount));
  }

  Position then(Going next) {
    return new Position(names, next);
  }

  boolean goesOn() {
    return going == Going.ON;
  }

  BigFraction number(String name) {
    return (BigFraction) names.getOrDefault(name, BigFraction.ZERO);
  }

  Fallen pool(String name) {
    return (Fallen) names.getOrDefault(name, Fallen.NONE);
  }
}
