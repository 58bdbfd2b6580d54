package rollbook.internal.classroom.worksheet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Inputs;
import rollbook.internal.classroom.key.KeySolver;
import rollbook.internal.classroom.key.Queries;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Revision;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Query;

/**
 * A worksheet's {@code require} lines: ranges that the exact answers on every sheet must lie in.
 */
final class Requirements {
  private static final String NUMBER = "(-?(?:\\d+(?:\\.\\d+)?|\\.\\d+) ?%?)";
  private static final Pattern RANGE =
      Pattern.compile(NUMBER + "? *(?:\\.\\.|(?<=[\\d%]) *(?:to|–|-) *(?=\\d)) *" + NUMBER + "?");
  private static final int NEAREST = 3;

  /** An end is null when it is open. */
  private record Range(
      Yaml place, Query query, @Nullable BigDecimal low, @Nullable BigDecimal high) {}

  private final List<Range> ranges = new ArrayList<>();
  private final @Nullable KeySolver exam;

  Requirements(List<Yaml> maps, Rules game, Limits limits) {
    List<Revision.Written> questions = new ArrayList<>();
    for (Yaml map : maps) {
      for (Yaml.Entry entry : map.entries()) {
        Revision.Written question =
            Queries.question(entry.name(), entry.key().span(), game, limits);
        if (Queries.query(question).kind() == Query.Kind.TIMES) {
          throw entry
              .key()
              .refuse("`times` differs from run to run.", "Write `chance of` instead.");
        }
        questions.add(question);
        ranges.add(range(entry.value(), Queries.query(question)));
      }
    }
    this.exam = questions.isEmpty() ? null : KeySolver.of(game, questions, false, limits);
  }

  private static Range range(Yaml value, Query query) {
    Matcher ends = RANGE.matcher(value.text().replace('−', '-').replace("…", ".."));
    if (!ends.matches() || (ends.group(1) == null && ends.group(2) == null)) {
      throw value.refuse(
          "A range is needed here.",
          "Write `20%..80%` or `2..4.5`, or leave one end open: `20%..`.");
    }
    BigDecimal low = number(ends.group(1));
    BigDecimal high = number(ends.group(2));
    if (query.kind() == Query.Kind.CHANCE
        && Stream.of(low, high).anyMatch(end -> end != null && end.compareTo(BigDecimal.ONE) > 0)) {
      throw value.refuse("A chance is at most 1, or 100%.", "Give each end its sign: `20%..80%`.");
    }
    if (low != null && high != null && low.compareTo(high) > 0) {
      throw value.refuse("This range runs backwards.", "Put the lower end first.");
    }
    return new Range(value, query, low, high);
  }

  private static @Nullable BigDecimal number(@Nullable String text) {
    return text == null
        ? null
        : new BigDecimal(text.replaceAll("[ %]", "")).movePointLeft(text.endsWith("%") ? 2 : 0);
  }

  /** Throws a {@link Refusal} rather than guess, since a guess could change with the release. */
  boolean areMetBy(Map<String, InputValue> inputs) {
    List<Solution> solutions = exam == null ? List.of() : exam.solve(inputs);
    for (int at = 0; at < ranges.size(); at++) {
      Range range = ranges.get(at);
      Exact exact = solutions.get(at).exact();
      if ((range.low() != null && compare(exact, range.low(), range, inputs) < 0)
          || (range.high() != null && compare(exact, range.high(), range, inputs) > 0)) {
        return false;
      }
    }
    return true;
  }

  private static int compare(
      Exact exact, BigDecimal end, Range range, Map<String, InputValue> inputs) {
    Fraction fraction = exact.fraction();
    if (fraction != null) {
      return new BigDecimal(fraction.numerator())
          .compareTo(end.multiply(new BigDecimal(fraction.denominator())));
    }
    double difference = exact.value() - end.doubleValue();
    if (Math.abs(difference) < 1e-9 * Math.max(1, Math.abs(exact.value()))) {
      throw range
          .place()
          .refuse(
              "With "
                  + Inputs.text(inputs)
                  + " the answer is too close to an end of this range to tell.",
              "Move that end a little.");
    }
    return difference < 0 ? -1 : 1;
  }

  /** Says that none of the candidates will do, and which come nearest. */
  Refusal unmet(List<Map<String, InputValue>> candidates) {
    KeySolver asked = Objects.requireNonNull(exam);
    List<String> lines = new ArrayList<>();
    candidates.stream()
        .sorted(Comparator.comparingDouble(inputs -> distance(asked.solve(inputs))))
        .limit(NEAREST)
        .forEach(
            inputs ->
                lines.add(
                    (lines.isEmpty() ? "The nearest is " : "Next is ")
                        + (inputs.isEmpty() ? "the rules as they stand" : Inputs.text(inputs))
                        + ", where "
                        + figures(asked.solve(inputs))
                        + "."));
    lines.add("Widen `require` to take that in, or give `vary` other values.");
    return ranges
        .get(0)
        .place()
        .refuse("No choice of inputs meets `require`.", lines.toArray(new String[0]));
  }

  private double distance(List<Solution> solutions) {
    double distance = 0;
    for (int at = 0; at < ranges.size(); at++) {
      Range range = ranges.get(at);
      double value = solutions.get(at).exact().value();
      double low = range.low() == null ? value : range.low().doubleValue();
      double high = range.high() == null ? value : range.high().doubleValue();
      double scale = Math.max(1, Math.abs(value < low ? low : high));
      distance += Math.max(0, Math.max(low - value, value - high)) / scale;
    }
    return distance;
  }

  private String figures(List<Solution> solutions) {
    List<String> figures = new ArrayList<>();
    for (int at = 0; at < ranges.size(); at++) {
      figures.add(Queries.wording(ranges.get(at).query()) + " is " + solutions.get(at).shown());
    }
    return String.join(" and ", figures);
  }
}
