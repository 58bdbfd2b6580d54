package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.source.Span;

/**
 * A value that is yet to be stored: the dice of some origins, through some sieves. A number is one
 * fixed die.
 */
record DiceStream(List<Origin> origins, List<Sieve> sieves) {
  static DiceStream of(Origin origin) {
    return new DiceStream(List.of(origin), List.of());
  }

  static DiceStream of(Expr.Atom value, Span span) {
    return of(
        Origin.of(value.type() == Type.POOL ? Origin.Form.HELD : Origin.Form.FIXED, value, span));
  }

  DiceStream then(Sieve sieve) {
    List<Sieve> more = new ArrayList<>(sieves);
    more.add(sieve);
    return new DiceStream(origins, more);
  }

  Step.Read read(Expr.Load target, Probe probe, Span span) {
    return new Step.Read(List.of(target), List.of(probe.after(sieves)), origins, span);
  }
}
