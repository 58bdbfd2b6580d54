package rollbook.internal.strategy;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;

/** The exact figures of an answer, each under a name, so that two answers can be held together. */
final class ExactFigures implements Answer.Visitor<Map<String, Double>> {
  private static final double CLOSE = 1e-9;

  private ExactFigures() {}

  static boolean agree(Answer first, Answer second) {
    Map<String, Double> one = first.accept(new ExactFigures());
    Map<String, Double> other = second.accept(new ExactFigures());
    return Stream.concat(one.keySet().stream(), other.keySet().stream())
        .allMatch(
            name -> {
              double value = one.getOrDefault(name, 0.0);
              return Math.abs(value - other.getOrDefault(name, 0.0))
                  <= CLOSE * Math.max(1e-3, Math.abs(value));
            });
  }

  private static double value(@Nullable Exact exact) {
    return exact == null ? 0 : exact.value();
  }

  @Override
  public Map<String, Double> figure(Answer.Figure figure) {
    return Map.of("", value(figure.exact()));
  }

  @Override
  public Map<String, Double> table(Answer.Table table) {
    return table.rows().stream()
        .collect(
            Collectors.toMap(row -> row.outcome().text(), row -> value(row.exact()), Double::sum));
  }

  @Override
  public Map<String, Double> comparison(Answer.Comparison comparison) {
    Answer.Proof proof = comparison.exact();
    return proof == null
        ? Map.of()
        : Map.of("first", value(proof.first()), "second", value(proof.second()));
  }

  @Override
  public Map<String, Double> ways(Answer.Ways ways) {
    return Map.of("", ways.orderings().doubleValue());
  }

  @Override
  public Map<String, Double> strategy(Answer.Strategy strategy) {
    return Map.of();
  }

  @Override
  public Map<String, Double> worked(Answer.Worked worked) {
    return Map.of();
  }

  @Override
  public Map<String, Double> samples(Answer.Samples samples) {
    return Map.of();
  }

  @Override
  public Map<String, Double> unanswered(Answer.Unanswered unanswered) {
    return Map.of(unanswered.reason(), 1.0);
  }
}
