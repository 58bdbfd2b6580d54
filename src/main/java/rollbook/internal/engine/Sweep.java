package rollbook.internal.engine;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.core.DeepStack;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.InputForms;

/** The values that inputs take in turn. Its refusals have no place; a caller may give them one. */
public final class Sweep {
  private static final String END = "([-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)\\s*%?)";
  private static final Pattern RANGE =
      Pattern.compile(END + "\\s*\\.\\.\\s*(?!\\.)" + END + "(?:\\s*:\\s*" + END + ")?");

  private Sweep() {}

  /**
   * The different values of "6", "1..30", "2..20:2", "1..3,10", "0%..50%:5%" or "d12,2d6", in the
   * order given.
   */
  public static List<InputValue> values(String name, String text, Limits limits) {
    if (text.strip().matches("-?\\d{1,3}(,\\d{3})*,0\\d\\d(,\\d{3})*")) {
      throw Refusal.of(
          "sweep",
          "In `" + name + "=" + text + "`, the comma would part two values.",
          "For one number, write `" + name + "=" + text.replace(",", "") + "`.");
    }
    Set<InputValue> values = new LinkedHashSet<>();
    String plain = text.replace('−', '-').replace("…", "..").replaceAll("(?<=\\d)_(?=\\d)", "");
    // A comma in square brackets joins dice.
    for (String written : plain.split(",(?![^\\[]*])", -1)) {
      Matcher range = RANGE.matcher(written.strip());
      if (range.matches()) {
        addRange(name, range, values, limits);
      } else {
        values.add(one(name, written, text, limits));
      }
      checkRuns(values.size(), limits);
    }
    return List.copyOf(values);
  }

  private static InputValue one(String name, String written, String all, Limits limits) {
    InputValue value = InputValue.of(written);
    if (value.number() != null) {
      return fitting(name, value);
    }
    if (written.matches("(?i).*d[\\d%f].*")) {
      InputValue dice =
          InputForms.value(
              DeepStack.call(
                  () -> RuleParser.expression(Source.of("<" + name + ">", written), limits)));
      if (dice != null) {
        return dice;
      }
    }
    throw unreadable(name, all);
  }

  /** With no step, a range goes by the last digit that its ends have. */
  private static void addRange(String name, Matcher range, Set<InputValue> values, Limits limits) {
    String written = range.group();
    String unit = written.contains("%") ? "%" : "";
    BigDecimal from = end(name, range.group(1), unit, written);
    BigDecimal to = end(name, range.group(2), unit, written);
    BigDecimal step =
        range.group(3) == null
            ? BigDecimal.ONE.movePointLeft(Math.max(from.scale(), to.scale()))
            : end(name, range.group(3), unit, written);
    if (step.signum() <= 0) {
      throw Refusal.of(
          "sweep",
          "The step in `"
              + written
              + "` must be "
              + (written.matches("[-+\\d\\s]*\\.\\.[-+\\d\\s:]*") ? "1 or more." : "above 0."),
          "For every second value, write `"
              + range.group(1)
              + ".."
              + range.group(2)
              + ":2"
              + unit
              + "`.");
    } else if (to.compareTo(from) < 0) {
      throw Refusal.of(
          "sweep",
          "The range `" + written + "` runs backwards.",
          "Put the lower end first: `" + range.group(2) + ".." + range.group(1) + "`.");
    } else if (to.subtract(from).compareTo(step.multiply(BigDecimal.valueOf(limits.sweepRuns())))
        >= 0) {
      throw tooMany(limits);
    }
    for (BigDecimal value = from; value.compareTo(to) <= 0; value = value.add(step)) {
      values.add(fitting(name, InputValue.of(value.stripTrailingZeros().toPlainString() + unit)));
    }
  }

  private static BigDecimal end(String name, String text, String unit, String range) {
    fitting(name, InputValue.of(text));
    BigDecimal digits = new BigDecimal(text.replace("%", "").strip());
    if (!text.endsWith(unit) && digits.signum() != 0) {
      throw Refusal.of(
          "sweep",
          "In `" + range + "`, only some of the numbers are percentages.",
          "Give each its sign, as in `5%..25%:5%`.");
    }
    return digits;
  }

  /** Every combination, the first input changing slowest; one empty one if nothing is swept. */
  public static <T> List<Map<String, T>> combinations(Map<String, List<T>> swept, Limits limits) {
    long runs = 1;
    for (List<T> values : swept.values()) {
      runs *= values.size();
      checkRuns(runs, limits);
    }
    List<Map<String, T>> combinations = List.of(Map.of());
    for (Map.Entry<String, List<T>> input : swept.entrySet()) {
      List<Map<String, T>> longer = new ArrayList<>();
      for (Map<String, T> start : combinations) {
        for (T value : input.getValue()) {
          Map<String, T> next = new LinkedHashMap<>(start);
          next.put(input.getKey(), value);
          longer.add(next);
        }
      }
      combinations = longer;
    }
    return combinations;
  }

  /** Refuses more runs than one sweep may have. */
  public static void checkRuns(long runs, Limits limits) {
    if (runs > limits.sweepRuns()) {
      throw tooMany(limits);
    }
  }

  private static InputValue fitting(String name, InputValue value) {
    if (!value.fits()) {
      throw Refusal.of(
          "limit",
          value
              + " is too large"
              + (value.isWhole() ? "" : ", or has too many decimals,")
              + " for `"
              + name
              + "`: the limit is "
              + Limits.grouped(Long.MAX_VALUE)
              + ".");
    }
    return value;
  }

  private static Refusal unreadable(String name, String text) {
    String mended = text.strip().replaceFirst("^(\\d+) *(?:[-–:]|to|\\.{3}) *(\\d+)$", "$1..$2");
    return Refusal.of(
        "sweep",
        text.isBlank()
            ? "`" + name + "` has no value."
            : "`" + name + "` cannot be `" + text + "`, which is neither a number nor dice.",
        mended.equals(text.strip())
            ? "Give a number (6), a list (2,3,5), a range (1..30) or a range with a step (2..20:2)."
            : "For a range, write `" + mended + "`.");
  }

  private static Refusal tooMany(Limits limits) {
    return Refusal.of(
        "limit",
        "This sweep has more than the limit of " + Limits.grouped(limits.sweepRuns()) + " runs.",
        "Use a shorter range, or a step: `1..1000000:100`.");
  }
}
