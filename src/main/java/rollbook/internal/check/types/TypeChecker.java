package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.NameErrors;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Walk;

/** Types a whole file for one set of inputs, and holds what all its bodies share. */
public final class TypeChecker {
  final NameErrors nameErrors;
  final Definitions definitions = new Definitions(this);
  final DeclaredDice dice = new DeclaredDice(this);

  private final ResolvedBody trial;
  private final ConstantEvaluator constants;
  private final Limits limits;

  /** The dice and definitions that are being checked, none of which may be reached again. */
  private final Set<String> underWay = new HashSet<>();

  private TypeChecker(ResolvedBody trial, Map<String, InputValue> inputs, Limits limits) {
    this.trial = trial;
    this.limits = limits;
    nameErrors = new NameErrors(trial.scope());
    constants = new ConstantEvaluator(trial.scope().file(), inputs);
  }

  /**
   * Types the trial, its questions and its declarations.
   *
   * @param inputs by name; the others have their standard values
   * @param claims truths that are read when a trial ends, besides the questions
   */
  public static TypedFile check(
      ResolvedBody trial, Map<String, InputValue> inputs, List<Expression> claims, Limits limits) {
    return new TypeChecker(trial, inputs, limits).check(claims);
  }

  private TypedFile check(List<Expression> claims) {
    TypeInference inference = new TypeInference(this, trial, null, List.of());
    List<Declaration.Asking> questions = new ArrayList<>(file().questions());
    Findings asked =
        inference.atEnd(
            site ->
                questions.forEach(
                    line ->
                        site.attempt(
                            () ->
                                new ChoiceChecker(line.acceptAsking(new QuestionChecker(site)))
                                    .checkNoChoice(line.span()))));
    inference.atEnd(
        site -> {
          new ChoiceChecker(site).checkFile();
          for (Expression claim : claims) {
            site.truth(claim);
            site.attempt(() -> new ChoiceChecker(site).checkNoChoice(claim.span()));
          }
          List<Declaration.Show> standard = file().asks() ? List.of() : StandardQuestions.of(site);
          standard.forEach(line -> site.attempt(() -> new QuestionChecker(site).visitShow(line)));
          questions.addAll(0, standard);
          List<Declaration.Named> declared = List.copyOf(file().declared());
          Walk.only(declared, OwnDie.class)
              .forEach(die -> site.attempt(() -> dice.contents(die, die.span(), site)));
          Walk.only(declared, Declaration.Callable.class)
              .forEach(callable -> site.attempt(() -> definitions.checkIfUnused(callable, site)));
        });
    Expression lastRoll = new Expression.TheRoll(file().start());
    new Site(inference, trial.graph().end()).type(lastRoll);
    return new TypedFile(inference.finish(), questions, asked, lastRoll, dice, constants, limits);
  }

  FileSymbols file() {
    return trial.scope().file();
  }

  ConstantEvaluator constants() {
    return constants;
  }

  Limits limits() {
    return limits;
  }

  /** Checks a declaration, refusing one that leads back to itself. */
  <T> T once(Declaration.Named declared, Span use, Supplier<T> work) {
    if (!underWay.add(declared.name().key())) {
      throw Refusal.at(
          "recursion",
          use,
          "`"
              + declared.name().text()
              + "` is used inside itself, directly or through another definition.",
          "To do something again and again, write a `repeat` loop.");
    }
    try {
      return work.get();
    } finally {
      underWay.remove(declared.name().key());
    }
  }
}
