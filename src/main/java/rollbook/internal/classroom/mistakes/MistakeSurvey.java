package rollbook.internal.classroom.mistakes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.key.AnswerForm;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.KeySolver;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Revision;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/**
 * Which likely mistakes one set of inputs can tell from the right rules, and what shows the rest.
 */
public final class MistakeSurvey {

  /**
   * What one mistake does to the answers.
   *
   * @param question the most telling one, counted from 0
   * @param caught how often that question fails a program with the mistake
   */
  record Effect(
      Map<String, InputValue> inputs, int question, Solution right, Solution wrong, double caught) {
    boolean seen() {
      return caught >= Mistake.SEEN;
    }
  }

  /**
   * A mistake and, unless it is seen, what would show it.
   *
   * @param better the effect with other inputs, if any that were tried do clearly better
   */
  record Finding(
      Mistake mistake,
      Effect effect,
      @Nullable Effect better,
      @Nullable Integer moreTrials,
      @Nullable Counterexample roll) {}

  final Rules game;
  final KeySolver exam;
  final List<Integer> numbers;
  final Map<String, InputValue> inputs;
  final @Nullable Integer trials;
  final List<AnswerKey> keys;
  final List<Finding> findings = new ArrayList<>();
  final List<Mistake> skipped = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  private final List<AnswerForm> forms;
  private final KeySolver thrifty;
  private final Map<Map<String, InputValue>, Optional<List<AnswerKey>>> otherKeys = new HashMap<>();
  private final long searchWork;

  /** Surveys the given questions. */
  public MistakeSurvey(
      Rules game,
      KeySolver exam,
      List<Integer> numbers,
      List<AnswerForm> forms,
      Map<String, InputValue> given,
      @Nullable Integer trials,
      Limits limits) {
    this.game = game;
    this.exam = exam;
    this.forms = forms;
    this.numbers = numbers;
    this.inputs = game.inputs(given);
    this.trials = trials;
    this.keys = keys(exam.solve(inputs));
    this.thrifty = exam.within(Mistake.thrifty(limits, exam.typicalWork()));
    this.searchWork = limits.quickWork();
    List<Map<String, InputValue>> candidates = NearbyInputs.of(game, inputs);
    for (Mistake mistake : Mistake.all(exam, numbers, limits, notes)) {
      List<Solution> wrong = mistake.solve(inputs).orElse(null);
      if (wrong == null) {
        skipped.add(mistake);
        continue;
      }
      Effect effect = effect(inputs, keys, wrong);
      if (effect.seen()) {
        findings.add(new Finding(mistake, effect, null, null, null));
        continue;
      }
      Effect better = better(mistake, effect, candidates);
      Counterexample roll = mistake.roll(game, inputs);
      if (roll == null && better != null) {
        roll = mistake.roll(game, better.inputs());
      }
      findings.add(new Finding(mistake, effect, better, moreTrials(effect), roll));
    }
  }

  /**
   * Surveys a rule file by its own questions.
   *
   * @param trials null for the file's own number
   */
  public static MistakeSurvey of(
      Rules game, Map<String, InputValue> inputs, @Nullable Long trials, Limits limits) {
    long count = Math.min(AnswerKey.MOST_TRIALS, trials == null ? game.book().trials() : trials);
    List<String> notes = new ArrayList<>();
    List<Revision.Written> questions =
        OwnQuestions.of(game, game.inputs(inputs), (int) count, limits, notes);
    MistakeSurvey survey =
        new MistakeSurvey(
            game,
            KeySolver.of(game, questions, true, limits),
            IntStream.rangeClosed(1, questions.size()).boxed().toList(),
            Collections.nCopies(questions.size(), AnswerForm.FREE),
            inputs,
            (int) count,
            limits);
    survey.notes.addAll(notes);
    return survey;
  }

  private List<AnswerKey> keys(List<Solution> solutions) {
    return IntStream.range(0, forms.size())
        .mapToObj(at -> AnswerKey.of(solutions.get(at), trials, forms.get(at)))
        .toList();
  }

  private static Effect effect(
      Map<String, InputValue> inputs, List<AnswerKey> keys, List<Solution> wrong) {
    int at = Mistake.mostTelling(keys, wrong);
    AnswerKey key = keys.get(at);
    return new Effect(inputs, at, key.solution(), wrong.get(at), key.catches(wrong.get(at)));
  }

  private @Nullable Effect better(
      Mistake mistake, Effect now, List<Map<String, InputValue>> candidates) {
    Effect best = null;
    long enough = mistake.work() + searchWork;
    for (Map<String, InputValue> candidate : candidates) {
      if (mistake.work() > enough) {
        break;
      }
      List<AnswerKey> right = otherKeys.computeIfAbsent(candidate, this::keysIfAny).orElse(null);
      List<Solution> wrong = right == null ? null : mistake.solve(candidate).orElse(null);
      if (right != null && wrong != null) {
        Effect effect = effect(candidate, right, wrong);
        if (effect.seen()) {
          return effect;
        }
        if (effect.caught() > (best == null ? Math.max(0.5, now.caught() + 0.1) : best.caught())) {
          best = effect;
        }
      }
    }
    return best;
  }

  private Optional<List<AnswerKey>> keysIfAny(Map<String, InputValue> candidate) {
    try {
      return thrifty.work() > 4 * searchWork
          ? Optional.empty()
          : Optional.of(keys(thrifty.solve(candidate)));
    } catch (Refusal refusal) {

      return Optional.empty();
    }
  }

  /** The least of 2, 5, 10, 20, ... times the trials at which the mistake is seen. */
  private @Nullable Integer moreTrials(Effect effect) {
    if (trials == null || effect.right().sameAs(effect.wrong())) {
      return null;
    }
    for (long power = trials; power <= 1_000_000; power *= 10) {
      for (int factor : new int[] {2, 5, 10}) {
        int more = (int) (power * factor);
        if (AnswerKey.of(effect.right(), more, forms.get(effect.question())).catches(effect.wrong())
            >= Mistake.SEEN) {
          return more;
        }
      }
    }
    return null;
  }
}
