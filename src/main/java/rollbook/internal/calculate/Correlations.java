package rollbook.internal.calculate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Question;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;

/**
 * How the simulated chances and means of some questions move together. It is measured, when it is
 * first needed, by simulating the variance of their sum.
 */
public final class Correlations {
  private final List<Question> questions;
  private final Function<List<Question>, List<Answer>> simulate;
  private final Map<List<Integer>, Double> known = new HashMap<>();

  /** The function simulates other questions about the same rules, for as many trials. */
  public Correlations(List<Question> questions, Function<List<Question>, List<Answer>> simulate) {
    this.questions = questions;
    this.simulate = simulate;
  }

  /** For answers that were not simulated. */
  public static Correlations unknown() {
    return new Correlations(List.of(), questions -> List.of());
  }

  /** Not a number if it cannot be told, as for a median. */
  double between(int first, int second) {
    if (Math.min(first, second) < 0 || questions.isEmpty()) {
      return Double.NaN;
    }
    return first == second
        ? 1
        : known.computeIfAbsent(
            List.of(Math.min(first, second), Math.max(first, second)),
            pair -> measure(questions.get(first), questions.get(second)));
  }

  private double measure(Question first, Question second) {
    Expr one = first.averaged();
    Expr other = second.averaged();
    if (one == null || other == null) {
      return Double.NaN;
    }
    Span span = first.span();
    Expr both =
        first.given() == null
            ? second.given()
            : second.given() == null
                ? first.given()
                : new Expr.Choose(first.given(), second.given(), new Expr.Const(0), Type.WHOLE);
    Expr sum =
        new Expr.Binary(
            BinaryOp.ADD, one, other, one.type() == Type.WHOLE ? other.type() : one.type(), span);
    List<Question> asked = new ArrayList<>();
    for (Question question : List.of(first, second)) {
      Expr value = Objects.requireNonNull(question.averaged());
      for (Expr given : Arrays.asList(question.given(), both)) {
        asked.add(new Question("", new Question.Mean(value), given, span));
        asked.add(new Question("", new Question.Spread(value, false), given, span));
      }
    }
    asked.add(new Question("", new Question.Spread(sum, false), both, span));
    List<Answer> answers = simulate.apply(asked);
    Sample own = sample(answers, 0);
    Sample ownShared = sample(answers, 2);
    Sample theirs = sample(answers, 4);
    Sample theirsShared = sample(answers, 6);
    double deviations = Math.sqrt(own.variance * theirs.variance);
    double covariance =
        (value(answers.get(8)) - ownShared.variance - theirsShared.variance) / 2
            + (ownShared.mean - own.mean) * (theirsShared.mean - theirs.mean);
    double trials = Math.sqrt(own.trials * theirs.trials);
    double correlation =
        ownShared.trials == 0 ? 0 : ownShared.trials / trials * covariance / deviations;
    // As in Newcombe's correction, two figures that no trial has parted may still part rarely.
    boolean shares =
        !(first.ask() instanceof Question.Mean || second.ask() instanceof Question.Mean);
    double doubt = (shares ? 1 / deviations : 4) / trials;
    return Math.signum(correlation) * Math.max(0, Math.min(1, Math.abs(correlation)) - doubt);
  }

  private record Sample(double mean, double variance, double trials) {}

  private static Sample sample(List<Answer> answers, int at) {
    Estimate mean = estimate(answers.get(at));
    return new Sample(
        value(answers.get(at)),
        value(answers.get(at + 1)),
        mean == null ? 0 : (double) mean.trials());
  }

  private static @Nullable Estimate estimate(Answer answer) {
    return answer instanceof Answer.Figure figure ? figure.simulated() : null;
  }

  private static double value(Answer answer) {
    Estimate estimate = estimate(answer);
    return estimate == null ? Double.NaN : estimate.value();
  }
}
