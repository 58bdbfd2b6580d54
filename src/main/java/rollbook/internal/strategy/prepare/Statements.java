package rollbook.internal.strategy.prepare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Options;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;

/** Rebuilds or takes apart a statement, for passes that treat most kinds alike. */
public final class Statements implements Stmt.Visitor<Stmt>, Options.Visitor<Options> {
  private final UnaryOperator<Expr> expr;
  private final IntUnaryOperator target;
  private final UnaryOperator<List<Stmt>> block;

  private Statements(
      UnaryOperator<Expr> expr, IntUnaryOperator target, UnaryOperator<List<Stmt>> block) {
    this.expr = expr;
    this.target = target;
    this.block = block;
  }

  /** A new statement, with its own expressions, the slot that it sets, and its blocks changed. */
  static Stmt map(
      Stmt stmt,
      UnaryOperator<Expr> expr,
      IntUnaryOperator target,
      UnaryOperator<List<Stmt>> block) {
    return stmt.accept(new Statements(expr, target, block));
  }

  /** The block with each statement, inner ones first, replaced by what the change gives for it. */
  public static List<Stmt> replace(List<Stmt> block, Function<Stmt, List<Stmt>> change) {
    List<Stmt> changed = new ArrayList<>();
    for (Stmt stmt : block) {
      changed.addAll(
          change.apply(map(stmt, e -> e, slot -> slot, inner -> replace(inner, change))));
    }
    return changed;
  }

  /** Its own expressions, without those of its blocks. */
  public static List<Expr> expressions(Stmt stmt) {
    List<Expr> found = new ArrayList<>();
    map(
        stmt,
        e -> {
          found.add(e);
          return e;
        },
        slot -> slot,
        inner -> inner);
    return found;
  }

  /** The slot that it sets, or -1. */
  static int target(Stmt stmt) {
    int[] found = {-1};
    map(stmt, e -> e, slot -> found[0] = slot, inner -> inner);
    return found[0];
  }

  /** The statements of a block and of all the blocks inside it, in the order of the text. */
  public static List<Stmt> all(List<Stmt> block) {
    List<Stmt> found = new ArrayList<>();
    collect(block, found);
    return found;
  }

  private static List<Stmt> collect(List<Stmt> block, List<Stmt> found) {
    for (Stmt stmt : block) {
      found.add(stmt);
      map(stmt, e -> e, slot -> slot, inner -> collect(inner, found));
    }
    return block;
  }

  @Override
  public Stmt visitAssign(Stmt.Assign assign) {
    return new Stmt.Assign(target.applyAsInt(assign.slot()), expr.apply(assign.value()));
  }

  @Override
  public Stmt visitIf(Stmt.If branch) {
    return new Stmt.If(
        expr.apply(branch.condition()),
        block.apply(branch.then()),
        block.apply(branch.otherwise()));
  }

  @Override
  public Stmt visitLoop(Stmt.Loop loop) {
    return new Stmt.Loop(block.apply(loop.body()), loop.span());
  }

  @Override
  public Stmt visitBreak(Stmt.Break leave) {
    return leave;
  }

  @Override
  public Stmt visitStop(Stmt.Stop stop) {
    return stop;
  }

  @Override
  public Stmt visitDraw(Stmt.Draw draw) {
    return new Stmt.Draw(
        target.applyAsInt(draw.slot()), draw.deck(), expr.apply(draw.count()), draw.span());
  }

  @Override
  public Stmt visitShuffle(Stmt.Shuffle shuffle) {
    return shuffle;
  }

  @Override
  public Stmt visitChoice(Stmt.Choice choice) {
    return new Stmt.Choice(
        target.applyAsInt(choice.slot()),
        choice.options().accept(this),
        choice.opponent(),
        choice.span());
  }

  @Override
  public Stmt visitTell(Stmt.Tell tell) {
    return new Stmt.Tell(
        tell.span(),
        tell.format(),
        tell.values().stream()
            .map(shown -> new Shown(shown.label(), expr.apply(shown.value()), shown.style()))
            .toList());
  }

  @Override
  public Options visitBetween(Options.Between between) {
    return new Options.Between(expr.apply(between.low()), expr.apply(between.high()));
  }

  @Override
  public Options visitListed(Options.Listed listed) {
    return new Options.Listed(listed.values().stream().map(expr).toList());
  }

  @Override
  public Options visitSubsets(Options.Subsets subsets) {
    return new Options.Subsets(expr.apply(subsets.pool()));
  }
}
