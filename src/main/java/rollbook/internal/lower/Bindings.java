package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Stmt;
import rollbook.internal.syntax.Expression;

/** Values that must be worked out once, in order, before something that uses them. */
final class Bindings {
  private final FrameLowerer frame;
  private final List<Stmt.Assign> bindings = new ArrayList<>();

  Bindings(FrameLowerer frame) {
    this.frame = frame;
  }

  /** An expression for the same value that costs nothing to repeat. */
  Expr.Atom shared(Expr value) {
    return value instanceof Expr.Atom atom ? atom : in(frame.temporary(value.type()), value);
  }

  Expr.Atom whole(Expression number) {
    return shared(frame.whole(number));
  }

  Expr.Atom in(int slot, Expr value) {
    bindings.add(new Stmt.Assign(slot, value));
    return new Expr.Load(slot, value.type());
  }

  Expr around(Expr body) {
    Expr all = body;
    for (int at = bindings.size() - 1; at >= 0; at--) {
      all = new Expr.Let(bindings.get(at).slot(), bindings.get(at).value(), all);
    }
    return all;
  }
}
