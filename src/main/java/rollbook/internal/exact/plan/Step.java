package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Signature;
import rollbook.internal.source.Span;

/** A step of a flattened program, whose operands are variables and constants. */
public sealed interface Step {
  /** The operands that the step itself reads, not those of the steps inside it. */
  default List<Expr.Atom> reads() {
    return List.of();
  }

  /** The variables that the step itself sets. */
  default List<Expr.Load> writes() {
    return List.of();
  }

  /** The lists of steps inside it. */
  default List<List<Step>> inner() {
    return List.of();
  }

  /** The same step around other lists. */
  default Step around(List<List<Step>> inner) {
    return this;
  }

  /** Whether the step itself may go more than one way. */
  default boolean isRandom() {
    return false;
  }

  /** Stores an operand. A whole number may be stored as a fraction, and 0 as the empty pool. */
  record Copy(Expr.Load target, Expr.Atom value) implements Step {
    @Override
    public List<Expr.Atom> reads() {
      return List.of(value);
    }

    @Override
    public List<Expr.Load> writes() {
      return List.of(target);
    }
  }

  /** An operator on one number. */
  record Unary(Expr.Load target, UnaryOp op, Expr.Atom operand, Span span) implements Step {
    @Override
    public List<Expr.Atom> reads() {
      return List.of(operand);
    }

    @Override
    public List<Expr.Load> writes() {
      return List.of(target);
    }
  }

  /** An operator on two numbers. */
  record Binary(Expr.Load target, BinaryOp op, Expr.Atom left, Expr.Atom right, Span span)
      implements Step {
    @Override
    public List<Expr.Atom> reads() {
      return List.of(left, right);
    }

    @Override
    public List<Expr.Load> writes() {
      return List.of(target);
    }

    public boolean isWhole() {
      return target.type() == Type.WHOLE && left.type() == Type.WHOLE && right.type() == Type.WHOLE;
    }

    /** What it adds to its own target or takes from it; null if it does anything else. */
    Expr.@Nullable Atom increment() {
      boolean first = Usage.same(left, target);
      boolean second = Usage.same(right, target);
      if (first && !second && (op == BinaryOp.ADD || op == BinaryOp.SUBTRACT)) {
        return right;
      }
      return second && !first && op == BinaryOp.ADD ? left : null;
    }
  }

  /** What a number must be. */
  enum Rule {
    DICE,
    KEPT,
    GROUP_SIZE
  }

  /** Fails if a number breaks a rule. */
  record Check(Rule rule, Expr.Atom value, Span span) implements Step {
    @Override
    public List<Expr.Atom> reads() {
      return List.of(value);
    }
  }

  /** Fails if more cards are wanted than are left. */
  record CheckCards(Expr.Atom wanted, Expr.Atom left, Deck deck, Span span) implements Step {
    @Override
    public List<Expr.Atom> reads() {
      return List.of(wanted, left);
    }
  }

  /** Puts a pool together from its origins, and stores what each probe reads from it. */
  final class Read implements Step {
    private final List<Expr.Load> targets;
    private final List<Probe> probes;
    private final List<Origin> origins;
    private final Span span;
    private final List<Expr.Atom> atoms = new ArrayList<>();
    private final String text;

    Read(List<Expr.Load> targets, List<Probe> probes, List<Origin> origins, Span span) {
      this.targets = targets;
      this.probes = probes;
      this.origins = origins;
      this.span = span;
      Signature signature = new Signature(atoms);
      for (Origin origin : origins) {
        origin.sign(signature);
      }
      for (Probe probe : probes) {
        signature.add(probe.toString());
        atoms.addAll(probe.atoms());
      }
      text = signature.toString();
    }

    Read(Expr.Load target, Probe probe, Origin origin, Span span) {
      this(List.of(target), List.of(probe), List.of(origin), span);
    }

    public List<Probe> probes() {
      return probes;
    }

    public List<Origin> origins() {
      return origins;
    }

    public Span span() {
      return span;
    }

    @Override
    public List<Expr.Atom> reads() {
      return atoms;
    }

    @Override
    public List<Expr.Load> writes() {
      return targets;
    }

    @Override
    public boolean isRandom() {
      for (Origin origin : origins) {
        if (!origin.isKnown()) {
          return true;
        }
      }
      return false;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** Stores the result of a routine, which is solved apart. */
  record Call(Expr.Load target, Routine routine, List<Expr.Atom> arguments) implements Step {
    @Override
    public List<Expr.Atom> reads() {
      return arguments;
    }

    @Override
    public List<Expr.Load> writes() {
      return List.of(target);
    }

    @Override
    public boolean isRandom() {
      return true;
    }
  }

  /** Adds a multiple of a number to the total whose moments the weights carry. */
  record Accrue(Expr.Atom value, Ratio factor) implements Step {
    @Override
    public List<Expr.Atom> reads() {
      return List.of(value);
    }
  }

  /** Branches on 0 or not. */
  record If(Expr.Atom condition, List<Step> then, List<Step> otherwise) implements Step {
    @Override
    public List<Expr.Atom> reads() {
      return List.of(condition);
    }

    @Override
    public List<List<Step>> inner() {
      return List.of(then, otherwise);
    }

    @Override
    public Step around(List<List<Step>> inner) {
      return new If(condition, inner.get(0), inner.get(1));
    }
  }

  /** How a block runs. */
  enum Form {
    PLAIN,
    /** Solved by itself, once for each set of values that it reads. */
    APART,
    /** Again and again, until something leaves it. */
    LOOP
  }

  /** Steps that an {@link Exit} with the label leaves. */
  record Block(int label, Form form, List<Step> body, @Nullable Span span) implements Step {
    @Override
    public List<List<Step>> inner() {
      return List.of(body);
    }

    @Override
    public Step around(List<List<Step>> inner) {
      return new Block(label, form, inner.get(0), span);
    }

    @Override
    public boolean isRandom() {
      return form == Form.LOOP;
    }
  }

  /** Goes to the end of a block around it. */
  record Exit(int label) implements Step {
    /** The label that discards the trial. */
    public static final int DISCARD = 0;
  }
}
