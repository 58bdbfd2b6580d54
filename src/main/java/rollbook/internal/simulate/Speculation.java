package rollbook.internal.simulate;

import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;

/**
 * Says what may be evaluated although it may not be needed: whatever is cheap and cannot fail.
 * Doing both sides of a choice and picking one is faster than a branch on a die, which the
 * processor cannot foresee. Dice that are rolled for the other side are simply not used.
 */
final class Speculation {
  /** The cost of what can fail, loop or call. */
  static final int NEVER = 1 << 20;

  /** About what one mispredicted branch costs, in operators. */
  private static final int WORTHWHILE = 40;

  private static final int POOL_STEP = 4;

  private final ProgramCompiler compiler;
  private final IdentityHashMap<Expr, Integer> costs = new IdentityHashMap<>();

  Speculation(ProgramCompiler compiler) {
    this.compiler = compiler;
  }

  boolean suits(Expr.Choose choose) {
    return cost(choose.then()) + cost(choose.otherwise()) <= WORTHWHILE;
  }

  boolean suits(Stmt.If branch) {
    return cost(branch.then()) + cost(branch.otherwise()) <= WORTHWHILE;
  }

  boolean suits(List<Stmt> block) {
    return cost(block) <= 2 * WORTHWHILE;
  }

  /** What a statement adds to its own slot or takes from it, if that is all that it does. */
  static Expr.@Nullable Binary asStep(Stmt.Assign assign) {
    return assign.value() instanceof Expr.Binary step
            && (step.op() == BinaryOp.ADD || step.op() == BinaryOp.SUBTRACT)
            && step.type() == Type.WHOLE
            && step.left() instanceof Expr.Load load
            && load.slot() == assign.slot()
        ? step
        : null;
  }

  /** A step counts as safe even if it can overflow, since a step of 0 is taken in its place. */
  int cost(List<Stmt> block) {
    long cost = 0;
    for (Stmt stmt : block) {
      if (stmt instanceof Stmt.Assign assign) {
        Expr.Binary step = asStep(assign);
        cost += 2 + cost(step == null ? assign.value() : step.right());
      } else if (stmt instanceof Stmt.If branch) {
        cost += 1 + cost(branch.condition()) + cost(branch.then()) + cost(branch.otherwise());
      } else if (!(stmt instanceof Stmt.Stop)) {
        return NEVER;
      }
    }
    return (int) Math.min(cost, NEVER);
  }

  int cost(Expr expr) {
    Integer known = costs.get(expr);
    if (known == null) {
      boolean inLong =
          expr.type() == Type.WHOLE
              || (expr.type() == Type.POOL && compiler.survey.packing(expr) != null);
      known = inLong ? Math.min(compute(expr), NEVER) : NEVER;
      costs.put(expr, known);
    }
    return known;
  }

  private int compute(Expr expr) {
    Survey survey = compiler.survey;
    if (expr instanceof Expr.Atom) {
      return 0;
    } else if (expr instanceof Expr.Let let) {
      return cost(let.value()) + cost(let.body());
    } else if (expr instanceof Expr.Unary unary) {
      return survey.of(unary).fits() ? 1 + cost(unary.operand()) : NEVER;
    } else if (expr instanceof Expr.Binary binary) {
      return isSafe(binary) ? 1 + cost(binary.left()) + cost(binary.right()) : NEVER;
    } else if (expr instanceof Expr.Choose choose) {
      return 1 + cost(choose.condition()) + cost(choose.then()) + cost(choose.otherwise());
    } else if (expr instanceof Expr.Measure measure) {
      if (measure.reading() instanceof Reading.Groups groups && !isPositive(groups.size())) {
        return NEVER;
      }
      return cost(measure.pool())
          + (survey.packing(measure.pool()) instanceof Summary ? 1 : POOL_STEP);
    } else if (expr instanceof Expr.Dice dice) {
      return DiceCode.isBatched(compiler, dice) ? POOL_STEP : NEVER;
    } else if (expr instanceof Expr.Call
        || survey.of(expr).size() >= compiler.limits.dice()
        || (expr instanceof Expr.Keep keep && survey.of(keep.count()).low() < 0)) {
      return NEVER;
    }
    long operands = Families.operands(expr).stream().mapToLong(this::cost).sum();
    return POOL_STEP + (int) Math.min(operands, NEVER);
  }

  /** A divisor must be a constant, since a slot may hold anything on the side that is not taken. */
  private boolean isSafe(Expr.Binary binary) {
    return switch (binary.op()) {
      case ADD, SUBTRACT, MULTIPLY -> compiler.survey.of(binary).fits();
      case FLOOR_DIVIDE, MOD -> isPositive(binary.right());
      case DIVIDE, POWER -> false;
      default -> true;
    };
  }

  static boolean isPositive(Expr expr) {
    return expr instanceof Expr.Const constant && constant.value() > 0;
  }
}
