package rollbook.internal.exact.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;

/**
 * Spells out pieces of a program, so that equal pieces have equal text, and collects the variables
 * that they read. Text serves as a key because the equality of records is slow to start.
 */
public final class Signature {
  private final StringBuilder text = new StringBuilder();
  private final List<Expr.Atom> variables;

  public Signature(List<Expr.Atom> variables) {
    this.variables = variables;
  }

  public Signature() {
    this(new ArrayList<>());
  }

  public Signature add(String word) {
    text.append(word).append(' ');
    return this;
  }

  public Signature add(long number) {
    text.append(number).append(' ');
    return this;
  }

  public Signature add(Expr.Atom atom) {
    if (atom instanceof Expr.Load load) {
      variables.add(load);
      text.append(load.type().name().charAt(0));
      return add(load.slot());
    }
    return add(((Expr.Const) atom).value());
  }

  public Signature add(Faces faces) {
    add(faces.negated() ? "not(" : "(");
    for (Faces.Range range : faces.ranges()) {
      add(range.low()).add(range.high());
    }
    add(faces.evens() ? "even" : "").add(faces.odds() ? "odd" : "");
    return add(faces.words().isEmpty() ? ")" : new TreeMap<>(faces.words()) + ")");
  }

  Signature add(Sieve sieve) {
    if (sieve instanceof Sieve.Only only) {
      return add("only").add(only.faces());
    }
    if (sieve instanceof Sieve.Keep keep) {
      return add(keep.drop() ? "drop" : "keep").add(keep.end().name()).add(keep.count());
    }
    return sieve instanceof Sieve.Without without
        ? add("without").add(without.other())
        : add("distinct");
  }

  /** A computed face must be a call, of a routine whose name no other has, on atoms. */
  public Signature add(Die die) {
    if (die instanceof Die.Numbered numbered) {
      return add("d").add(numbered.lowest()).add(numbered.sides());
    }
    if (die instanceof Die.Computed computed) {
      Expr.Call call = (Expr.Call) computed.face();
      add(call.routine().name()).add("(");
      for (Expr argument : call.arguments()) {
        add((Expr.Atom) argument);
      }
      return add(")");
    }
    if (die instanceof Die.Custom custom) {
      add("[");
      for (Die.Side side : custom.sides()) {
        add(side.die()).add(side.weight().toString());
      }
      return add("]");
    }
    if (die instanceof Die.Clamped clamped) {
      return add("clamp").add(clamped.least()).add(clamped.most()).add(clamped.die());
    }
    if (die instanceof Die.Rerolled rerolled) {
      return add(rerolled.once() ? "ro" : "rr").add(rerolled.faces()).add(rerolled.die());
    }
    Die.Exploding exploding = (Die.Exploding) die;
    Expr.Atom limit = exploding.limit();
    if (limit != null) {
      add("limit").add(limit);
    }
    return add(exploding.compound() ? "!!" : "!").add(exploding.faces()).add(exploding.die());
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
