package rollbook.internal.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;

/** Lowers the statements of a trial or of a definition, in one pass. */
final class Steps {
  static final String OUTCOME = "the outcome";

  private final Frame frame;
  private final Values values;

  /** The definition whose body this is, and its result; null in a trial. */
  private final @Nullable Name definition;

  private final @Nullable Variable result;

  private final Loops loops;

  private final Set<String> assigned = new HashSet<>();
  private Flow exits = Flow.unreachable();

  /** Whether there is a {@code stop}. */
  boolean stops;

  /**
   * Each {@code win}, {@code lose}, {@code tie} and {@code outcome}, with what may be set by then.
   */
  final Map<Statement.Finish, Flow> finishes = new LinkedHashMap<>();

  Steps(Frame frame, @Nullable Name definition, @Nullable Variable result) {
    this.frame = frame;
    this.values = frame.values;
    this.definition = definition;
    this.result = result;
    this.loops = new Loops(frame, this);
  }

  /** The flow wherever the trial may have ended. */
  Flow ended() {
    return frame.flow.meeting(exits);
  }

  List<Stmt> block(List<Statement> statements) {
    List<Stmt> out = new ArrayList<>();
    int at = 0;
    while (at < statements.size()) {
      int end = at;
      while (end < statements.size() && Scoring.ruleOf(statements.get(end)) != null) {
        end++;
      }
      List<Statement> next = statements.subList(at, Math.max(end, at + 1));
      frame.attempt(
          end > at ? () -> new Scoring(frame, out).apply(next) : () -> statement(next.get(0), out));
      at += next.size();
    }
    return out;
  }

  private void statement(Statement s, List<Stmt> out) {
    if (s instanceof Statement.Assign assign) {
      assigned.add(assign.name().key());
      set(
          values.names.target(assign.name()),
          values.of(assign.value()),
          assign.value(),
          s.span(),
          out);
    } else if (s instanceof Statement.Add add) {
      add(add, out);
    } else if (s instanceof Statement.Roll roll) {
      new Rolls(frame, out).roll(roll);
    } else if (s instanceof Statement.Change change) {
      new Rolls(frame, out).change(change);
    } else if (s instanceof Statement.Explode explode) {
      new Rolls(frame, out).explode(explode);
    } else if (s instanceof Statement.If branch) {
      branch(branch, out);
    } else if (s instanceof Statement.Repeat loop) {
      loops.repeat(loop, out);
    } else if (s instanceof Statement.For loop) {
      assigned.add(loop.name().key());
      loops.count(loop, out);
    } else if (s instanceof Statement.Loop loop) {
      loops.loop(loop, out);
    } else if (s instanceof Statement.Break) {
      loops.leaveLoop(s.span(), out);
    } else if (s instanceof Statement.Give give) {
      give(give, out);
    } else if (s instanceof Statement.Broken broken) {
      broken(broken);
    } else if (s instanceof Declaration) {
      throw Refusal.at(
          "inside-block",
          s.span(),
          "This line cannot stand inside a block: it is about the whole game, not a step of one"
              + " trial.",
          "Move it below the block's `end`. To ask only about some trials, use `given`.");
    } else {
      trialOnly(s, out);
    }
  }

  private void trialOnly(Statement s, List<Stmt> out) {
    boolean cards = s instanceof Statement.Draw || s instanceof Statement.Shuffle;
    if (definition != null) {
      throw Refusal.at(
          "in-definition",
          s.span(),
          cards
              ? "A definition cannot use a deck, which belongs to the trial."
              : "A definition cannot end the trial.",
          cards
              ? "Draw in the trial, and pass the cards to the definition in its brackets."
              : "End it with `give` and a value, and let the trial decide.");
    } else if (s instanceof Statement.Draw draw) {
      new Rolls(frame, out).draw(draw);
    } else if (s instanceof Statement.Shuffle shuffle) {
      new Rolls(frame, out).shuffle(shuffle);
    } else {
      if (s instanceof Statement.Finish finish) {
        finishes.put(finish, frame.flow.copy());
        out.add(
            new Stmt.Assign(
                frame.variable(OUTCOME).slot,
                new Expr.Const(frame.lowering.words.code(finish.outcome()))));
      }
      frame.tell(
          out,
          s.span(),
          "the trial ends"
              + (s instanceof Statement.Finish finish ? ": " + Frame.told(finish.outcome()) : ""));
      out.add(new Stmt.Stop());
      stops |= s instanceof Statement.Stop;
      exits = exits.meeting(frame.flow.copy());
      frame.flow.reachable = false;
    }
  }

  void set(
      Variable variable, Value value, @Nullable Expression written, Span span, List<Stmt> out) {
    Value kept = written instanceof Expression.Dice ? value : value.passedOn();
    frame.store(variable, kept, span, out);
    tellValue(frame, variable, variable.name + " is", span, out);
  }

  /** Tells what a variable now holds, after the given words. */
  static void tellValue(Frame frame, Variable variable, String words, Span span, List<Stmt> out) {
    if (frame.narrating) {
      frame.tell(
          out,
          span,
          Frame.told(words) + " %s",
          new Shown(variable.name, variable.load(), variable.kind.style()));
    }
  }

  private void add(Statement.Add add, List<Stmt> out) {
    Name name = add.name();
    if (Names.ROLL_NUMBERS.contains(name.key())
        && !assigned.contains(name.key())
        && rolledAbove(add)
        && (definition == null || frame.flow.get(values.names.target(name)) == null)) {
      String text = name.text();
      frame.report(
          Diagnostic.error(
              "whose-total",
              name.span(),
              "`" + text + "` could be that of the roll above, or a new name that starts at 0.",
              "For the roll's, first write `" + text + " = " + text + " of the roll`.",
              "For a new name, write `" + text + " = 0` at the top, or choose another name."));
    }
    Variable variable = values.names.target(name);
    Expr amount = values.number(add.amount());
    Expr before = frame.read(variable, variable.kind, name.span()).number(name.span());
    Expr sum =
        Core.binary(add.subtract() ? BinaryOp.SUBTRACT : BinaryOp.ADD, before, amount, add.span());
    set(variable, Value.number(sum), null, add.span(), out);
  }

  private boolean rolledAbove(Statement statement) {
    return frame.firstRoll != null && frame.firstRoll.start() < statement.span().start();
  }

  private void give(Statement.Give give, List<Stmt> out) {
    if (result == null || definition == null) {
      throw Refusal.at(
          "give",
          give.span(),
          "`give` ends a definition, and this is not inside one.",
          "To keep a value, give it a name: `result = ...`.");
    }
    frame.attempt(() -> frame.store(result, values.of(give.value()), give.span(), out));
    tellValue(frame, result, definition.text() + " gives", give.span(), out);
    out.add(new Stmt.Stop());
    frame.flow.reachable = false;
  }

  Expr condition(Expression condition, List<Stmt> out) {
    Expr truth = values.truth(condition);
    if (!frame.narrating) {
      return truth;
    }
    Expr known = frame.stored(truth, out);
    frame.tell(
        out,
        condition.span(),
        Frame.told("`" + condition.span().text() + "` is") + " %s",
        new Shown("", known, Shown.Style.TRUTH));
    return known;
  }

  private void branch(Statement.If branch, List<Stmt> out) {
    Expr condition = condition(branch.condition(), out);
    Flow before = frame.flow.copy();
    List<Stmt> then = block(branch.then());
    Flow afterThen = frame.flow;
    frame.flow = before;
    List<Stmt> otherwise = block(branch.otherwise());
    frame.flow = afterThen.meeting(frame.flow);
    Core.branch(out, condition, then, otherwise);
  }

  /**
   * Checks what can be read of a faulty statement's block, taking the statement to have done
   * anything.
   */
  private void broken(Statement.Broken broken) {
    if (Outline.mayRoll(broken)) {
      Variable roll = frame.variable(Frame.THE_ROLL);
      frame.flow.set(roll, Kind.UNKNOWN);
      frame.flow.rolls = List.of(roll);
    }
    if (!List.of("define", "def", "function").contains(broken.words().get(0))) {
      loops.unread(broken);
    }
  }
}
