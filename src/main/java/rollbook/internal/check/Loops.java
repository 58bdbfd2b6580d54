package rollbook.internal.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;

/** Lowers every form of loop to the core's one. */
final class Loops {
  private final Frame frame;
  private final Steps steps;

  /** For each loop that is open, the flow at its breaks. */
  private final Deque<Flow> breaks = new ArrayDeque<>();

  Loops(Frame frame, Steps steps) {
    this.frame = frame;
    this.steps = steps;
  }

  void leaveLoop(Span span, List<Stmt> out) {
    if (breaks.isEmpty()) {
      throw Refusal.at(
          "break",
          span,
          "`break` leaves a loop, and this is not inside one.",
          "To end the trial, write `stop`.");
    }
    leaveIf(Core.ONE, out);
    frame.flow.reachable = false;
  }

  private void leaveIf(Expr condition, List<Stmt> out) {
    breaks.push(breaks.pop().meeting(frame.flow.copy()));
    Core.branch(out, condition, List.of(new Stmt.Break()), List.of());
  }

  /** Lowers a loop, whose body the filler writes. */
  private Stmt looped(Statement loop, Consumer<List<Stmt>> filler) {
    List<Stmt> body = new ArrayList<>();
    frame.enterLoop(loop);
    breaks.push(Flow.unreachable());
    filler.accept(body);
    frame.closeLoop(loop);
    frame.flow.reachable = false;
    frame.flow = frame.flow.meeting(breaks.pop());
    Span span = loop.span();
    int firstLine = span.source().lineStart(span.line()) + span.source().line(span.line()).length();
    return new Stmt.Loop(
        body, new Span(span.source(), span.start(), Math.min(span.end(), firstLine)));
  }

  void loop(Statement.Loop loop, List<Stmt> out) {
    Expression test = loop.condition();
    boolean after = loop.test() == Statement.Loop.Test.UNTIL_AFTER;
    out.add(
        looped(
            loop,
            body -> {
              if (test != null && !after) {
                Expr holds = steps.condition(test, body);
                leaveIf(loop.test() == Statement.Loop.Test.WHILE ? Core.not(holds) : holds, body);
              }
              body.addAll(steps.block(loop.body()));
              if (test != null && after) {
                leaveIf(steps.condition(test, body), body);
              }
            }));
  }

  void repeat(Statement.Repeat loop, List<Stmt> out) {
    Limits limits = frame.lowering.limits;
    if (loop.count() instanceof Expression.Literal && Pools.most(loop.count()) > limits.passes()) {
      frame.report(
          Diagnostic.error(
              "limit",
              loop.count().span(),
              "This is more than the limit of "
                  + Limits.grouped(limits.passes())
                  + " passes in one trial.",
              "A file describes one trial. To play the game many times, write `trials "
                  + loop.count().span().text()
                  + "`."));
    }
    counted(loop, Core.ONE, bound(loop.count()), null, loop.body(), out);
  }

  void count(Statement.For loop, List<Stmt> out) {
    if (loop.from() instanceof Expression.Literal from
        && loop.to() instanceof Expression.Literal to
        && from.value().compareTo(to.value()) > 0) {
      frame.report(
          Diagnostic.error(
              "backward-range",
              from.span().to(to.span()),
              "A `for` counts upward, so this loop would never run.",
              "Write `from " + to.span().text() + " to " + from.span().text() + "`."));
    }
    counted(loop, bound(loop.from()), bound(loop.to()), loop.name(), loop.body(), out);
  }

  /** A loop's bound; a stand-in if it is faulty, so that the body is still checked. */
  private Expr bound(Expression bound) {
    try {
      return frame.values.whole(bound);
    } catch (Refusal refusal) {
      frame.report(refusal.diagnostics());
      return Core.ONE;
    }
  }

  private void counted(
      Statement loop,
      Expr from,
      Expr to,
      @Nullable Name name,
      List<Statement> statements,
      List<Stmt> out) {
    Span span = loop.span();
    Expr.Load counter = frame.stored(from, out);
    Expr last = to instanceof Expr.Const ? to : frame.stored(to, out);
    Expr runs =
        Core.binary(BinaryOp.AT_MOST, from instanceof Expr.Const ? from : counter, last, span);
    Flow skipped = frame.flow.copy();
    Stmt looped =
        looped(
            loop,
            body -> {
              if (name != null) {
                frame.attempt(
                    () ->
                        steps.set(
                            frame.values.names.target(name),
                            Value.number(counter),
                            null,
                            name.span(),
                            body));
              }
              body.addAll(steps.block(statements));
              leaveIf(Core.binary(BinaryOp.AT_LEAST, counter, last, span), body);
              body.add(new Stmt.Assign(counter.slot(), Core.plus(counter, Core.ONE, span)));
            });
    boolean surelyRuns =
        loop instanceof Statement.Repeat repeat
            && repeat.count() instanceof Expression.Literal
            && Core.is(runs, 1);
    frame.flow = surelyRuns ? frame.flow : frame.flow.meeting(skipped);
    Core.branch(out, runs, List.of(looped), List.of());
  }

  /** Checks the block of a line that could not be read, as if it might run any number of times. */
  void unread(Statement.Broken broken) {
    looped(
        broken,
        body -> {
          leaveIf(Core.ONE, body);
          steps.block(broken.body());
        });
  }
}
