package rollbook.internal.check.lint;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.DeclaredDice;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.TypedFile;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Fix;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/**
 * Warns of dice that are named in words and are not the ones that their writer seems to have in
 * mind.
 */
final class OtherDice {
  private OtherDice() {}

  /** A test such as {@code one die is 6}, which sounds as if it were about a die of the roll. */
  static void findNew(TypedBody body, Set<Diagnostic> found) {
    for (Findings findings : body.findings()) {
      for (Expression root : findings.roots) {
        for (Expression node : Walk.expressions(root)) {
          if (node instanceof Expression.Is test) {
            tested(body, findings, test.value(), found);
          } else if (node instanceof Expression.Between test) {
            tested(body, findings, test.value(), found);
          } else if (node instanceof Expression.Binary test
              && test.level() == Operator.Level.COMPARISON) {
            tested(body, findings, test.left(), found);
          }
        }
      }
    }
  }

  private static void tested(
      TypedBody body, Findings findings, Expression value, Set<Diagnostic> found) {
    Contents die = body.type(value).contents();
    boolean inWords =
        value instanceof Phrase.Several
            || (value instanceof Name name && body.scope().meaning(name) == NameScope.Meaning.DIE);
    if (!inWords || !body.type(value).isPool() || die.most() != 1) {
      return;
    }
    boolean plain = body.meaning(value) instanceof Expression.Dice;
    for (Variable roll : body.resolved().rollVariables(findings.node)) {
      ValueType rolled = body.type(roll);
      if (rolled.isPool() && (plain || rolled.contents().written().equals(die.written()))) {
        found.add(
            Diagnostic.warning(
                "new-die",
                value.span(),
                "`"
                    + value.span().text()
                    + "` is rolled anew here: it is none of the dice that are already rolled.",
                "For one of those, write `any` and the face, as in `any "
                    + (die.vocabulary().isEmpty()
                        ? "6"
                        : "\"" + die.vocabulary().iterator().next() + "\"")
                    + "`.",
                "For a new one, give it a name on a line above: `other = "
                    + Wording.of(body.meaning(value), body.scope()::spelled)
                    + "`."));
      }
    }
  }

  /** Fair coins or ordinary dice, in a file that declares its own and never rolls them. */
  static void findOrdinary(TypedFile file, Set<Diagnostic> found) {
    List<Expression> all = new ArrayList<>();
    for (TypedBody body : file.trial().withAllUsed()) {
      body.findings()
          .forEach(
              findings -> findings.roots.forEach(root -> all.addAll(Meanings.within(body, root))));
    }
    FileSymbols symbols = file.symbols();
    Set<String> rolled =
        Walk.only(all, Phrase.Several.class).stream()
            .map(several -> several.thing().key())
            .collect(Collectors.toSet());
    for (Declaration.OwnDie own :
        Walk.only(List.copyOf(symbols.declared()), Declaration.OwnDie.class)) {
      if (!own.deck()
          && own.span().source().equals(symbols.start().source())
          && !rolled.contains(own.name().key())) {
        boolean wordy = DeclaredDice.words(own).stream().anyMatch(face -> !face.words().isEmpty());
        Walk.statements(symbols.steps(), Statement.Roll.class).stream()
            .flatMap(roll -> Meanings.within(file.trial(), file.trial().subject(roll)).stream())
            .filter(
                node ->
                    node instanceof Phrase.Several coins
                        ? symbols.declared(coins.thing()) == null
                        : !wordy && node instanceof Expression.Dice)
            .findFirst()
            .ifPresent(dice -> found.add(ordinary(dice, own.name().text())));
      }
    }
  }

  private static Diagnostic ordinary(Expression dice, String own) {
    Expression count =
        dice instanceof Phrase.Several coins ? coins.count() : ((Expression.Dice) dice).count();
    return Diagnostic.warning(
            "ordinary-dice",
            dice.span(),
            "`" + dice.span().text() + "` is fair and ordinary: nothing rolls `" + own + "`.")
        .offering(
            List.of(
                Lints.choice(
                    "To roll that",
                    dice.span(),
                    (count == null
                            ? "1"
                            : count instanceof Literal || count instanceof Expression.Article
                                ? Wording.of(count)
                                : "(" + Wording.of(count) + ")")
                        + " "
                        + own),
                Fix.advice("If it is not needed, take out its line.")));
  }

  /** A {@code given} that reads only dice of its own, and so says nothing of the trial. */
  static void findInGiven(TypedFile file, Set<Diagnostic> found) {
    TypedBody trial = file.trial();
    for (Declaration.Show show : Walk.only(file.questions(), Declaration.Show.class)) {
      Expression given = show.query().given();
      if (given != null
          && trial.dicePlaces(given) > 0
          && Meanings.within(trial, given).stream()
              .noneMatch(
                  node ->
                      trial.variable(node) != null
                          || node instanceof Expression.EndedIn
                          || node instanceof Expression.TheOutcome
                          || (node instanceof Phrase phrase
                              && phrase.pool() == null
                              && !(node instanceof Phrase.Several)))
          && found.stream()
              .noneMatch(
                  other -> Objects.requireNonNull(other.span()).line() == given.span().line())) {
        found.add(
            Diagnostic.warning(
                "new-die",
                given.span(),
                "`" + given.span().text() + "` rolls new dice, so this `given` changes nothing.",
                "Roll the dice on a line above, and read them on both sides, as in `sum > 7 given"
                    + " any 6`."));
      }
    }
  }
}
