package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.source.Span;

/** Turns statements into steps. Each visit says whether the statement after it can be reached. */
final class Flattener implements Stmt.PlayVisitor<Boolean> {
  final NameSupply names = new NameSupply();
  final ExpressionFlattener values;
  SlotMap scope;

  /** The steps of the current block so far. */
  List<Step> steps = new ArrayList<>();

  private final List<Deck> decks;
  private final List<Expr.Load> cards = new ArrayList<>();
  private final List<Expr.Load> cardsLeft = new ArrayList<>();
  private final Span anySpan;
  private final Budget budget;

  Flattener(List<Type> slots, List<Deck> decks, RoutineTable routines, Budget budget) {
    this.decks = decks;
    this.anySpan = routines.anySpan();
    this.budget = budget;
    this.scope = new SlotMap(slots, names);
    this.values = new ExpressionFlattener(this, routines);
    for (int deck = 0; deck < decks.size(); deck++) {
      cards.add(names.variable(Type.POOL));
      cardsLeft.add(names.variable(Type.WHOLE));
      visitShuffle(new Stmt.Shuffle(deck));
    }
  }

  void emit(Step step) {
    budget.spend(40);
    budget.hold(400);
    steps.add(step);
  }

  /** The steps since the last call. */
  List<Step> take() {
    List<Step> taken = steps;
    steps = new ArrayList<>();
    return taken;
  }

  /** Flattens the body of the current frame. */
  void body(List<Stmt> statements, Step.Form form) {
    List<Step> inside = block(statements);
    scope.known.keySet().removeAll(scope.setAfterStop);
    emit(new Step.Block(scope.label, form, inside, null));
  }

  private List<Step> block(List<Stmt> statements) {
    List<Step> outer = take();
    for (Stmt statement : RollFusion.fuse(LoopUnroller.unroll(statements))) {
      if (!statement.accept(this)) {
        break;
      }
    }
    List<Step> inside = steps;
    steps = outer;
    return inside;
  }

  @Override
  public Boolean visitAssign(Stmt.Assign assign) {
    Expr.Load target = scope.target(assign.slot());
    int start = steps.size();
    values.into(target, assign.value());
    scope.hold(assign.slot(), target);
    Step last = steps.size() > start ? steps.get(steps.size() - 1) : null;
    scope.set(assign.slot(), last instanceof Step.Copy copy ? copy.value() : target);
    return true;
  }

  @Override
  public Boolean visitIf(Stmt.If branch) {
    Expr.Atom condition = values.value(branch.condition());
    if (condition instanceof Expr.Const constant) {
      List<Step> taken = block(constant.value() != 0 ? branch.then() : branch.otherwise());
      steps.addAll(taken);
      return !LoopCounter.leaves(taken);
    }
    scope.depth++;
    emit(new Step.If(condition, block(branch.then()), block(branch.otherwise())));
    scope.depth--;
    return true;
  }

  @Override
  public Boolean visitLoop(Stmt.Loop loop) {
    int outer = scope.loop;
    scope.loop = names.label();
    scope.forget(loop.body());
    scope.depth++;
    emit(new Step.Block(scope.loop, Step.Form.LOOP, block(loop.body()), loop.span()));
    scope.depth--;
    scope.loop = outer;
    return true;
  }

  @Override
  public Boolean visitBreak(Stmt.Break leave) {
    emit(new Step.Exit(scope.loop));
    return false;
  }

  @Override
  public Boolean visitStop(Stmt.Stop stop) {
    scope.mayHaveStopped = true;
    emit(new Step.Exit(scope.label));
    return false;
  }

  @Override
  public Boolean visitDraw(Stmt.Draw draw) {
    Span span = draw.span();
    Expr.Load deck = cards.get(draw.deck());
    Expr.Load left = cardsLeft.get(draw.deck());
    Expr.Atom count = values.checked(Step.Rule.DICE, draw.count(), span);
    emit(new Step.Check(Step.Rule.CARDS, count, left, decks.get(draw.deck()), span));
    emit(new Step.Binary(left, BinaryOp.SUBTRACT, left, count, span));
    Expr.Atom hand = values.list(DiceStream.of(Origin.dealt(count, deck, span)));
    emit(
        new Step.Copy(
            deck, values.list(DiceStream.of(deck, span).then(Sieve.with(Sieve.Op.WITHOUT, hand)))));
    Expr.Load target = scope.target(draw.slot());
    emit(new Step.Copy(target, hand));
    scope.hold(draw.slot(), target);
    scope.set(draw.slot(), target);
    return true;
  }

  @Override
  public Boolean visitShuffle(Stmt.Shuffle shuffle) {
    List<Deck.Cards> all = decks.get(shuffle.deck()).cards();
    long[] pairs = new long[2 * all.size()];
    for (int at = 0; at < all.size(); at++) {
      pairs[2 * at] = all.get(at).face();
      pairs[2 * at + 1] = all.get(at).copies();
    }
    Multiset full = Multiset.ofPairs(pairs);
    emit(new Step.Read(cards.get(shuffle.deck()), Probe.LIST, Origin.listed(full, anySpan)));
    emit(new Step.Copy(cardsLeft.get(shuffle.deck()), new Expr.Const(full.size())));
    return true;
  }

  @Override
  public Boolean visitTell(Stmt.Tell tell) {
    return true;
  }
}
