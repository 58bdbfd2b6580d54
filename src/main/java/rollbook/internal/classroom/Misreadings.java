package rollbook.internal.classroom;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

/** Derives the likely misreadings of a script from its tree, each one small change to its text. */
final class Misreadings {
  static final int MOST = 100;

  /**
   * A misreading.
   *
   * @param does what a program with it does: "counts only the first pair of 5s"
   * @param place "line 7", or "question 2"
   */
  record Misreading(String does, String place, boolean ofQuestion, Source source) {
    /** With its place. */
    String named() {
      return does + " (" + place + ")";
    }
  }

  private final Script script;
  private final Limits limits;
  private final List<Statement> all;
  private final Map<String, Expression> rolledOnce = new HashMap<>();
  private final Map<String, Integer> reads = new HashMap<>();
  private final Map<String, Misreading> byText = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();

  private Misreadings(Script script, Limits limits) {
    this.script = script;
    this.limits = limits;
    this.all = Walk.statements(script.statements());
  }

  /** In the order of the script; one more than {@link #MOST} if there are more. */
  static List<Misreading> of(Script script, Limits limits) {
    Misreadings misreadings = new Misreadings(script, limits);
    misreadings.findNamedRolls();
    Statement before = null;
    for (Statement statement : misreadings.all) {
      misreadings.parts(statement);
      misreadings.whole(statement, before);
      before = statement;
    }
    return List.copyOf(misreadings.byText.values());
  }

  /** Finds the names that are set in one place, to dice, and read in several. */
  private void findNamedRolls() {
    Map<String, Integer> settings = new HashMap<>();
    for (Statement statement : all) {
      Parts.of(statement, Name.class).forEach(name -> reads.merge(name.key(), 1, Integer::sum));
      Name set = null;
      Expression value = null;
      if (statement instanceof Statement.Assign assign) {
        set = assign.name();
        value = assign.value();
      } else if (statement instanceof Statement.Roll roll) {
        set = roll.name();
        value = roll.dice().size() == 1 ? roll.dice().get(0) : null;
      } else if (statement instanceof Statement.Add add) {
        set = add.name();
      }
      if (set != null) {
        settings.merge(set.key(), 1, Integer::sum);
        if (value != null && !Parts.of(value, Expression.Dice.class).isEmpty()) {
          rolledOnce.put(set.key(), value);
        }
      }
    }
    rolledOnce
        .keySet()
        .removeIf(name -> settings.getOrDefault(name, 0) > 1 || reads.getOrDefault(name, 0) < 2);
  }

  private void parts(Statement statement) {
    Expression trigger = statement instanceof Rule rule ? rule.trigger() : null;
    // A question that reads nothing else cannot tell one roll from another like it.
    boolean alone =
        statement instanceof Declaration.Show && Parts.of(statement, Name.class).size() < 2;
    Parts.visit(
        statement,
        (part, replacing) -> {
          if (byText.size() > MOST) {
            return;
          }
          Span place = part instanceof Expression e ? e.span() : statement.span();
          boolean starts = part instanceof Phrase && part.equals(trigger);
          for (Slips.Slip slip : Slips.of(part, starts)) {
            replace(slip.does(), place, statement, (Statement) replacing.apply(slip.instead()));
          }
          if (part instanceof Name name && rolledOnce.containsKey(name.key()) && !alone) {
            replace(
                "rolls " + name.text() + " again instead of using the same roll",
                place,
                statement,
                (Statement) replacing.apply(rolledOnce.get(name.key())));
          }
        });
  }

  private void whole(Statement s, @Nullable Statement before) {
    String text = Slips.quoted(s.span().text());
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
            new Rule(rule.otherwise(), each, rule.verb(), rule.amount(), rule.tally(), s.span()));
      }
      if (!rule.otherwise() && before instanceof Rule above && above.amount() != null) {
        replace(
            "skips " + text + " when a rule above it has applied",
            s.span(),
            s,
            new Rule(true, rule.trigger(), rule.verb(), rule.amount(), rule.tally(), s.span()));
      }
    }
    if (s instanceof Declaration.OwnDie deck && deck.deck()) {
      add(
          "puts each card back in " + deck.name().text() + " before the next",
          s.span(),
          s,
          r -> putBack(deck, r));
    }
    if (canBeForgotten(s)) {
      add("leaves out " + text, s.span(), s, revision -> leaveOut(s, before, revision));
    }
  }

  private void leaveOut(Statement s, @Nullable Statement before, Revision revision) {
    if (all.stream()
        .anyMatch(o -> o instanceof Statement.If i && i.otherwise().equals(List.of(s)))) {
      rewrite(s, null, revision);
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
                || all.stream().filter(o -> o instanceof Rule r && r.amount() != null).count() > 1))
        || s instanceof Statement.Change
        || s instanceof Statement.Explode
        || s instanceof Statement.Shuffle;
  }

  private boolean isOnlySuchEnd(Statement s) {
    return s instanceof Statement.Finish end
        && all.stream()
                .filter(o -> o instanceof Statement.Finish f && f.outcome().equals(end.outcome()))
                .count()
            == 1;
  }

  /** Makes a deck a die, and each draw from it a roll. */
  private void putBack(Declaration.OwnDie deck, Revision revision) {
    String key = deck.name().key();
    revision.replace(
        deck.span(),
        Wording.of(new Declaration.OwnDie(deck.name(), false, deck.sides(), deck.span())));
    for (Statement s : all) {
      if (s instanceof Statement.Draw draw && draw.deck().key().equals(key)) {
        Expression dice = new Phrase.Several(draw.count(), draw.deck(), null, s.span());
        revision.replace(
            s.span(), Wording.of(new Statement.Roll(List.of(dice), draw.name(), s.span())));
      } else if (s instanceof Statement.Shuffle shuffle && shuffle.deck().key().equals(key)) {
        revision.remove(s);
      }
    }
  }

  private void replace(String does, Span place, Statement old, Statement instead) {
    add(does, place, old, revision -> rewrite(old, instead, revision));
  }

  /** Writes the whole outermost statement anew, as one inside it may not stand as written alone. */
  private void rewrite(Statement old, @Nullable Statement instead, Revision revision) {
    for (Statement outer : script.statements()) {
      if (instead != null && outer.equals(old)) {
        revision.replace(outer.span(), Wording.of(instead));
      } else if (Walk.statements(List.of(outer)).contains(old)) {
        revision.replace(outer.span(), Wording.of(Parts.swapped(outer, old, instead)));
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
    if (byText.containsKey(source.text())) {
      return;
    }
    int question =
        script.statements().stream()
            .filter(Declaration.Show.class::isInstance)
            .toList()
            .indexOf(at);
    String line = question < 0 ? "line " + where.line() : "question " + (question + 1);
    String place = line;
    for (int nth = 2; !names.add(does + place); nth++) {
      place = line + ", place " + nth;
    }
    byText.put(source.text(), new Misreading(does, place, question >= 0, source));
  }
}
