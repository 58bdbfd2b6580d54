package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.exact.pool.Observation;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Signature;
import rollbook.internal.exact.pool.Symmetry;
import rollbook.internal.source.Span;

/** A step of a flattened program, whose operands are variables and constants. */
public sealed interface Step {
  <P, R> R accept(Visitor<P, R> visitor, P context);

  /** A visitor of the flow of control, which passes a context along. */
  interface Visitor<P, R> {
    R visitIf(If branch, P context);

    R visitBlock(Block block, P context);

    R visitExit(Exit exit, P context);

    R visitOperation(Operation operation, P context);
  }

  /** One method for each operation, so that a new one does not compile until it is handled. */
  interface OperationVisitor<R> {
    R visitCopy(Copy copy);

    R visitUnary(Unary unary);

    R visitBinary(Binary binary);

    R visitCheck(Check check);

    R visitRead(Read read);

    R visitCall(Call call);

    R visitAccrue(Accrue accrue);

    R visitRelabel(Relabel relabel);
  }

  /** Text that tells it from steps that do something else with the same operands. */
  String verb();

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

  /** The same step, with each list inside it changed. */
  default Step around(UnaryOperator<List<Step>> change) {
    return this;
  }

  /** Whether the step itself may go more than one way. */
  default boolean isRandom() {
    return false;
  }

  default boolean isLoop() {
    return this instanceof Block block && block.form == Form.LOOP;
  }

  /** The steps, each followed by all those inside it. */
  static List<Step> withNested(List<Step> steps) {
    List<Step> all = new ArrayList<>();
    for (Step step : steps) {
      all.add(step);
      for (List<Step> inner : step.inner()) {
        all.addAll(withNested(inner));
      }
    }
    return all;
  }

  /** A step after which, unless it fails, the next one comes. */
  sealed interface Operation extends Step {
    <R> R accept(OperationVisitor<R> visitor);

    @Override
    default <P, R> R accept(Visitor<P, R> visitor, P context) {
      return visitor.visitOperation(this, context);
    }
  }

  /** An operation that sets one variable. */
  sealed interface Assignment extends Operation {
    Expr.Load target();

    @Override
    default List<Expr.Load> writes() {
      return List.of(target());
    }
  }

  /** Stores an operand. A whole number may be stored as a fraction, and 0 as the empty pool. */
  record Copy(Expr.Load target, Expr.Atom value) implements Assignment {
    @Override
    public <R> R accept(OperationVisitor<R> visitor) {
      return visitor.visitCopy(this);
    }

    @Override
    public String verb() {
      return "copy";
    }

    @Override
    public List<Expr.Atom> reads() {
      return List.of(value);
    }
  }

  /** An operator on one number. */
  record Unary(Expr.Load target, UnaryOp op, Expr.Atom operand, Span span) implements Assignment {
    @Override
    public <R> R accept(OperationVisitor<R> visitor) {
      return visitor.visitUnary(this);
    }

    @Override
    public String verb() {
      return op.name();
    }

    @Override
    public List<Expr.Atom> reads() {
      return List.of(operand);
    }
  }

  /** An operator on two numbers. */
  record Binary(Expr.Load target, BinaryOp op, Expr.Atom left, Expr.Atom right, Span span)
      implements Assignment {
    @Override
    public <R> R accept(OperationVisitor<R> visitor) {
      return visitor.visitBinary(this);
    }

    @Override
    public String verb() {
      return op.name();
    }

    @Override
    public List<Expr.Atom> reads() {
      return List.of(left, right);
    }

    public boolean isWhole() {
      return target.type() == Type.WHOLE && left.type() == Type.WHOLE && right.type() == Type.WHOLE;
    }

    /** What it adds to its own target or takes from it; null if it does anything else. */
    Expr.@Nullable Atom increment() {
      boolean first = DefUse.same(left, target);
      boolean second = DefUse.same(right, target);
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
    GROUP_SIZE,
    CARDS
  }

  /** Fails if a number breaks a rule; only a number of cards has a most and a deck. */
  record Check(Rule rule, Expr.Atom value, Expr.Atom most, @Nullable Deck deck, Span span)
      implements Operation {
    @Override
    public <R> R accept(OperationVisitor<R> visitor) {
      return visitor.visitCheck(this);
    }

    @Override
    public String verb() {
      return rule.name();
    }

    @Override
    public List<Expr.Atom> reads() {
      return List.of(value, most);
    }
  }

  /** Puts a pool together from its origins, and stores what each probe reads from it. */
  final class Read implements Operation {
    private final List<Expr.Load> targets;
    private final List<Probe> probes;
    private final List<Origin> origins;
    private final List<Observation> observations;
    private final Span span;
    private final List<Expr.Atom> parameters = new ArrayList<>();
    private final List<Expr.Atom> atoms = new ArrayList<>();
    private final String text;

    Read(List<Expr.Load> targets, List<Probe> probes, List<Origin> origins, Span span) {
      this(targets, probes, origins, List.of(), span);
    }

    Read(
        List<Expr.Load> targets,
        List<Probe> probes,
        List<Origin> origins,
        List<Observation> observations,
        Span span) {
      this.targets = targets;
      this.probes = probes;
      this.origins = origins;
      this.observations = observations;
      this.span = span;
      Signature signature = new Signature(parameters);
      for (Origin origin : origins) {
        signature.add(origin);
      }
      for (Probe probe : probes) {
        signature.add(probe.toString());
        parameters.addAll(probe.atoms());
      }
      for (Observation seen : observations) {
        signature.add("given").add(seen.probe().toString()).add(seen.made());
        parameters.addAll(seen.probe().atoms());
        atoms.add(seen.value());
      }
      atoms.addAll(parameters);
      text = signature.toString();
    }

    Read(Expr.Load target, Probe probe, Origin origin) {
      this(List.of(target), List.of(probe), List.of(origin), origin.span());
    }

    public List<Probe> probes() {
      return probes;
    }

    public List<Origin> origins() {
      return origins;
    }

    public List<Observation> observations() {
      return observations;
    }

    /** The operands that it reads, but for the values that were observed. */
    public List<Expr.Atom> parameters() {
      return parameters;
    }

    /** Whether its one origin has this form. */
    public boolean isOf(Origin.Form form) {
      return origins.size() == 1 && origins.get(0).form() == form;
    }

    public Span span() {
      return span;
    }

    @Override
    public <R> R accept(OperationVisitor<R> visitor) {
      return visitor.visitRead(this);
    }

    @Override
    public String verb() {
      return text;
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
  }

  /** Stores the result of a routine, which is solved apart. */
  record Call(Expr.Load target, Routine routine, List<Expr.Atom> arguments) implements Assignment {
    @Override
    public <R> R accept(OperationVisitor<R> visitor) {
      return visitor.visitCall(this);
    }

    @Override
    public String verb() {
      return routine.name();
    }

    @Override
    public List<Expr.Atom> reads() {
      return arguments;
    }

    @Override
    public boolean isRandom() {
      return true;
    }
  }

  /** Adds a multiple of a number to the total whose moments the weights carry. */
  record Accrue(Expr.Atom value, Ratio factor) implements Operation {
    @Override
    public <R> R accept(OperationVisitor<R> visitor) {
      return visitor.visitAccrue(this);
    }

    @Override
    public String verb() {
      return "accrue " + factor;
    }

    @Override
    public List<Expr.Atom> reads() {
      return List.of(value);
    }
  }

  /** Swaps like faces in some pools, and variables that hold a face, into their canonical order. */
  record Relabel(List<Expr.Load> writes, Symmetry symmetry) implements Operation {
    @Override
    public <R> R accept(OperationVisitor<R> visitor) {
      return visitor.visitRelabel(this);
    }

    @Override
    public String verb() {
      return "relabel " + symmetry;
    }

    @Override
    public List<Expr.Atom> reads() {
      return List.copyOf(writes);
    }
  }

  /** Branches on 0 or not. */
  record If(Expr.Atom condition, List<Step> then, List<Step> otherwise) implements Step {
    @Override
    public <P, R> R accept(Visitor<P, R> visitor, P context) {
      return visitor.visitIf(this, context);
    }

    @Override
    public String verb() {
      return "if";
    }

    @Override
    public List<Expr.Atom> reads() {
      return List.of(condition);
    }

    @Override
    public List<List<Step>> inner() {
      return List.of(then, otherwise);
    }

    @Override
    public Step around(UnaryOperator<List<Step>> change) {
      return new If(condition, change.apply(then), change.apply(otherwise));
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
    public <P, R> R accept(Visitor<P, R> visitor, P context) {
      return visitor.visitBlock(this, context);
    }

    @Override
    public String verb() {
      return form.name() + label;
    }

    @Override
    public List<List<Step>> inner() {
      return List.of(body);
    }

    Block with(List<Step> others) {
      return new Block(label, form, others, span);
    }

    @Override
    public Step around(UnaryOperator<List<Step>> change) {
      return with(change.apply(body));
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

    @Override
    public <P, R> R accept(Visitor<P, R> visitor, P context) {
      return visitor.visitExit(this, context);
    }

    @Override
    public String verb() {
      return "exit " + label;
    }
  }
}
