package rollbook.internal.exact.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.DieSolver;
import rollbook.internal.exact.pool.FaceDistribution;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.source.Limits;

/**
 * Splits a large roll that is read by several counts and sums into stages: how many dice show the
 * first class of faces, how many of the rest show the second, and so on. Each stage is put off
 * until something reads it, so what was read early has been folded into the state by then.
 */
final class RollSplitter {
  /** With fewer dice, one table of all the readings is quicker. */
  private static final int MANY_DICE = 12;

  private static final int MOST_FACES = 2000;
  private static final long[] NO_VARIABLES = {};

  private final NameSupply names;
  private final RangeAnalysis ranges;
  private final Limits limits;
  private final Budget budget;
  private boolean split;

  private RollSplitter(NameSupply names, RangeAnalysis ranges, Limits limits, Budget budget) {
    this.names = names;
    this.ranges = ranges;
    this.limits = limits;
    this.budget = budget;
  }

  /** Null if no roll is worth splitting. */
  static @Nullable FlatProgram split(
      FlatProgram flat, RangeAnalysis ranges, Limits limits, Budget budget) {
    RollSplitter pass = new RollSplitter(flat.names(), ranges, limits, budget);
    List<Step> steps = pass.rewrite(flat.steps());
    return pass.split ? flat.with(steps) : null;
  }

  private List<Step> rewrite(List<Step> steps) {
    Deque<Step> done = new ArrayDeque<>();
    for (int at = steps.size() - 1; at >= 0; at--) {
      Step step = steps.get(at);
      List<Faces> classes = step instanceof Step.Read read ? classes(read) : List.of();
      if (classes.size() < 2) {
        done.addFirst(step.around(this::rewrite));
        continue;
      }
      split = true;
      Roll roll = new Roll((Step.Read) step, classes);
      List<Step> staged = roll.start();
      BitSet drawn = new BitSet();
      staged.addAll(roll.sink(new ArrayList<>(done), drawn));
      roll.draw(roll.everything, drawn, staged);
      done = new ArrayDeque<>(staged);
    }
    return new ArrayList<>(done);
  }

  /** The sets of faces that the probes cannot tell apart; none if the roll is not to be split. */
  private List<Faces> classes(Step.Read read) {
    Origin rolled = read.origins().get(0);
    if (read.probes().size() < 2
        || !read.observations().isEmpty()
        || !read.isOf(Origin.Form.ROLLED)
        || !ranges.of(rolled.die()).isFixed()
        || read.reads().size() > (rolled.count() instanceof Expr.Load ? 1 : 0)
        || ranges.of(rolled.count()).high() < MANY_DICE
        || ranges.mayFail(read)) {
      return List.of();
    }
    for (Probe probe : read.probes()) {
      if (!probe.isAdditive()) {
        return List.of();
      }
    }
    FaceDistribution kind = DieSolver.ofFixed(rolled.die(), limits, read.span(), budget);
    if (kind.faces() > MOST_FACES) {
      return List.of();
    }
    Map<String, List<Faces.Range>> marked = new LinkedHashMap<>();
    for (FaceDistribution.Run run : kind.runs()) {
      for (long offset = 0; offset <= run.high() - run.low(); offset++) {
        Expr.Const face = new Expr.Const(run.low() + offset);
        StringBuilder mark = new StringBuilder();
        for (Probe probe : read.probes()) {
          budget.spend(10);
          mark.append(probe.copies(face.value(), NO_VARIABLES)).append(' ');
        }
        List<Faces.Range> faces = marked.getOrDefault(mark.toString(), new ArrayList<>());
        marked.put(mark.toString(), faces);
        boolean joins =
            !faces.isEmpty()
                && faces.get(faces.size() - 1).high().valueIn(NO_VARIABLES) == face.value() - 1;
        faces.add(new Faces.Range(joins ? faces.remove(faces.size() - 1).low() : face, face));
      }
    }
    List<Faces> classes = new ArrayList<>();
    for (List<Faces.Range> faces : marked.values()) {
      classes.add(faces(faces));
    }
    return classes;
  }

  private static Faces faces(List<Faces.Range> ranges) {
    return new Faces(ranges, false, false, Map.of(), false);
  }

  /** One roll that is being split. */
  private final class Roll {
    private final Step.Read read;
    private final Origin rolled;
    private final List<Faces> classes;
    private final Expr.Load rest = names.variable(Type.WHOLE);

    /** For each probe, the classes that it looks at. */
    private final List<BitSet> seen = new ArrayList<>();

    final BitSet everything = new BitSet();

    Roll(Step.Read read, List<Faces> classes) {
      this.read = read;
      this.rolled = read.origins().get(0);
      this.classes = classes;
      for (Probe probe : read.probes()) {
        BitSet own = new BitSet();
        for (int at = 0; at < classes.size(); at++) {
          own.set(at, probe.copies(lowest(at), NO_VARIABLES) > 0);
        }
        seen.add(own);
        everything.or(own);
      }
    }

    private long lowest(int faces) {
      return classes.get(faces).ranges().get(0).low().valueIn(NO_VARIABLES);
    }

    List<Step> start() {
      List<Step> steps = new ArrayList<>(List.of(new Step.Copy(rest, rolled.count())));
      for (Expr.Load target : read.writes()) {
        steps.add(new Step.Copy(target, new Expr.Const(0)));
      }
      return steps;
    }

    /** The steps, each after the stages that it needs. */
    List<Step> sink(List<Step> steps, BitSet drawn) {
      List<Step> sunk = new ArrayList<>();
      for (Step step : steps) {
        budget.spend(10);
        if (drawn.equals(everything)) {
          sunk.add(step);
        } else if (step instanceof Step.If branch) {
          BitSet tested = new BitSet();
          DefUse.mark(branch.reads(), tested);
          drawFor(tested, drawn, sunk);
          sunk.add(sink(branch, drawn));
        } else {
          DefUse usage = new DefUse(step);
          usage.reads().or(usage.writes());
          drawFor(usage.reads(), drawn, sunk);
          draw(usage.exits().isEmpty() ? drawn : everything, drawn, sunk);
          sunk.add(step);
        }
      }
      return sunk;
    }

    private Step sink(Step.If branch, BitSet drawn) {
      BitSet thenDrawn = (BitSet) drawn.clone();
      BitSet otherDrawn = (BitSet) drawn.clone();
      List<Step> then = sink(branch.then(), thenDrawn);
      List<Step> otherwise = sink(branch.otherwise(), otherDrawn);
      drawn.or(LoopCounter.leaves(then) ? drawn : thenDrawn);
      drawn.or(LoopCounter.leaves(otherwise) ? drawn : otherDrawn);
      draw(drawn, thenDrawn, then);
      draw(drawn, otherDrawn, otherwise);
      return new Step.If(branch.condition(), then, otherwise);
    }

    private void drawFor(BitSet variables, BitSet drawn, List<Step> steps) {
      for (int at = 0; at < seen.size(); at++) {
        if (variables.get(read.writes().get(at).slot())) {
          draw(seen.get(at), drawn, steps);
        }
      }
    }

    void draw(BitSet wanted, BitSet drawn, List<Step> steps) {
      for (int next = wanted.nextSetBit(0); next >= 0; next = wanted.nextSetBit(next + 1)) {
        if (!drawn.get(next)) {
          budget.spend(200L * seen.size());
          budget.hold(2000);
          Expr.Load count = names.variable(Type.WHOLE);
          steps.add(
              drawn.cardinality() == classes.size() - 1
                  ? new Step.Copy(count, rest)
                  : new Step.Read(
                      count,
                      Probe.of(Probe.Fold.COUNT, classes.get(next)),
                      remaining(rest, drawn)));
          steps.add(new Step.Binary(rest, BinaryOp.SUBTRACT, rest, count, read.span()));
          drawn.set(next);
          credit(next, count, steps);
        }
      }
    }

    private Origin remaining(Expr.Load count, BitSet excluded) {
      List<Faces.Range> faces = new ArrayList<>();
      for (int at = excluded.nextSetBit(0); at >= 0; at = excluded.nextSetBit(at + 1)) {
        faces.addAll(classes.get(at).ranges());
      }
      return rolled.remaining(count, faces(faces));
    }

    /** Adds the dice of one class to each reading that looks at it. */
    private void credit(int faces, Expr.Load count, List<Step> steps) {
      Expr.Load sum = names.variable(Type.WHOLE);
      boolean summed = false;
      for (int at = 0; at < seen.size(); at++) {
        Probe probe = read.probes().get(at);
        if (!seen.get(at).get(faces)) {
          continue;
        }
        Expr.Load part = sum;
        if (probe.fold() == Probe.Fold.COUNT) {
          part = names.variable(Type.WHOLE);
          Expr.Const copies = new Expr.Const(probe.copies(lowest(faces), NO_VARIABLES));
          steps.add(new Step.Binary(part, BinaryOp.MULTIPLY, count, copies, read.span()));
        } else if (!summed) {
          steps.add(
              new Step.Read(sum, Probe.SUM, rolled.remaining(count, classes.get(faces).negate())));
          summed = true;
        }
        Expr.Load target = read.writes().get(at);
        steps.add(
            seen.get(at).cardinality() == 1
                ? new Step.Copy(target, part)
                : new Step.Binary(target, BinaryOp.ADD, target, part, read.span()));
      }
    }
  }
}
