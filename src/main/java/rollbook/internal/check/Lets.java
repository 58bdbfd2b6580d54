package rollbook.internal.check;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Stmt;

/** Numbers that must be worked out once, in order, before something that uses them. */
final class Lets {
  private final Frame frame;
  private final List<Stmt.Assign> bindings = new ArrayList<>();

  Lets(Frame frame) {
    this.frame = frame;
  }

  /** An expression for the same number that costs nothing to repeat. */
  Expr shared(Expr number) {
    return number instanceof Expr.Atom ? number : in(frame.temporary(number.type()), number);
  }

  Expr.Atom atom(Expr whole) {
    return (Expr.Atom) shared(whole);
  }

  Expr.Atom in(int slot, Expr number) {
    bindings.add(new Stmt.Assign(slot, number));
    return new Expr.Load(slot, number.type());
  }

  Expr around(Expr body) {
    Expr all = body;
    for (int at = bindings.size() - 1; at >= 0; at--) {
      all = new Expr.Let(bindings.get(at).slot(), bindings.get(at).value(), all);
    }
    return all;
  }

  List<Stmt.Assign> statements() {
    return bindings;
  }
}
