package rollbook.internal.strategy.prepare;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Program;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/**
 * A game in one frame. Definitions that choose are written out in it, since a chooser knows its
 * caller's state, and each deck has slots with the cards that are out.
 */
public final class FlatGame {
  private final DecisionProblem problem;
  private final Effects effects = new Effects();
  private final SlotTable slots;
  private final Map<Integer, DrawnCards> drawn = new HashMap<>();
  private final List<Stmt> trial;

  public FlatGame(DecisionProblem problem) {
    this.problem = problem;
    this.slots = new SlotTable(problem.aim().span());
    slots.addFrame(problem.program().slots(), problem.names());
    Linearizer inliner =
        new Linearizer(
            slots,
            problem.routineNames(),
            e -> effects.chooses(e) ? Linearizer.Treatment.INLINE : Linearizer.Treatment.LEAVE);
    this.trial = Statements.replace(inliner.block(problem.program().trial()), this::keepingTrack);
    for (Stmt stmt : Statements.all(trial)) {
      if (Statements.expressions(stmt).stream().anyMatch(e -> Effects.holds(e, effects::chooses))) {
        throw Refusal.at(
            "choice",
            problem.aim().span(),
            "A definition that makes a choice cannot be the face of a die, or an amount that is"
                + " worked out for each die.",
            "Call it on a line of its own, in a loop if it is needed several times.");
      }
    }
  }

  private List<Stmt> keepingTrack(Stmt stmt) {
    if (stmt instanceof Stmt.Draw draw) {
      return Stream.concat(
              Stream.of(stmt),
              drawn(draw.deck()).adding(slots.load(draw.slot()), draw.span()).stream())
          .toList();
    } else if (stmt instanceof Stmt.Shuffle shuffle) {
      return Stream.concat(
              Stream.of(stmt), drawn(shuffle.deck()).clearing(problem.aim().span()).stream())
          .toList();
    } else if (stmt instanceof Stmt.Loop loop
        && !loop.body().isEmpty()
        && loop.body().get(loop.body().size() - 1) instanceof Stmt.Assign step
        && step.value().type() == Type.WHOLE) {
      slots.describe(
          step.slot(), "pass of `" + loop.span().text().strip() + "`", Shown.Style.NUMBER);
    }
    return List.of(stmt);
  }

  private DrawnCards drawn(int deck) {
    Program program = problem.program();
    return drawn.computeIfAbsent(
        deck, key -> new DrawnCards(program.decks().get(deck), program.words(), slots));
  }

  public DecisionProblem problem() {
    return problem;
  }

  /** The choices in the order of the text; one in a definition stands once for each call. */
  public List<Stmt.Choice> choices() {
    return choicesIn(trial);
  }

  public static List<Stmt.Choice> choicesIn(List<Stmt> block) {
    return Statements.all(block).stream()
        .filter(stmt -> stmt instanceof Stmt.Choice)
        .map(stmt -> (Stmt.Choice) stmt)
        .toList();
  }

  /** The program with each choice, by its place among {@link #choices}, replaced. */
  public Program playing(IntFunction<List<Stmt>> play) {
    int[] next = {0};
    List<Stmt> played =
        Statements.replace(
            trial, stmt -> stmt instanceof Stmt.Choice ? play.apply(next[0]++) : List.of(stmt));
    Program program = problem.program();
    return new Program(
        slots.types(), played, program.questions(), program.decks(), program.words());
  }

  /**
   * The game as the solver walks it: no step stops, and dice stand only as the whole value of an
   * assignment.
   *
   * @param drawn for each deck, the cards that are out
   * @param rewards the slots that are no part of any state
   * @param reward what they add to the aim; once the steps have ended, that is all of it
   * @param earned what they have added to it so far, in the program that is played
   */
  public record Steps(
      List<Stmt> steps,
      SlotTable slots,
      Digests digests,
      StateSlots states,
      Map<Integer, DrawnCards> drawn,
      BitSet rewards,
      Expr reward,
      Expr earned,
      Predicate<Expr> isRandom) {
    /** For each slot, the place in the text of the last step before a choice that sets it. */
    @SuppressWarnings("ReferenceEquality")
    public int[] lastSettings(Stmt.Choice choice) {
      int[] places = new int[slots.types().size()];
      List<Stmt> all = Statements.all(steps);
      for (int at = 0; all.get(at) != choice; at++) {
        int place = at;
        states.sets(all.get(at)).stream().forEach(slot -> places[slot] = place);
      }
      return places;
    }
  }

  public Steps steps() {
    SlotTable own = slots.copy();
    Span span = problem.aim().span();
    List<Stmt> silent =
        Statements.replace(trial, stmt -> stmt instanceof Stmt.Tell ? List.of() : List.of(stmt));
    Rewards rewards = new Rewards(silent, problem.aim().value(), own, span);
    Linearizer linearizer = new Linearizer(own, problem.routineNames(), e -> treatment(e, own));
    List<Stmt> steps = new ArrayList<>(linearizer.withoutStops(rewards.separate(silent), span));
    Expr.Load ending = own.add(rewards.part(false).type());
    steps.add(new Stmt.Assign(ending.slot(), rewards.part(false)));
    Digests digests = new Digests(own, effects);
    steps =
        linearizer.block(
            digests.replace(steps, e -> isFresh(e, own), span), slot -> digests.of(slot) != null);
    BitSet rewarded = (BitSet) rewards.slots().clone();
    rewarded.set(ending.slot());
    return new Steps(
        steps,
        own,
        digests,
        new StateSlots(steps, digests, drawn, rewarded),
        drawn,
        rewarded,
        rewards.binary(BinaryOp.ADD, rewards.part(true), ending),
        rewards.part(true),
        e -> Effects.holds(e, effects::rolls));
  }

  /**
   * Whether it rolls and reads no pool, so that the exact engine can give its odds once for all.
   */
  private boolean isFresh(Expr expr, SlotTable own) {
    return Effects.holds(expr, effects::rolls)
        && Effects.reads(expr).stream().noneMatch(slot -> own.types().get(slot) == Type.POOL);
  }

  private Linearizer.Treatment treatment(Expr expr, SlotTable own) {
    if (expr instanceof Expr.Call) {
      boolean solved = effects.rolls(expr) && expr.type() != Type.POOL;
      return solved ? Linearizer.Treatment.SPLIT : Linearizer.Treatment.INLINE;
    } else if (expr instanceof Expr.Measure && isFresh(expr, own)) {
      return Linearizer.Treatment.ISOLATE;
    }
    return effects.rolls(expr) ? Linearizer.Treatment.SPLIT : Linearizer.Treatment.LEAVE;
  }
}
