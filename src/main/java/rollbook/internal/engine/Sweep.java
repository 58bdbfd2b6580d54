package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** The values that inputs take in turn. Its refusals have no place; a caller may give them one. */
public final class Sweep {
  private static final String WHOLE = "([-+]?\\d+(?:_\\d+)*)";
  private static final Pattern PART =
      Pattern.compile(WHOLE + "(?:\\s*\\.\\.\\s*" + WHOLE + "(?:\\s*:\\s*" + WHOLE + ")?)?");

  private Sweep() {}

  /** The different values of "6", "1..30", "2..20:2", "2,3,5" or "1..3,10", in the order given. */
  public static List<Long> values(String name, String text, Limits limits) {
    if (text.strip().matches("-?\\d{1,3}(,\\d{3})*,0\\d\\d(,\\d{3})*")) {
      throw Refusal.of(
          "sweep",
          "In `" + name + "=" + text + "`, the comma would part two values.",
          "For one number, write `" + name + "=" + text.replace(",", "") + "`.");
    }
    Set<Long> values = new LinkedHashSet<>();
    for (String written : text.replace('−', '-').replace("…", "..").split(",", -1)) {
      Matcher part = PART.matcher(written.strip());
      if (!part.matches()) {
        throw unreadable(name, text);
      }
      long from = whole(name, part.group(1));
      long to = part.group(2) == null ? from : whole(name, part.group(2));
      long step = part.group(3) == null ? 1 : whole(name, part.group(3));
      if (step < 1) {
        throw Refusal.of(
            "sweep",
            "The step in `" + written.strip() + "` must be 1 or more.",
            "For every second value, write `" + from + ".." + to + ":2`.");
      }
      if (to < from) {
        throw Refusal.of(
            "sweep",
            "The range `" + written.strip() + "` runs backwards.",
            "Put the lower end first: `" + to + ".." + from + "`.");
      }
      long steps = Long.divideUnsigned(to - from, step);
      if (steps < 0 || steps >= limits.sweepRuns()) {
        throw tooMany(limits);
      }
      for (long taken = 0; taken <= steps; taken++) {
        values.add(from + taken * step);
      }
      checkRuns(values.size(), limits);
    }
    return List.copyOf(values);
  }

  /** Every combination, the first input changing slowest; one empty one if nothing is swept. */
  public static List<Map<String, Long>> combinations(Map<String, List<Long>> swept, Limits limits) {
    long runs = 1;
    for (List<Long> values : swept.values()) {
      runs *= values.size();
      checkRuns(runs, limits);
    }
    List<Map<String, Long>> combinations = List.of(Map.of());
    for (Map.Entry<String, List<Long>> input : swept.entrySet()) {
      List<Map<String, Long>> longer = new ArrayList<>();
      for (Map<String, Long> start : combinations) {
        for (long value : input.getValue()) {
          Map<String, Long> next = new LinkedHashMap<>(start);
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

  private static long whole(String name, String digits) {
    try {
      return Long.parseLong(digits.replace("_", ""));
    } catch (NumberFormatException e) {
      throw Refusal.of(
          "limit",
          digits
              + " is too large for `"
              + name
              + "`: the limit is "
              + Limits.grouped(Long.MAX_VALUE)
              + ".");
    }
  }

  private static Refusal unreadable(String name, String text) {
    String mended = text.strip().replaceFirst("^(\\d+) *(?:[-–:]|to|\\.{3}) *(\\d+)$", "$1..$2");
    return Refusal.of(
        "sweep",
        text.isBlank()
            ? "`" + name + "` has no value."
            : "`" + name + "` takes whole numbers, and `" + text + "` is not one.",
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
