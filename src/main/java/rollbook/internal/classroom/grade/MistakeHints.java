package rollbook.internal.classroom.grade;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.key.AnswerForm;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.source.Refusal;

/**
 * Names the likely mistake behind a wrong answer, where that is more probable than not. Bayes's
 * rule weighs each mistake against bad luck, and against some other error that could land anywhere.
 */
final class MistakeHints {
  /** Beforehand: the chance of one of the likely mistakes, and likewise of some other error. */
  private static final double PRIOR = 0.1;

  /** The logarithm of how much likelier than the right rules a mistake must make the answers. */
  private static final double CLEARLY = Math.log(1000);

  /** Mistakes whose likelihoods are this near, by logarithm, are not told apart. */
  private static final double ALIKE = Math.log(20);

  private static final int MOST_NAMED = 2;

  private final Homework homework;
  private final List<String> notes;
  private final IdentityHashMap<Solution, Optional<AnswerKey>> mistakenKeys =
      new IdentityHashMap<>();
  private @Nullable List<Mistake> mistakes;

  MistakeHints(Homework homework, List<String> notes) {
    this.homework = homework;
    this.notes = notes;
  }

  /**
   * The mistakes under which one answer passes, and so do all the student's others; the best first.
   *
   * @param given the numbers that were given, each under the place of its key in the sheet
   */
  List<Mistake> explaining(int wrong, Map<Integer, Response.Given> given, StudentSheet sheet) {
    if (mistakes == null) {
      mistakes = homework.mistakes(notes);
    }
    double right = logLikelihood(given, sheet.keys());
    Map<Mistake, Double> fits = new LinkedHashMap<>();
    for (Mistake mistake : mistakes) {
      List<AnswerKey> keys = keys(mistake, sheet);
      if (keys.size() == sheet.keys().size()
          && !keys.get(wrong).solution().sameAs(sheet.keys().get(wrong).solution())
          && given.entrySet().stream()
              .allMatch(one -> one.getValue().passes(keys.get(one.getKey())))
          && logLikelihood(given, keys) > right + CLEARLY) {
        fits.put(mistake, logLikelihood(given, keys));
      }
    }
    double best = fits.values().stream().max(Double::compare).orElse(0.0);
    List<Mistake> named =
        fits.keySet().stream()
            .filter(one -> fits.getOrDefault(one, 0.0) > best - ALIKE)
            .sorted(Comparator.comparingDouble(one -> -fits.getOrDefault(one, 0.0)))
            .limit(MOST_NAMED)
            .toList();
    double against =
        (1 - 2 * PRIOR) * Math.exp(right - best)
            + PRIOR * Math.exp(otherError(given, sheet.keys()) - best);
    double odds = 0;
    for (Map.Entry<Mistake, Double> fit : fits.entrySet()) {
      odds +=
          (named.contains(fit.getKey()) ? 1 : -1)
              * PRIOR
              / mistakes.size()
              * Math.exp(fit.getValue() - best);
    }
    return odds > against ? named : List.of();
  }

  /** What a student with the mistake would be marked by; too few if that cannot be found. */
  private List<AnswerKey> keys(Mistake mistake, StudentSheet sheet) {
    List<Solution> solutions = mistake.solve(sheet.inputs()).orElse(List.of());
    List<AnswerKey> keys = new ArrayList<>();
    for (int at = 0; at < solutions.size(); at++) {
      AnswerForm form = sheet.keys().get(at).form();
      mistakenKeys
          .computeIfAbsent(solutions.get(at), solution -> keyIfAny(solution, form))
          .ifPresent(keys::add);
    }
    return keys;
  }

  private Optional<AnswerKey> keyIfAny(Solution solution, AnswerForm form) {
    try {
      return Optional.of(AnswerKey.of(solution, homework.trials(), form));
    } catch (Refusal noKey) {
      return Optional.empty();
    }
  }

  private static double logLikelihood(Map<Integer, Response.Given> given, List<AnswerKey> keys) {
    return given.entrySet().stream()
        .mapToDouble(one -> logDensity(one.getValue(), keys.get(one.getKey())))
        .sum();
  }

  /** By the normal curve. */
  private static double logDensity(Response.Given given, AnswerKey key) {
    return -Math.pow(given.errors(key), 2) / 2
        - Math.log(given.spread(key) * Math.sqrt(2 * Math.PI));
  }

  /** Under some other error, an answer that fails is anywhere on the scale of the right one. */
  private static double otherError(Map<Integer, Response.Given> given, List<AnswerKey> keys) {
    double sum = 0;
    for (Map.Entry<Integer, Response.Given> one : given.entrySet()) {
      AnswerKey key = keys.get(one.getKey());
      double scale =
          key.isChance()
              ? 1
              : Math.max(2 * Math.abs(key.exact().value()), 20 * one.getValue().spread(key));
      sum += one.getValue().passes(key) ? logDensity(one.getValue(), key) : -Math.log(scale);
    }
    return sum;
  }
}
