package rollbook.internal.classroom.mistakes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rollbook.internal.experiment.Revision;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/** The likely misreadings of a script, as in mutation testing: each is one small change to it. */
final class Mutants {
  static final int MOST = 100;

  /**
   * A misreading.
   *
   * @param does what a program with it does: "counts only the first pair of 5s"
   * @param place "line 7", or "question 2"
   */
  record Mutant(String does, String place, boolean ofQuestion, Source source) {
    /** With its place. */
    String named() {
      return does + " (" + place + ")";
    }
  }

  private final Script script;
  private final List<Integer> numbers;
  private final Limits limits;
  private final List<Statement> all;
  private final Map<String, Expression> rolledOnce = new HashMap<>();

  private final Map<String, Mutant> byText = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();

  private Mutants(Script script, List<Integer> numbers, Limits limits) {
    this.script = script;
    this.numbers = numbers;
    this.limits = limits;
    this.all = Walk.statements(script.statements());
  }

  /** In the order of the script; one more than {@link #MOST} if there are more. */
  static List<Mutant> of(Script script, List<Integer> numbers, Limits limits) {
    Mutants mutants = new Mutants(script, numbers, limits);
    mutants.findNamedRolls();
    Statement before = null;
    for (Statement statement : mutants.all) {
      mutants.parts(statement);
      mutants.whole(statement, before);
      before = statement;
    }
    return List.copyOf(mutants.byText.values());
  }

  /** Finds the names that are set in one place, to dice, and read in several. */
  private void findNamedRolls() {
    Map<String, Integer> reads = new HashMap<>();
    all.forEach(s -> names(s).forEach(name -> reads.merge(name.key(), 1, Integer::sum)));
    Map<String, Integer> settings = new HashMap<>();
    BiConsumer<Name, List<Expression>> set =
        (name, values) -> {
          settings.merge(name.key(), 1, Integer::sum);
          if (values.size() == 1 && MutationOperators.rolls(values.get(0))) {
            rolledOnce.put(name.key(), values.get(0));
          }
        };
    Walk.only(all, Statement.Assign.class).forEach(s -> set.accept(s.name(), List.of(s.value())));
    Walk.only(all, Statement.Add.class).forEach(s -> set.accept(s.name(), List.of()));
    for (Statement.Roll roll : Walk.only(all, Statement.Roll.class)) {
      if (roll.name() != null) {
        set.accept(roll.name(), roll.dice());
      }
    }
    rolledOnce
        .keySet()
        .removeIf(name -> settings.getOrDefault(name, 0) > 1 || reads.getOrDefault(name, 0) < 2);
  }

  private static List<Name> names(Statement statement) {
    return Walk.only(Walk.expressions(statement), Name.class);
  }

  private void parts(Statement statement) {
    Expression trigger = statement instanceof Rule rule ? rule.trigger() : null;
    // A question that reads nothing else cannot tell one roll from another like it.
    boolean alone = statement instanceof Declaration.Show && names(statement).size() < 2;
    for (Object part : Substitution.parts(statement)) {
      if (byText.size() > MOST) {
        return;
      }
      Span place = part instanceof Expression e ? e.span() : statement.span();
      for (MutationOperators.Mutation mutation : MutationOperators.of(part, part.equals(trigger))) {
        replace(mutation.does(), place, statement, part, mutation.instead());
      }
      if (part instanceof Name name && rolledOnce.containsKey(name.key()) && !alone) {
        replace(
            "rolls " + name.text() + " again instead of using the same roll",
            place,
            statement,
            part,
            rolledOnce.get(name.key()));
      }
    }
  }

  private void whole(Statement s, @Nullable Statement before) {
    String text = MutationOperators.quoted(s.span().text());
    if (s instanceof Rule rule && rule.amount() != null) {
      if (rule.trigger() instanceof Phrase.Has has
          && has.quantifier().compareTo(Phrase.Quantifier.AT_LEAST) <= 0
          && has.match().groupSize() == null) {
        Match sets = new Match(has.count(), has.match().faces(), has.span());
        Expression each = new Phrase.Count(sets, has.pool(), has.span());
        replace(
            "applies " + text + " for every such set, not once",
            s.span(),
            s,
            s,
            new Rule(rule.otherwise(), each, rule.verb(), rule.amount(), rule.tally(), s.span()));
      }
      if (!rule.otherwise() && before instanceof Rule above && above.amount() != null) {
        replace(
            "skips " + text + " when a rule above it has applied",
            s.span(),
            s,
            s,
            new Rule(true, rule.trigger(), rule.verb(), rule.amount(), rule.tally(), s.span()));
      }
    }
    if (s instanceof Declaration.OwnDie deck) {
      add(
          "puts back each one that is drawn from " + MutationOperators.quoted(deck.name().text()),
          s.span(),
          s,
          r -> putBack(deck, true, r));
      add(
          "does not put back what is drawn from " + MutationOperators.quoted(deck.name().text()),
          s.span(),
          s,
          r -> putBack(deck, false, r));
    }
    if (canBeForgotten(s)) {
      add("leaves out " + text, s.span(), s, revision -> leaveOut(s, before, revision));
    }
  }

  private void leaveOut(Statement s, @Nullable Statement before, Revision revision) {
    if (Walk.only(all, Statement.If.class).stream()
        .anyMatch(i -> i.otherwise().equals(List.of(s)))) {
      rewrite(s, new Substitution(s, null), revision);
      return;
    }
    revision.remove(s);
    int next = all.indexOf(s) + 1;
    if (s instanceof Rule
        && !(before instanceof Rule)
        && next < all.size()
        && all.get(next) instanceof Rule r
        && r.otherwise()) {
      revision.replace(
          r.span(),
          Wording.of(new Rule(false, r.trigger(), r.verb(), r.amount(), r.tally(), r.span())));
    }
  }

  private boolean canBeForgotten(Statement s) {
    if (s instanceof Statement.If branch) {
      // Nobody forgets the only way to win, or to leave a loop.
      return branch.otherwise().isEmpty()
          && branch.then().stream()
              .noneMatch(inner -> inner instanceof Statement.Break || isOnlySuchEnd(inner));
    }
    return (s instanceof Rule rule
            && (rule.amount() == null
                || Walk.only(all, Rule.class).stream().filter(r -> r.amount() != null).count() > 1))
        || s instanceof Statement.Change
        || s instanceof Statement.Explode
        || s instanceof Statement.Shuffle;
  }

  private boolean isOnlySuchEnd(Statement s) {
    return s instanceof Statement.Finish end
        && Walk.only(all, Statement.Finish.class).stream()
                .filter(f -> f.outcome().equals(end.outcome()))
                .count()
            == 1;
  }

  /** Makes every draw from a deck one with, or without, replacement. */
  private void putBack(Declaration.OwnDie deck, boolean replaced, Revision revision) {
    for (Statement outer : script.statements()) {
      Statement changed = outer;
      for (Statement.Draw draw : Walk.statements(List.of(outer), Statement.Draw.class)) {
        if (draw.deck().key().equals(deck.name().key()) && draw.replaced() != replaced) {
          changed =
              new Substitution(
                      draw,
                      new Statement.Draw(
                          draw.count(),
                          draw.deck(),
                          draw.name(),
                          draw.adds(),
                          replaced,
                          draw.span()))
                  .statement(changed);
        }
      }
      if (!changed.equals(outer)) {
        revision.replace(outer.span(), Wording.of(changed));
      }
    }
  }

  private void replace(String does, Span place, Statement in, Object part, Object instead) {
    add(does, place, in, revision -> rewrite(in, new Substitution(part, instead), revision));
  }

  /** Writes the whole outermost statement anew, as one inside it may not stand as written alone. */
  private void rewrite(Statement in, Substitution change, Revision revision) {
    for (Statement outer : script.statements()) {
      if (Walk.statements(List.of(outer)).contains(in)) {
        // A sentence is printed as it was written, so a change inside one is no change.
        String changed = Wording.of(change.statement(outer));
        if (!changed.equals(Wording.of(outer))) {
          revision.replace(outer.span(), changed);
        }
      }
    }
  }

  private void add(String does, Span where, Statement at, Consumer<Revision> change) {
    if (byText.size() > MOST) {
      return;
    }
    Revision revision = new Revision(script, limits);
    try {
      change.accept(revision);
    } catch (Refusal cannotStandAlone) {
      // Such as the first branch of a one-line if: the game has no such misreading.
      return;
    }
    Source source = revision.apply(script.source().name()).source();
    if (byText.containsKey(source.text()) || source.text().equals(script.source().text())) {
      return;
    }
    int question = Walk.only(script.statements(), Declaration.Show.class).indexOf(at);
    String line =
        question < 0
            ? "line " + where.line()
            : "question " + (numbers.isEmpty() ? question + 1 : numbers.get(question));
    String place = line;
    for (int nth = 2; !names.add(does + place); nth++) {
      place = line + ", place " + nth;
    }
    byText.put(source.text(), new Mutant(does, place, question >= 0, source));
  }
}
