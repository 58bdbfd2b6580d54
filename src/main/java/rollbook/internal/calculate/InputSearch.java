package rollbook.internal.calculate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Derivation;
import rollbook.internal.core.Formula;
import rollbook.internal.source.Refusal;

/** Searches an input's range, by the exact answers at each of its values. */
public final class InputSearch {
  private static final int TIES_NAMED = 8;

  /** The measure for one value of the input, with the exact answers to its questions. */
  public record Solved(Derivation.Calculation measure, List<Answer> answers) {}

  private record Point(Solved solved, @Nullable Quantity value, @Nullable Exact figure) {}

  private final Derivation.Search search;
  private final long least;
  private final long most;
  private final LongFunction<Solved> solve;
  private final Map<Long, Point> points = new HashMap<>();

  public InputSearch(Derivation.Search search, long least, long most, LongFunction<Solved> solve) {
    this.search = search;
    this.least = least;
    this.most = most;
    this.solve = solve;
  }

  public Answer answer() {
    return switch (search.goal()) {
      case LEAST -> first(least, 1);
      case GREATEST -> first(most, -1);
      case HIGHEST -> extreme(BinaryOp.MORE);
      case LOWEST -> extreme(BinaryOp.LESS);
    };
  }

  private Point at(long value) {
    return points.computeIfAbsent(
        value,
        unseen -> {
          Solved solved = solve.apply(value);
          ExactCalculation exactly = new ExactCalculation(solved.answers());
          Optional<Quantity> measure = solved.measure().formula().accept(exactly);
          return new Point(solved, measure.orElse(null), measure.map(exactly::figure).orElse(null));
        });
  }

  private Answer first(long from, int step) {
    for (long tried = 0; tried <= most - least; tried++) {
      long value = from + step * tried;
      Quantity holds = at(value).value();
      if (holds == null) {
        return unknown(value);
      } else if (holds.low() != holds.high()) {
        return none("With " + setting(value) + " it is too close to tell: " + figures(value) + ".");
      } else if (!holds.isZero()) {
        return found(value, "");
      }
    }
    return none(
        "No value from "
            + least
            + " to "
            + most
            + " fits. "
            + listed(LongStream.of(least, most).distinct()));
  }

  private Answer extreme(BinaryOp better) {
    List<Long> best = new ArrayList<>();
    Quantity record = null;
    boolean sure = true;
    for (long tried = 0; tried <= most - least; tried++) {
      long value = least + tried;
      Quantity own = at(value).value();
      if (own == null) {
        return unknown(value);
      }
      if (record == null || own.apply(better, record, search.span()).low() == 1) {
        best.clear();
        record = own;
        sure = true;
      }
      if (record.apply(better, own, search.span()).low() == 0) {
        best.add(value);
        sure &= own.fraction() != null;
      }
    }
    long value = best.remove(0);
    String others =
        best.stream().limit(TIES_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
            + (best.size() > TIES_NAMED
                ? " and " + Figures.count(best.size() - TIES_NAMED, "other")
                : "");
    String ties =
        best.isEmpty()
            ? ""
            : (sure ? " It ties with " : " It is too close to tell from ") + others + ".";
    return found(
        value,
        ties
            + (least < most && best.isEmpty() && (value == least || value == most)
                ? " That is the end of its range; a value beyond may be better."
                : ""));
  }

  private Answer found(long value, String remarks) {
    String around =
        listed(
            LongStream.of(Math.max(least + 1, value) - 1, value, Math.min(most - 1, value) + 1)
                .distinct());
    return new Answer.Figure(
        Answer.Kind.SEARCH,
        search.label(),
        Exact.of(Fraction.of(value, 1)),
        null,
        around + remarks);
  }

  private Answer none(String why) {
    return new Answer.Figure(Answer.Kind.SEARCH, search.label(), null, null, why);
  }

  private Answer unknown(long value) {
    for (Answer answer : at(value).solved().answers()) {
      if (answer instanceof Answer.Unanswered unanswered) {
        return new Answer.Unanswered(
            "search", search.label(), "with " + setting(value) + " " + unanswered.reason());
      }
    }
    return none("With " + setting(value) + " there is no figure to go by.");
  }

  private String setting(long value) {
    return search.input() + " = " + value;
  }

  private String listed(LongStream values) {
    return values
        .mapToObj(value -> "With " + setting(value) + ", " + figures(value) + ".")
        .collect(Collectors.joining(" "));
  }

  /** The measure's figure; for a test or a lone question, those of its questions. */
  private String figures(long value) {
    Point point;
    try {
      point = at(value);
    } catch (Refusal failing) {
      // A neighbour that the search itself had no need of.
      return "the rules fail";
    }
    Derivation.Calculation measure = point.solved().measure();
    boolean tests =
        search.goal() == Derivation.Goal.LEAST || search.goal() == Derivation.Goal.GREATEST;
    if (!tests && point.figure() != null && !(measure.formula() instanceof Formula.Answered)) {
      return "it is " + Figures.exact(Answer.Kind.NUMBER, point.figure());
    }
    List<Answer> answers = point.solved().answers();
    return answers.stream()
        .map(
            answer ->
                (answers.size() == 1 ? "it" : answer.label())
                    + " is "
                    + (answer instanceof Answer.Figure figure && figure.exact() != null
                        ? Figures.exact(figure.kind(), figure.exact())
                        : "not known"))
        .collect(Collectors.joining(" and "));
  }
}
