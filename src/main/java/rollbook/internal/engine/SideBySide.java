package rollbook.internal.engine;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.simulate.Simulator;

/** Joins the two evaluators' answers to one question. */
final class SideBySide {
  private SideBySide() {}

  /** An answer with both sides, or with the one that there is. */
  static Answer of(@Nullable Answer exact, Answer simulated, double confidence) {
    if (exact == null) {
      return simulated;
    }
    if (exact instanceof Answer.Figure left && simulated instanceof Answer.Figure right) {
      return figure(left, right);
    }
    if (exact instanceof Answer.Table left && simulated instanceof Answer.Table right) {
      return table(left, right, confidence);
    }
    if (exact instanceof Answer.Comparison left && simulated instanceof Answer.Comparison right) {
      return new Answer.Comparison(
          left.label(), left.first(), left.second(), left.exact(), right.simulated());
    }
    return simulated instanceof Answer.Unanswered ? exact : simulated;
  }

  private static Answer.Figure figure(Answer.Figure exact, Answer.Figure simulated) {
    if (exact.exact() == null && exact.caveat() != null) {
      // The figure does not exist, so the trials' average estimates nothing.
      return exact;
    }
    String caveat = simulated.caveat();
    if (caveat != null && exact.exact() != null) {
      caveat = Simulator.withoutDoubt(caveat);
    }
    if (exact.caveat() != null) {
      caveat = caveat == null ? exact.caveat() : exact.caveat() + " " + caveat;
    }
    return new Answer.Figure(
        exact.kind(), exact.label(), exact.exact(), simulated.simulated(), caveat);
  }

  private static Answer.@Nullable Figure summary(
      Answer.@Nullable Figure exact, Answer.@Nullable Figure simulated) {
    return exact == null ? simulated : simulated == null ? exact : figure(exact, simulated);
  }

  private static Answer.Table table(Answer.Table exact, Answer.Table simulated, double confidence) {
    Exact absent = Exact.of(Fraction.of(0, 1));
    Estimate unseen = null;
    if (!exact.rows().isEmpty() && exact.rows().get(0).exact() != null) {
      Exact any = Objects.requireNonNull(exact.rows().get(0).exact());
      absent = any.approximate() ? Exact.approximately(0, any.unresolved()) : absent;
    }
    if (!simulated.rows().isEmpty()) {
      long trials = Objects.requireNonNull(simulated.rows().get(0).simulated()).trials();
      unseen = Estimate.share(0, trials, confidence);
    }
    Map<Outcome, Answer.Row> rows = new TreeMap<>();
    for (Answer.Row row : exact.rows()) {
      rows.put(row.outcome(), new Answer.Row(row.outcome(), row.exact(), unseen));
    }
    for (Answer.Row row : simulated.rows()) {
      Answer.Row solved = rows.get(row.outcome());
      Exact share = solved == null ? absent : solved.exact();
      rows.put(row.outcome(), new Answer.Row(row.outcome(), share, row.simulated()));
    }
    return new Answer.Table(
        exact.label(),
        exact.columns(),
        List.copyOf(rows.values()),
        summary(exact.mean(), simulated.mean()),
        summary(exact.deviation(), simulated.deviation()));
  }
}
