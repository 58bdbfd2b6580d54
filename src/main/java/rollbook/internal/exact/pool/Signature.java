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
public final class Signature implements Die.Visitor<Signature> {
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

  Signature add(List<Sieve> sieves) {
    for (Sieve sieve : sieves) {
      add(sieve.op().name()).add(sieve.faces()).add(sieve.end().name()).add(sieve.count());
      add(sieve.from()).add(sieve.to()).add(sieve.other());
    }
    return add(";");
  }

  public Signature add(Origin origin) {
    add(origin.form().name()).add(origin.value()).add(origin.count()).add(origin.die());
    return add(origin.excluded()).add(origin.listed().toString()).add(origin.firstHand());
  }

  /** A computed face must be an atom, or a call on atoms of a routine whose name no other has. */
  public Signature add(Die die) {
    return die.accept(this);
  }

  @Override
  public Signature visitNumbered(Die.Numbered die) {
    return add("d").add(die.lowest()).add(die.sides());
  }

  @Override
  public Signature visitComputed(Die.Computed die) {
    if (!(die.face() instanceof Expr.Call call)) {
      return add("face").add((Expr.Atom) die.face());
    }
    add(call.routine().name());
    for (Expr argument : call.arguments()) {
      add((Expr.Atom) argument);
    }
    return add(")");
  }

  @Override
  public Signature visitCustom(Die.Custom die) {
    add("[");
    for (Die.Side side : die.sides()) {
      add(side.die()).add(side.weight().toString());
    }
    return add("]");
  }

  @Override
  public Signature visitClamped(Die.Clamped die) {
    return add("clamp").add(die.least()).add(die.most()).add(die.die());
  }

  @Override
  public Signature visitRerolled(Die.Rerolled die) {
    return add(die.once() ? "ro" : "rr").add(die.faces()).add(die.die());
  }

  @Override
  public Signature visitExploding(Die.Exploding die) {
    add(die.compound() ? "!!" : "!")
        .add(die.penetrating() ? "p" : "")
        .add(die.faces())
        .add(die.die());
    return die.limit() == null ? add("endless") : add(die.limit());
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
