package rollbook.internal.strategy.graph;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Type;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Compiles an expression that rolls and calls nothing to a function from a frame to a code. */
final class PureCode implements Expr.Visitor<ToLongFunction<long[]>> {
  private final ValueCodes codes;
  private final Limits limits;

  PureCode(ValueCodes codes, Limits limits) {
    this.codes = codes;
    this.limits = limits;
  }

  /** Gives the code that a slot of the type would hold. */
  ToLongFunction<long[]> compile(Expr expr, Type type) {
    ToLongFunction<long[]> code = expr.accept(this);
    return type == expr.type() ? code : frame -> codes.of(Ratio.of(code.applyAsLong(frame)));
  }

  Function<long[], Ratio> number(Expr expr) {
    ToLongFunction<long[]> code = expr.accept(this);
    Type type = expr.type();
    return frame -> codes.number(code.applyAsLong(frame), type);
  }

  Function<long[], SortedPool> pool(Expr expr) {
    ToLongFunction<long[]> code = expr.accept(this);
    return expr.type() == Type.POOL
        ? frame -> codes.pool(code.applyAsLong(frame))
        : frame -> SortedPool.of(code.applyAsLong(frame));
  }

  private long code(Ratio value, Type type) {
    return type == Type.WHOLE ? value.numerator() : codes.of(value);
  }

  private ToLongFunction<long[]> changing(
      Expr pool, BiFunction<SortedPool, long[], SortedPool> change) {
    Function<long[], SortedPool> dice = pool(pool);
    return frame -> codes.of(change.apply(dice.apply(frame), frame));
  }

  private static IllegalStateException impure(Span span) {
    return new IllegalStateException("not a step of its own: " + span.text());
  }

  @Override
  public ToLongFunction<long[]> visitConst(Expr.Const constant) {
    long value = constant.value();
    return frame -> value;
  }

  @Override
  public ToLongFunction<long[]> visitLoad(Expr.Load load) {
    int slot = load.slot();
    return frame -> frame[slot];
  }

  @Override
  public ToLongFunction<long[]> visitLet(Expr.Let let) {
    ToLongFunction<long[]> value = let.value().accept(this);
    ToLongFunction<long[]> body = let.body().accept(this);
    return frame -> {
      frame[let.slot()] = value.applyAsLong(frame);
      return body.applyAsLong(frame);
    };
  }

  @Override
  public ToLongFunction<long[]> visitUnary(Expr.Unary unary) {
    Function<long[], Ratio> operand = number(unary.operand());
    return frame -> code(unary.op().apply(operand.apply(frame), unary.span()), unary.type());
  }

  @Override
  public ToLongFunction<long[]> visitBinary(Expr.Binary binary) {
    BinaryOp op = binary.op();
    Span span = binary.span();
    if (binary.type() == Type.WHOLE
        && binary.left().type() == Type.WHOLE
        && binary.right().type() == Type.WHOLE) {
      ToLongFunction<long[]> left = binary.left().accept(this);
      ToLongFunction<long[]> right = binary.right().accept(this);
      return frame -> op.apply(left.applyAsLong(frame), right.applyAsLong(frame), span);
    }
    Function<long[], Ratio> left = number(binary.left());
    Function<long[], Ratio> right = number(binary.right());
    return frame -> code(op.apply(left.apply(frame), right.apply(frame), span), binary.type());
  }

  @Override
  public ToLongFunction<long[]> visitChoose(Expr.Choose choose) {
    ToLongFunction<long[]> condition = choose.condition().accept(this);
    ToLongFunction<long[]> then = compile(choose.then(), choose.type());
    ToLongFunction<long[]> otherwise = compile(choose.otherwise(), choose.type());
    return frame -> (condition.applyAsLong(frame) != 0 ? then : otherwise).applyAsLong(frame);
  }

  @Override
  public ToLongFunction<long[]> visitMeasure(Expr.Measure measure) {
    Function<long[], SortedPool> pool = pool(measure.pool());
    return frame ->
        measure.reading().accept(new SortedPoolReader(pool.apply(frame), frame, measure.span()));
  }

  @Override
  public ToLongFunction<long[]> visitJoin(Expr.Join join) {
    List<Function<long[], SortedPool>> parts = join.parts().stream().map(this::pool).toList();
    return frame -> {
      SortedPool joined = SortedPool.EMPTY;
      for (Function<long[], SortedPool> part : parts) {
        joined = joined.plus(part.apply(frame));
        Fault.checkCount(joined.size(), join.span(), limits);
      }
      return codes.of(joined);
    };
  }

  @Override
  public ToLongFunction<long[]> visitFilter(Expr.Filter filter) {
    return changing(
        filter.pool(),
        (pool, frame) -> pool.where(at -> filter.faces().copies(pool.face(at), frame) > 0));
  }

  @Override
  public ToLongFunction<long[]> visitKeep(Expr.Keep keep) {
    return changing(
        keep.pool(),
        (pool, frame) -> {
          long count = keep.count().valueIn(frame);
          if (count < 0) {
            throw Fault.negativeCount(keep.span(), count);
          }
          return pool.where(
              at ->
                  ((keep.end() == End.LOWEST ? at : pool.size() - 1 - at) < count) != keep.drop());
        });
  }

  @Override
  public ToLongFunction<long[]> visitDistinct(Expr.Distinct distinct) {
    return changing(distinct.pool(), (pool, frame) -> pool.distinct());
  }

  @Override
  public ToLongFunction<long[]> visitWithout(Expr.Without without) {
    Function<long[], SortedPool> other = pool(without.other());
    return changing(without.pool(), (pool, frame) -> pool.without(other.apply(frame)));
  }

  @Override
  public ToLongFunction<long[]> visitSingles(Expr.Singles singles) {
    return changing(
        singles.pool(),
        (pool, frame) -> pool.where(at -> (pool.count(pool.face(at)) == 1) != singles.drop()));
  }

  @Override
  public ToLongFunction<long[]> visitSetSizes(Expr.SetSizes sizes) {
    return changing(sizes.pool(), (pool, frame) -> pool.setSizes());
  }

  @Override
  public ToLongFunction<long[]> visitPairOff(Expr.PairOff pairing) {
    Function<long[], SortedPool> first = pool(pairing.pool());
    Function<long[], SortedPool> second = pool(pairing.other());
    return frame -> {
      SortedPool one = first.apply(frame);
      SortedPool other = second.apply(frame);
      return IntStream.rangeClosed(1, Math.min(one.size(), other.size()))
          .filter(
              place ->
                  pairing
                      .test()
                      .holds(
                          Long.compare(
                              one.face(one.size() - place), other.face(other.size() - place))))
          .count();
    };
  }

  @Override
  public ToLongFunction<long[]> visitCall(Expr.Call call) {
    throw impure(call.span());
  }

  @Override
  public ToLongFunction<long[]> visitDice(Expr.Dice dice) {
    throw impure(dice.span());
  }

  @Override
  public ToLongFunction<long[]> visitReroll(Expr.Reroll reroll) {
    throw impure(reroll.span());
  }

  @Override
  public ToLongFunction<long[]> visitExplode(Expr.Explode explode) {
    throw impure(explode.span());
  }
}
