package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Run;
import rollbook.internal.check.Probed;
import rollbook.internal.check.Rulebook;
import rollbook.internal.check.Suspicion;
import rollbook.internal.check.lint.Conditions;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.exact.Solver;
import rollbook.internal.simulate.Simulator;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/**
 * Settles the warnings that rest on something being impossible. A few trials clear nearly all of
 * them, and the exact engine proves the rest within a small budget; what it cannot prove is
 * dropped. So they are the same whichever evaluators answer the questions.
 */
final class Suspicions {
  /** Warnings are worth only this part of the quick budget. */
  private static final int THRIFT = 8;

  private static final int TRIALS = 128;
  private static final int PASSES = 2000;
  private static final int DICE = 2000;

  private final Rulebook book;
  private final Limits limits;
  private final Monitor monitor;

  Suspicions(Rulebook book, Limits limits, Monitor whole) {
    this.book = book;
    this.limits = limits;
    this.monitor =
        new Monitor() {
          @Override
          public boolean cancelled() {
            return whole.cancelled();
          }
        };
  }

  /** The warnings that hold for every one of these sets of inputs, in the order of the text. */
  List<Diagnostic> settle(List<Map<String, InputValue>> runs, Map<String, InputValue> standard) {
    Set<Diagnostic> standing = proved(runs.get(0), suspicion -> true);
    for (int at = 1; at < runs.size() && !standing.isEmpty(); at++) {
      standing.retainAll(proved(runs.get(at), suspicion -> standing.contains(suspicion.warning())));
    }
    Set<Diagnostic> ofTheText = new HashSet<>(standing);
    ofTheText.removeIf(warning -> warning.code().equals(Conditions.IMPOSSIBLE_OUTCOME));
    if (!ofTheText.isEmpty() && !runs.contains(standard)) {
      ofTheText.removeAll(proved(standard, suspicion -> ofTheText.contains(suspicion.warning())));
      standing.removeAll(ofTheText);
    }
    String when =
        standard.isEmpty()
            ? "."
            : runs.size() > 1
                ? " in any of these runs."
                : " with " + Inputs.text(runs.get(0)) + ".";
    List<Diagnostic> warnings = new ArrayList<>();
    for (Diagnostic warning : standing) {
      // One warning for a line is enough: an outcome that cannot happen has a condition that is
      // never true.
      if (Stream.concat(book.warnings().stream(), warnings.stream())
          .noneMatch(other -> place(other).line() == place(warning).line())) {
        warnings.add(
            warning.saying(warning.message().replaceFirst("\\.$", Matcher.quoteReplacement(when))));
      }
    }
    warnings.sort(Comparator.comparingInt(warning -> place(warning).start()));
    return warnings;
  }

  private static Span place(Diagnostic warning) {
    return Objects.requireNonNull(warning.span());
  }

  private Set<Diagnostic> proved(Map<String, InputValue> inputs, Predicate<Suspicion> wanted) {
    Set<Diagnostic> proved = new LinkedHashSet<>();
    try {
      Probed probed = book.probe(inputs, wanted);
      if (probed.suspicions().isEmpty()) {
        return proved;
      }
      Map<Integer, Boolean> possible = sample(probed.program());
      List<Suspicion> open =
          probed.suspicions().stream()
              .filter(one -> !possible.containsKey(probed.place(one.impossible())))
              .toList();
      Set<Integer> unknown = new TreeSet<>();
      for (Suspicion suspicion : open) {
        unknown.add(probed.place(suspicion.impossible()));
        unknown.add(
            probed.place(Objects.requireNonNullElse(suspicion.reached(), suspicion.impossible())));
      }
      unknown.removeAll(possible.keySet());
      solve(probed.program(), List.copyOf(unknown), possible);
      for (Suspicion suspicion : open) {
        if (!possible.getOrDefault(probed.place(suspicion.impossible()), true)
            && (suspicion.reached() == null
                || possible.getOrDefault(probed.place(suspicion.reached()), false))) {
          proved.add(suspicion.warning());
        }
      }
    } catch (Refusal failingTrial) {
      // Running the rules reports that; it settles nothing here.
      proved.clear();
    }
    return proved;
  }

  /** Marks as possible each question that comes about in a few short trials. */
  private Map<Integer, Boolean> sample(Program program) {
    Map<Integer, Boolean> possible = new HashMap<>();
    Simulator.Options few = new Simulator.Options(TRIALS, 0, 1, Run.USUAL_CONFIDENCE, TRIALS, 0, 0);
    try {
      List<Answer> answers =
          Simulator.run(program, few, limits.withTrial(DICE, PASSES), monitor).answers();
      for (int at = 0; at < answers.size(); at++) {
        if (answers.get(at) instanceof Answer.Figure figure
            && figure.simulated() != null
            && figure.simulated().count() > 0) {
          possible.put(at, true);
        }
      }
    } catch (Refusal longTrial) {
      possible.clear();
    }
    return possible;
  }

  /** Marks each of the questions as possible or not, if the exact engine can tell. */
  private void solve(Program program, List<Integer> places, Map<Integer, Boolean> possible) {
    if (places.isEmpty()) {
      return;
    }
    Program asked = program.asking(places.stream().map(program.questions()::get).toList());
    List<Answer> answers =
        new Solver(limits).solve(asked, limits.quickWork() / THRIFT, monitor).answers();
    for (int at = 0; at < places.size(); at++) {
      if (answers.get(at) instanceof Answer.Figure figure && figure.exact() != null) {
        Exact chance = figure.exact();
        Fraction fraction = chance.approximate() ? null : chance.fraction();
        if (fraction != null || chance.value() > 0) {
          possible.put(places.get(at), fraction == null || fraction.signum() > 0);
        }
      }
    }
  }

  /**
   * A warning as it travels with the figures: with one question's if it points there, and else with
   * all.
   */
  static Run.Warning travelling(Diagnostic warning, List<Span> questions) {
    Span span = place(warning);
    List<Integer> answers = new ArrayList<>();
    for (int at = 0; at < questions.size(); at++) {
      Span asked = questions.get(at);
      if (asked.source().equals(span.source())
          && asked.start() <= span.start()
          && span.end() <= asked.end()) {
        answers.add(at);
      }
    }
    String advice = warning.fixes().isEmpty() ? "" : " " + warning.fixes().get(0);
    return new Run.Warning("Line " + span.line() + ": " + warning.message() + advice, answers);
  }
}
