package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.calculate.Calculator;
import rollbook.internal.calculate.Correlations;
import rollbook.internal.calculate.InputSearch;
import rollbook.internal.check.Input;
import rollbook.internal.check.Lowered;
import rollbook.internal.check.Rulebook;
import rollbook.internal.core.Derivation;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Question;
import rollbook.internal.exact.Solver;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.working.Explainer;

/** Answers the lines of one run that are worked out from other answers, or from the strategy. */
final class Derivations {
  private final Rulebook book;
  private final Map<String, InputValue> inputs;
  private final PlayedRules rules;
  private final Solver solver;
  private final Limits limits;
  private final Monitor monitor;

  /** The program's own questions, and then those inside each calculation. */
  private final List<Question> questions;

  private final Map<Integer, Integer> starts = new HashMap<>();
  private final Map<Integer, Answer> settled = new HashMap<>();

  /** Throws a {@link Refusal} if the inputs make the rules faulty, or they have no best play. */
  Derivations(
      Rulebook book,
      Map<String, InputValue> inputs,
      Solver solver,
      Limits limits,
      Monitor monitor) {
    this.book = book;
    this.inputs = inputs;
    this.solver = solver;
    this.limits = limits;
    this.monitor = monitor;
    rules = new PlayedRules(book.lower(inputs), solver, limits, monitor);
    questions = new ArrayList<>(rules.lowered().program().questions());
    rules
        .lowered()
        .derived()
        .forEach(
            (place, line) -> {
              if (line instanceof Derivation.Calculation calculation) {
                starts.put(place, questions.size());
                questions.addAll(calculation.questions());
              }
            });
  }

  PlayedRules rules() {
    return rules;
  }

  /** All that the evaluators are to answer. */
  List<Question> questions() {
    return questions;
  }

  /** The answer of every line, in order, from the evaluators' answers to {@link #questions}. */
  List<Answer> assemble(
      List<Answer> answered, Function<Derivation.Calculation, Correlations> correlations) {
    List<Answer> all =
        new ArrayList<>(answered.subList(0, rules.lowered().program().questions().size()));
    rules
        .lowered()
        .derived()
        .forEach(
            (place, line) -> {
              Integer start = starts.get(place);
              all.add(
                  place,
                  start == null
                      ? settled.computeIfAbsent(place, unseen -> exactly(line))
                      : calculated((Derivation.Calculation) line, answered, start, correlations));
            });
    return all;
  }

  private static Answer calculated(
      Derivation.Calculation line,
      List<Answer> answered,
      int start,
      Function<Derivation.Calculation, Correlations> correlations) {
    return Calculator.answer(
        line, answered.subList(start, start + line.questions().size()), correlations.apply(line));
  }

  /** Answers one line with the exact engine's large budget. */
  Answer exactly(Derivation line) {
    return line.accept(
        new Derivation.Visitor<Answer>() {
          @Override
          public Answer visitCalculation(Derivation.Calculation calculation) {
            return Calculator.answer(
                calculation,
                rules.solve(calculation.questions(), limits.fullWork(), monitor).answers(),
                Correlations.unknown());
          }

          @Override
          public Answer visitExplanation(Derivation.Explanation explanation) {
            return Explainer.explain(
                rules.asking(rules.lowered().program().questions()),
                explanation.question(),
                limits,
                monitor);
          }

          @Override
          public Answer visitSearch(Derivation.Search search) {
            return search(search);
          }

          @Override
          public Answer visitBestChoices(Derivation.BestChoices choices) {
            return new Answer.Strategy(choices.label(), rules.strategy());
          }
        });
  }

  private Answer search(Derivation.Search search) {
    Input input =
        book.inputs().stream()
            .filter(one -> one.name().equals(search.input()))
            .findFirst()
            .orElseThrow();
    long least = Objects.requireNonNull(input.least()).whole();
    long most = Objects.requireNonNull(input.most()).whole();
    if ((double) most - least >= limits.sweepRuns()) {
      throw Refusal.at(
          "limit",
          search.span(),
          "The range of `"
              + input.name()
              + "` has more than the limit of "
              + Limits.grouped(limits.sweepRuns())
              + " values for a search.",
          "Narrow it on the `input` line.");
    }
    return new InputSearch(search, least, most, value -> solved(search, value)).answer();
  }

  private InputSearch.Solved solved(Derivation.Search search, long value) {
    Map<String, InputValue> own = new LinkedHashMap<>(inputs);
    own.put(search.input(), InputValue.of(value));
    try {
      Lowered lowered = book.lower(own);
      Derivation same =
          Stream.concat(
                  lowered.derived().values().stream(),
                  lowered.expectations().stream().map(Lowered.Expectation::asked))
              .filter(line -> line.span().equals(search.span()))
              .findFirst()
              .orElseThrow();
      Derivation.Calculation measure = ((Derivation.Search) same).measure();
      return new InputSearch.Solved(
          measure,
          new PlayedRules(lowered, solver, limits, monitor)
              .solve(measure.questions(), limits.fullWork(), monitor)
              .answers());
    } catch (Refusal refusal) {
      throw refusal.map(
          one ->
              one.saying(
                  one.message()
                      + " That is in the search, with "
                      + search.input()
                      + " = "
                      + value
                      + "."));
    }
  }

  /** Refuses a search of an input to which the runs give several values. */
  void checkSearches(List<Map<String, InputValue>> sweep) {
    for (Derivation line : rules.lowered().derived().values()) {
      if (line instanceof Derivation.Search search
          && sweep.stream().map(run -> run.get(search.input())).distinct().count() > 1) {
        throw Refusal.at(
            "search",
            search.span(),
            "`" + search.input() + "` is searched here, so it cannot also be swept.",
            "Leave it out of the sweep, or take out this line.");
      }
    }
  }
}
