package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.exact.pool.Symmetry;
import rollbook.internal.source.Limits;

/**
 * Finds the listed pools whose faces are mere labels: they are matched with each other, and never
 * added or ranked. Variables between which faces pass are one family, by union-find; a number that
 * is used as a number spoils its family.
 */
final class SymmetryFinder implements Step.OperationVisitor<Boolean> {
  final Liveness liveness;
  private final RangeAnalysis ranges;
  private final Limits limits;
  private final Budget budget;
  private final Map<Integer, Family> families = new HashMap<>();
  private final Map<Step.Read, Family> reads = new LinkedHashMap<>();

  /** Variables that share faces, and what tells those faces apart. */
  static final class Family {
    final Map<Integer, Expr.Load> variables = new TreeMap<>();
    @Nullable Symmetry symmetry;
    private final List<Origin> origins = new ArrayList<>();
    private final List<Faces> sought = new ArrayList<>();
    private @Nullable Family mergedInto;
    private boolean spoilt;
    private boolean breaksTies;

    private Family root() {
      Family root = this;
      while (root.mergedInto != null) {
        root = root.mergedInto;
      }
      return root;
    }

    private Family merge(Family other) {
      if (other == this || other.variables.size() > variables.size()) {
        return other == this ? this : other.merge(this);
      }
      other.mergedInto = this;
      variables.putAll(other.variables);
      origins.addAll(other.origins);
      sought.addAll(other.sought);
      spoilt |= other.spoilt;
      return this;
    }

    /** Those of some variables that are in it. */
    List<Expr.Load> among(int[] some) {
      List<Expr.Load> own = new ArrayList<>();
      for (int variable : some) {
        if (variables.containsKey(variable)) {
          own.add(variables.get(variable));
        }
      }
      return own;
    }
  }

  SymmetryFinder(FlatProgram flat, RangeAnalysis ranges, Limits limits, Budget budget) {
    this.liveness = new Liveness(flat, budget);
    this.ranges = ranges;
    this.limits = limits;
    this.budget = budget;
    spoil(flat.results());
    for (Expr.Load parameter : flat.parameters()) {
      spoil(parameter == null ? List.of() : List.of(parameter));
    }
    for (Step step : Step.withNested(flat.steps())) {
      budget.spend(40);
      if (!(step instanceof Step.Operation operation && operation.accept(this))) {
        spoil(step.reads());
        spoil(step.writes());
      }
    }
    reads.forEach(this::checkTies);
    for (Family family : all()) {
      family.symmetry = symmetry(family);
    }
  }

  /** The families that are not spoilt and have a pool. */
  Set<Family> all() {
    Set<Family> all = new LinkedHashSet<>();
    reads.forEach(
        (read, family) -> {
          for (Expr.Load target : read.writes()) {
            if (target.type() == Type.POOL && !family.root().spoilt) {
              all.add(family.root());
            }
          }
        });
    return all;
  }

  Family of(Step.Read read) {
    return reads.getOrDefault(read, new Family()).root();
  }

  boolean isSymmetric(Step.Read read) {
    return of(read).symmetry != null;
  }

  private @Nullable Symmetry symmetry(Family family) {
    List<FaceDistribution> dice = new ArrayList<>();
    for (Origin origin : family.origins) {
      dice.add(
          origin.isKnown()
              ? FaceDistribution.of(origin.listed(), budget)
              : DieSolver.ofFixed(origin.die(), limits, origin.span(), budget));
    }
    return Symmetry.of(dice, family.sought, family.breaksTies, budget);
  }

  /**
   * The most common face is the highest on a tie, which is harmless only if no other pool can tell.
   */
  private void checkTies(Step.Read read, Family own) {
    Family family = own.root();
    for (Probe probe : read.probes()) {
      if (probe.fold() == Probe.Fold.MOST_COMMON) {
        family.breaksTies = true;
        family.spoilt |= read.origins().size() > 1 || !probe.sieves().isEmpty();
        for (Expr.Load variable : family.among(liveness.before(read))) {
          family.spoilt |=
              !read.isOf(Origin.Form.HELD) || !DefUse.same(read.origins().get(0).value(), variable);
        }
      }
    }
  }

  private Family of(Expr.Load variable) {
    Family family = families.computeIfAbsent(variable.slot(), slot -> new Family()).root();
    family.variables.put(variable.slot(), variable);
    return family;
  }

  /** Makes an operand's face one of a family's. */
  private void pass(Expr.Atom face, Family family) {
    if (face instanceof Expr.Load variable) {
      family.root().merge(of(variable));
    } else {
      family.root().sought.add(Faces.between(face, face));
    }
  }

  private void spoil(List<? extends Expr.Atom> atoms) {
    for (Expr.Atom atom : atoms) {
      if (atom instanceof Expr.Load variable) {
        of(variable).spoilt = true;
      }
    }
  }

  /** The variable whose value is the one face of a set, or the one face that it lacks. */
  static Expr.@Nullable Load label(Faces faces) {
    return faces.ranges().size() == 1
            && !faces.evens()
            && !faces.odds()
            && faces.words().isEmpty()
            && faces.ranges().get(0).low() instanceof Expr.Load face
            && DefUse.same(faces.ranges().get(0).high(), face)
        ? face
        : null;
  }

  /** Notes a set of faces that is asked about; false if it depends on their order. */
  private boolean seek(Faces faces, Family family) {
    Expr.Load label = label(faces);
    if (label != null) {
      pass(label, family);
    } else if (DieRange.isConstant(faces)) {
      family.root().sought.add(faces);
    }
    return label != null || DieRange.isConstant(faces);
  }

  @Override
  public Boolean visitCopy(Step.Copy copy) {
    pass(copy.value(), of(copy.target()));
    return copy.target().type() != Type.FRACTION;
  }

  @Override
  public Boolean visitBinary(Step.Binary binary) {
    Family family = new Family();
    if (binary.isWhole() && (binary.op() == BinaryOp.EQUAL || binary.op() == BinaryOp.NOT_EQUAL)) {
      pass(binary.left(), family);
      pass(binary.right(), family);
      spoil(binary.writes());
      return true;
    }
    return false;
  }

  @Override
  public Boolean visitRead(Step.Read read) {
    Family family = new Family();
    reads.put(read, family);
    boolean labels = read.observations().isEmpty() && !ranges.originsMayFail(read);
    for (Origin origin : read.origins()) {
      spoil(List.of(origin.count()));
      pass(origin.value(), family);
      labels &=
          switch (origin.form()) {
            case HELD, FIXED, DEALT -> true;
            case ROLLED, LISTED ->
                family.root().origins.add(origin) && ranges.of(origin.die()).isFixed();
            case REMAINING, COMPOUNDED -> false;
          };
    }
    for (int at = 0; at < read.probes().size(); at++) {
      labels &= follow(read, at, family);
    }
    family.root().spoilt |= !labels;
    return labels;
  }

  private boolean follow(Step.Read read, int at, Family family) {
    Probe probe = read.probes().get(at);
    List<Expr.Load> target = read.writes().subList(at, at + 1);
    spoil(List.of(probe.size()));
    for (int stage = 0; stage < probe.sieves().size(); stage++) {
      if (probe.sieves().get(stage).op() == Sieve.Op.SET_SIZES) {
        // From here on the faces are counts, whatever the labels were.
        spoil(probe.with(probe.sieves().subList(stage, probe.sieves().size())).atoms());
        spoil(target);
        return follow(probe.sieves().subList(0, stage), family)
            && Sieve.withNested(probe.sieves()).size() == probe.sieves().size();
      }
    }
    boolean labels = follow(probe.sieves(), family) && seek(probe.faces(), family);
    return labels
        && switch (probe.fold()) {
          case COUNT, GROUPS, LARGEST_SET, FULL_HOUSE -> {
            spoil(target);
            yield true;
          }
          case LIST, MOST_COMMON, SUM -> {
            pass(target.get(0), family);
            // No dice read as 0, which must then be no label.
            pass(new Expr.Const(0), family);
            yield probe.fold() != Probe.Fold.SUM || ranges.reaching(read, probe).size().high() <= 1;
          }
          case LONGEST_STRAIGHT -> false;
        };
  }

  private boolean follow(List<Sieve> sieves, Family family) {
    boolean labels = true;
    for (Sieve sieve : Sieve.withNested(sieves)) {
      pass(sieve.op() == Sieve.Op.VARIABLE ? sieve.count() : new Expr.Const(0), family);
      labels &=
          switch (sieve.op()) {
            case ORIGINS, VARIABLE, DISTINCT, SINGLES, MATCHED, JOIN, WITHOUT -> true;
            case ONLY -> seek(sieve.faces(), family);
            case KEEP, DROP, SET_SIZES, SPREAD, WINS, TIES, LOSSES -> false;
          };
    }
    return labels;
  }

  @Override
  public Boolean visitUnary(Step.Unary unary) {
    return false;
  }

  @Override
  public Boolean visitCheck(Step.Check check) {
    return false;
  }

  @Override
  public Boolean visitCall(Step.Call call) {
    return false;
  }

  @Override
  public Boolean visitAccrue(Step.Accrue accrue) {
    return false;
  }

  @Override
  public Boolean visitRelabel(Step.Relabel relabel) {
    return false;
  }
}
