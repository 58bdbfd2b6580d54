package rollbook.internal.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds an expression from its operands, for passes that treat most kinds alike. The operands
 * include what stands in its dice and faces, but not the body of a routine that it calls.
 */
public final class ExprRewriter
    implements Expr.Visitor<Expr>,
        Die.Visitor<Die>,
        Reading.Visitor<Reading>,
        Selection.Visitor<Selection> {
  private final UnaryOperator<Expr> change;

  private ExprRewriter(UnaryOperator<Expr> change) {
    this.change = change;
  }

  /**
   * The expression with each direct operand changed, in the order of evaluation. Where an atom is
   * needed, the change must give one.
   */
  public static Expr map(Expr expr, UnaryOperator<Expr> change) {
    return expr.accept(new ExprRewriter(change));
  }

  /** The direct operands, in the order of evaluation. */
  public static List<Expr> operands(Expr expr) {
    List<Expr> operands = new ArrayList<>();
    map(
        expr,
        operand -> {
          operands.add(operand);
          return operand;
        });
    return operands;
  }

  private Expr expr(Expr expr) {
    return change.apply(expr);
  }

  private List<Expr> all(List<Expr> exprs) {
    List<Expr> changed = new ArrayList<>();
    for (Expr expr : exprs) {
      changed.add(expr(expr));
    }
    return changed;
  }

  private Expr.Atom atom(Expr.Atom atom) {
    return (Expr.Atom) change.apply(atom);
  }

  private Expr.@Nullable Atom optional(Expr.@Nullable Atom atom) {
    return atom == null ? null : atom(atom);
  }

  private Faces faces(Faces faces) {
    List<Faces.Range> ranges = new ArrayList<>();
    for (Faces.Range range : faces.ranges()) {
      ranges.add(new Faces.Range(atom(range.low()), atom(range.high())));
    }
    return new Faces(ranges, faces.evens(), faces.odds(), faces.words(), faces.negated());
  }

  @Override
  public Expr visitConst(Expr.Const constant) {
    return constant;
  }

  @Override
  public Expr visitLoad(Expr.Load load) {
    return load;
  }

  @Override
  public Expr visitLet(Expr.Let let) {
    return new Expr.Let(let.slot(), expr(let.value()), expr(let.body()));
  }

  @Override
  public Expr visitUnary(Expr.Unary unary) {
    return new Expr.Unary(unary.op(), expr(unary.operand()), unary.type(), unary.span());
  }

  @Override
  public Expr visitBinary(Expr.Binary binary) {
    return new Expr.Binary(
        binary.op(), expr(binary.left()), expr(binary.right()), binary.type(), binary.span());
  }

  @Override
  public Expr visitChoose(Expr.Choose choose) {
    return new Expr.Choose(
        expr(choose.condition()), expr(choose.then()), expr(choose.otherwise()), choose.type());
  }

  @Override
  public Expr visitCall(Expr.Call call) {
    return new Expr.Call(call.routine(), all(call.arguments()), call.span());
  }

  @Override
  public Expr visitMeasure(Expr.Measure measure) {
    return new Expr.Measure(expr(measure.pool()), measure.reading().accept(this), measure.span());
  }

  @Override
  public Expr visitDice(Expr.Dice dice) {
    return new Expr.Dice(expr(dice.count()), dice.die().accept(this), dice.span());
  }

  @Override
  public Expr visitJoin(Expr.Join join) {
    return new Expr.Join(all(join.parts()), join.span());
  }

  @Override
  public Expr visitFilter(Expr.Filter filter) {
    return new Expr.Filter(expr(filter.pool()), faces(filter.faces()));
  }

  @Override
  public Expr visitKeep(Expr.Keep keep) {
    return new Expr.Keep(
        expr(keep.pool()), keep.end(), atom(keep.count()), keep.drop(), keep.span());
  }

  @Override
  public Expr visitDistinct(Expr.Distinct distinct) {
    return new Expr.Distinct(expr(distinct.pool()));
  }

  @Override
  public Expr visitWithout(Expr.Without without) {
    return new Expr.Without(expr(without.pool()), expr(without.other()));
  }

  @Override
  public Expr visitSingles(Expr.Singles singles) {
    return new Expr.Singles(expr(singles.pool()), singles.drop());
  }

  @Override
  public Expr visitSetSizes(Expr.SetSizes sizes) {
    return new Expr.SetSizes(expr(sizes.pool()));
  }

  @Override
  public Expr visitPairOff(Expr.PairOff pairing) {
    return new Expr.PairOff(expr(pairing.pool()), expr(pairing.other()), pairing.test());
  }

  @Override
  public Expr visitReroll(Expr.Reroll reroll) {
    return new Expr.Reroll(
        expr(reroll.pool()),
        reroll.selection().accept(this),
        reroll.die().accept(this),
        reroll.span());
  }

  @Override
  public Expr visitExplode(Expr.Explode explode) {
    return new Expr.Explode(expr(explode.pool()), visitExploding(explode.die()), explode.span());
  }

  @Override
  public Die visitNumbered(Die.Numbered die) {
    return new Die.Numbered(die.lowest(), atom(die.sides()));
  }

  @Override
  public Die visitComputed(Die.Computed die) {
    return new Die.Computed(expr(die.face()));
  }

  @Override
  public Die visitCustom(Die.Custom die) {
    return new Die.Custom(
        die.name(),
        die.sides().stream()
            .map(side -> new Die.Side(side.die().accept(this), side.weight()))
            .toList());
  }

  @Override
  public Die visitClamped(Die.Clamped die) {
    return new Die.Clamped(die.die().accept(this), die.least(), die.most());
  }

  @Override
  public Die visitRerolled(Die.Rerolled die) {
    return new Die.Rerolled(die.die().accept(this), faces(die.faces()), die.once());
  }

  @Override
  public Die.Exploding visitExploding(Die.Exploding die) {
    return new Die.Exploding(
        die.die().accept(this),
        faces(die.faces()),
        die.compound(),
        optional(die.limit()),
        die.penetrating());
  }

  @Override
  public Reading visitCount(Reading.Count count) {
    return new Reading.Count(faces(count.faces()));
  }

  @Override
  public Reading visitSum(Reading.Sum sum) {
    return new Reading.Sum(faces(sum.faces()));
  }

  @Override
  public Reading visitRank(Reading.Rank rank) {
    return rank;
  }

  @Override
  public Reading visitGroups(Reading.Groups groups) {
    return new Reading.Groups(faces(groups.faces()), atom(groups.size()));
  }

  @Override
  public Reading visitShape(Reading.Shape shape) {
    return shape;
  }

  @Override
  public Selection visitShowing(Selection.Showing showing) {
    return new Selection.Showing(faces(showing.faces()));
  }

  @Override
  public Selection visitRanked(Selection.Ranked ranked) {
    return new Selection.Ranked(ranked.end(), atom(ranked.count()), ranked.drop());
  }

  @Override
  public Selection visitSingles(Selection.Singles singles) {
    return singles;
  }
}
