package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.source.Span;

/**
 * Lowers the tests of whether a number is prime, a square or a cube, as routines that try each
 * candidate.
 */
final class NumberTests {
  private static final Expr.Load NUMBER = new Expr.Load(0, Type.FRACTION);
  private static final Expr.Load TRIED = new Expr.Load(1, Type.WHOLE);
  private static final int RESULT = 2;

  private NumberTests() {}

  static Expr isPrime(Expr number, Span span) {
    Expr whole =
        ExprBuilder.binary(
            BinaryOp.EQUAL, NUMBER, ExprBuilder.unary(UnaryOp.FLOOR, NUMBER, span), span);
    Expr divides =
        ExprBuilder.binary(
            BinaryOp.EQUAL,
            ExprBuilder.binary(BinaryOp.MOD, NUMBER, TRIED, span),
            ExprBuilder.ZERO,
            span);
    Expr otherwise =
        ExprBuilder.and(whole, ExprBuilder.binary(BinaryOp.MORE, NUMBER, ExprBuilder.ONE, span));
    return search("prime", number, 2, 2, divides, ExprBuilder.ZERO, otherwise, span);
  }

  static Expr isPower(Expr number, int exponent, Span span) {
    Expr root = ExprBuilder.binary(BinaryOp.EQUAL, power(exponent, span), NUMBER, span);
    return search(
        "power",
        exponent % 2 == 0 ? number : ExprBuilder.unary(UnaryOp.ABS, number, span),
        0,
        exponent,
        root,
        ExprBuilder.ONE,
        ExprBuilder.ZERO,
        span);
  }

  private static Expr power(int exponent, Span span) {
    return ExprBuilder.binary(BinaryOp.POWER, TRIED, new Expr.Const(exponent), span);
  }

  /** Tries each whole number from the first until its power passes the number. */
  private static Expr search(
      String name,
      Expr number,
      long first,
      int exponent,
      Expr found,
      Expr then,
      Expr otherwise,
      Span span) {
    List<Stmt> pass = new ArrayList<>();
    StatementLowerer.leaveIf(
        ExprBuilder.binary(BinaryOp.MORE, power(exponent, span), NUMBER, span), pass);
    ExprBuilder.branch(
        pass, found, List.of(new Stmt.Assign(RESULT, then), new Stmt.Stop()), List.of());
    pass.add(new Stmt.Assign(TRIED.slot(), ExprBuilder.plus(TRIED, ExprBuilder.ONE, span)));
    List<Stmt> body =
        List.of(
            new Stmt.Assign(TRIED.slot(), new Expr.Const(first)),
            new Stmt.Loop(pass, span),
            new Stmt.Assign(RESULT, otherwise));
    return new Expr.Call(
        new Routine(name, List.of(Type.FRACTION, Type.WHOLE, Type.WHOLE), body, RESULT),
        List.of(number),
        span);
  }
}
