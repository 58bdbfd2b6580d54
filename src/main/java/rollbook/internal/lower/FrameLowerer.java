package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;

/** The slots of a trial or of one routine, with what each topic's lowerer needs there. */
final class FrameLowerer {
  final ProgramLowerer program;
  final TypedBody body;
  final FaceDemand demand;

  /** Whether the code tells what it does. */
  final boolean narrating;

  private final ExpressionLowerer expressions = new ExpressionLowerer(this);
  private @Nullable Map<Variable, OrderLowerer> orders;
  private final List<Type> slots = new ArrayList<>();
  private final Map<Variable, Expr.Load> values = new HashMap<>();

  /** For a variable that is otherwise a number: its dice, while it is the roll. */
  private final Map<Variable, Expr.Load> dice = new HashMap<>();

  private final List<Shown> standIns = new ArrayList<>();
  private final Map<Span, Integer> sides = new HashMap<>();

  FrameLowerer(ProgramLowerer program, TypedBody body, FaceDemand demand, boolean narrating) {
    this.program = program;
    this.body = body;
    this.demand = demand;
    this.narrating = narrating;
  }

  /** What keeps the order of a variable's dice; null if nothing reads that. */
  @Nullable OrderLowerer order(Variable variable) {
    orders = orders == null ? OrderLowerer.of(this) : orders;
    return orders.get(variable);
  }

  List<Type> slots() {
    return List.copyOf(slots);
  }

  int temporary(Type type) {
    slots.add(type);
    return slots.size() - 1;
  }

  /** Stores a number in a new slot, and gives the expression that reads it. */
  Expr.Load stored(Expr number, List<Stmt> out) {
    int slot = temporary(number.type());
    out.add(new Stmt.Assign(slot, number));
    return new Expr.Load(slot, number.type());
  }

  /** The slot that keeps the number of sides of the dice written there, for a later reroll. */
  int sidesOf(Expression.Dice written) {
    return sides.computeIfAbsent(written.span(), key -> temporary(Type.WHOLE));
  }

  /** A variable's own slot; slots are given out in the order in which they are first asked for. */
  Expr.Load load(Variable variable) {
    Type type =
        demand.holdsDice(variable)
            ? Type.POOL
            : body.type(variable).sort() == ValueType.Sort.FRACTION ? Type.FRACTION : Type.WHOLE;
    return values.computeIfAbsent(variable, key -> new Expr.Load(temporary(type), type));
  }

  Expr.Load loadDice(Variable variable) {
    return demand.holdsDice(variable)
        ? load(variable)
        : dice.computeIfAbsent(variable, key -> new Expr.Load(temporary(Type.POOL), Type.POOL));
  }

  /** Each variable that has a name, with the slot that holds it. */
  List<Shown> names() {
    return body.scope().variables().stream().map(this::shown).toList();
  }

  /** A new slot that holds a value on its way to a variable, and goes by its name. */
  Expr.Load standIn(Variable variable, Type type) {
    Expr.Load slot = new Expr.Load(temporary(type), type);
    standIns.add(new Shown(variable.name(), slot, style(body.type(variable))));
    return slot;
  }

  /** Says what a slot with no name holds, for a strategy that depends on it. */
  void describe(Expr.Load slot, String label) {
    standIns.add(new Shown(label, slot, Shown.Style.NUMBER));
  }

  /** Every slot that has been given out for a variable, the roll included, under its name. */
  List<Shown> labels() {
    List<Shown> labels = new ArrayList<>(standIns);
    for (Map<Variable, Expr.Load> held : List.of(values, dice)) {
      held.forEach(
          (variable, slot) ->
              labels.add(new Shown(variable.name(), slot, style(body.type(variable)))));
    }
    return labels;
  }

  private Shown shown(Variable variable) {
    return new Shown(variable.name(), load(variable), style(body.type(variable)));
  }

  void store(Variable variable, Expression value, Span span, List<Stmt> out) {
    store(variable, value(value), body.type(value), span, out);
  }

  /** Gives a variable a value, in whichever forms are read from it. */
  void store(Variable variable, Expr value, ValueType type, Span span, List<Stmt> out) {
    Expr stored = value;
    if (demand.holdsDice(variable) || (demand.reads(variable) && type.isPool())) {
      // A die's sides may be needed again by a reroll, so their slot must outlive the expression.
      for (stored = asDice(value, type, span);
          stored instanceof Expr.Let let;
          stored = let.body()) {
        out.add(new Stmt.Assign(let.slot(), let.value()));
      }
      out.add(new Stmt.Assign(loadDice(variable).slot(), stored));
      stored = loadDice(variable);
      if (demand.holdsDice(variable) || type.hasWords() != body.type(variable).hasWords()) {
        return;
      }
    }
    storeNumber(variable, asPlain(stored, type, span), span, out);
  }

  void storeNumber(Variable variable, Expr number, Span span, List<Stmt> out) {
    Expr.Load slot = load(variable);
    out.add(
        new Stmt.Assign(
            slot.slot(), slot.type() == Type.WHOLE ? ExprBuilder.whole(number, span) : number));
  }

  /**
   * A number, a word or a truth; for a pool, its dice or, if its faces are not read, perhaps their
   * sum.
   */
  Expr value(Expression written) {
    return body.type(written).isUnknown()
        ? ExprBuilder.ZERO
        : body.meaning(written).accept(expressions);
  }

  Expr number(Expression written) {
    return summed(value(written), body.type(written), written.span());
  }

  /** As a number: a pool gives its sum. */
  Expr summed(Expr value, ValueType type, Span span) {
    return new FaceNumbers(this, type.contents()).summed(value, span);
  }

  /** The dice, with no words beside their numbers. */
  Expr numbers(Expression written) {
    return new FaceNumbers(this, body.type(written).contents())
        .numbers(dice(written), written.span());
  }

  Expr whole(Expression written) {
    return ExprBuilder.whole(number(written), written.span());
  }

  Expr dice(Expression written) {
    return asDice(value(written), body.type(written), written.span());
  }

  /** As one word or one number. */
  Expr plain(Expression written) {
    return asPlain(value(written), body.type(written), written.span());
  }

  private static Expr asDice(Expr value, ValueType type, Span span) {
    if (type.isPool() && value.type() != Type.POOL) {
      throw new IllegalStateException(
          "the checker did not note that these faces are read: " + span.text());
    }
    return type.isPool() ? value : new Expr.Join(List.of(), span);
  }

  private Expr asPlain(Expr value, ValueType type, Span span) {
    return type.isPool() && type.hasWords()
        ? new Expr.Measure(value, new Reading.Rank(End.HIGHEST, 1), span)
        : summed(value, type, span);
  }

  Shown shown(String label, Expression written) {
    return new Shown(label, plain(written), style(body.type(written)));
  }

  static Shown.Style style(ValueType type) {
    return type.hasWords()
        ? Shown.Style.WORD
        : type.isTruth() ? Shown.Style.TRUTH : Shown.Style.NUMBER;
  }

  /** Adds a line of narration, in which each {@code %s} stands for one of the values. */
  void tell(List<Stmt> out, Span span, String format, Shown... shown) {
    if (narrating) {
      out.add(new Stmt.Tell(span, format, List.of(shown)));
    }
  }

  /** Tells what a variable now holds, after the given words. */
  void tellValue(List<Stmt> out, Span span, String words, Variable variable) {
    if (narrating) {
      tell(out, span, told(words) + " %s", shown(variable));
    }
  }

  /** Text as it must stand in a line of narration. */
  static String told(String text) {
    return text.replaceAll("\\s+", " ").replace("%", "%%");
  }
}
