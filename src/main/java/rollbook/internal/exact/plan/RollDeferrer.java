package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Observation;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.exact.pool.Signature;

/**
 * Puts off a roll that would be listed until its dice are read, however late and with whichever
 * other pools. Each reading then walks the faces, given what was read before (the principle of
 * deferred decisions). A pool that a loop carries or reads is still listed.
 */
final class RollDeferrer implements Step.Visitor<Map<Integer, LazyPools.Term>, List<Step>> {
  private static final Expr.Const ZERO = new Expr.Const(0);
  private static final int MOST_ROUNDS = 12;

  private final NameSupply names;
  private final RangeAnalysis ranges;
  private final Liveness liveness;
  private final Budget budget;
  private final LazyPools pools = new LazyPools();

  /** The steps whose pools must be listed. */
  private final Set<Step.Read> listed;

  /** By the label of a block around the current step, the pools at each of its exits so far. */
  private Map<Integer, List<Map<Integer, LazyPools.Term>>> exits = new HashMap<>();

  /** Steps that clear the saved operands when the current pass, or the trial, starts. */
  private List<Step> clearing = new ArrayList<>();

  private RollDeferrer(
      FlatProgram flat,
      RangeAnalysis ranges,
      Liveness liveness,
      Set<Step.Read> listed,
      Budget budget) {
    this.names = flat.names();
    this.ranges = ranges;
    this.liveness = liveness;
    this.listed = listed;
    this.budget = budget;
  }

  /** The program itself if no roll is worth putting off. */
  static FlatProgram defer(
      FlatProgram flat, RangeAnalysis ranges, SymmetryFinder symmetries, Budget budget) {
    Set<Step.Read> listed = new HashSet<>();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      int before = listed.size();
      RollDeferrer pass = new RollDeferrer(flat, ranges, symmetries.liveness, listed, budget);
      BitSet results = new BitSet();
      DefUse.mark(flat.results(), results);
      List<Step> steps = pass.scope(flat.steps(), Liveness.members(results));
      if (listed.size() == before) {
        listed.addAll(pass.pools.betterListed(symmetries::isSymmetric));
      }
      if (listed.size() == before) {
        return pass.pools.size() == 0 ? flat : flat.with(steps);
      }
    }
    return flat;
  }

  /** Rewrites a trial or a pass, after which some variables must hold their values. */
  private List<Step> scope(List<Step> steps, int[] needed) {
    List<Step> outerClearing = clearing;
    Map<Integer, List<Map<Integer, LazyPools.Term>>> outerExits = exits;
    clearing = new ArrayList<>();
    exits = new HashMap<>();
    Map<Integer, LazyPools.Term> lazy = new HashMap<>();
    List<Step> body = rewrite(steps, lazy);
    need(needed, lazy);
    body.addAll(0, clearing);
    clearing = outerClearing;
    exits = outerExits;
    return body;
  }

  private void need(int[] variables, Map<Integer, LazyPools.Term> lazy) {
    for (int variable : variables) {
      LazyPools.Term term = lazy.remove(variable);
      listed.addAll(term == null ? List.of() : term.makers());
    }
  }

  private List<Step> rewrite(List<Step> steps, Map<Integer, LazyPools.Term> lazy) {
    List<Step> rewritten = new ArrayList<>();
    for (Step step : steps) {
      budget.spend(10 + lazy.size());
      rewritten.addAll(step.accept(this, lazy));
    }
    return rewritten;
  }

  /** Where two paths meet, a pool that they made differently cannot be read lazily. */
  private static void meet(Map<Integer, LazyPools.Term> lazy, Map<Integer, LazyPools.Term> other) {
    Set<Integer> variables = new HashSet<>(lazy.keySet());
    variables.addAll(other.keySet());
    for (int variable : variables) {
      Set<Step.Read> makers = new LinkedHashSet<>();
      LazyPools.Term mine = lazy.get(variable);
      LazyPools.Term theirs = other.get(variable);
      if (mine == null || theirs == null || mine.makers() != theirs.makers()) {
        makers.addAll(mine == null ? List.of() : mine.makers());
        makers.addAll(theirs == null ? List.of() : theirs.makers());
        lazy.put(variable, new LazyPools.Term(null, new ArrayList<>(makers), -1));
      }
    }
  }

  @Override
  public List<Step> visitIf(Step.If branch, Map<Integer, LazyPools.Term> lazy) {
    Map<Integer, LazyPools.Term> other = new HashMap<>(lazy);
    Step both =
        new Step.If(
            branch.condition(), rewrite(branch.then(), lazy), rewrite(branch.otherwise(), other));
    meet(lazy, other);
    return List.of(both);
  }

  @Override
  public List<Step> visitBlock(Step.Block block, Map<Integer, LazyPools.Term> lazy) {
    if (block.isLoop()) {
      DefUse uses = new DefUse(block);
      for (int variable : liveness.before(block)) {
        need(
            uses.reads().get(variable) || uses.writes().get(variable)
                ? new int[] {variable}
                : new int[0],
            lazy);
      }
      lazy.keySet().removeIf(uses.writes()::get);
      for (int label : Liveness.members(uses.exits())) {
        visitExit(new Step.Exit(label), lazy);
      }
      return List.of(block.with(scope(block.body(), liveness.before(block))));
    }
    List<Map<Integer, LazyPools.Term>> leaving = new ArrayList<>();
    exits.put(block.label(), leaving);
    Step rewritten = block.with(rewrite(block.body(), lazy));
    for (Map<Integer, LazyPools.Term> other : leaving) {
      meet(lazy, other);
    }
    return List.of(rewritten);
  }

  @Override
  public List<Step> visitExit(Step.Exit exit, Map<Integer, LazyPools.Term> lazy) {
    List<Map<Integer, LazyPools.Term>> leaving = exits.get(exit.label());
    if (leaving == null) {
      need(Liveness.members(liveness.afterBlock(exit.label())), new HashMap<>(lazy));
    } else {
      leaving.add(new HashMap<>(lazy));
    }
    return List.of(exit);
  }

  private static LazyPools.@Nullable Term term(Expr.Atom atom, Map<Integer, LazyPools.Term> lazy) {
    return atom instanceof Expr.Load variable ? lazy.get(variable.slot()) : null;
  }

  @Override
  public List<Step> visitOperation(Step.Operation step, Map<Integer, LazyPools.Term> lazy) {
    if (step instanceof Step.Copy copy && term(copy.value(), lazy) != null) {
      lazy.put(copy.target().slot(), Objects.requireNonNull(term(copy.value(), lazy)));
      return List.of();
    }
    if (step instanceof Step.Read read && defers(read, lazy)) {
      return new Deferral(read, lazy).steps();
    }
    BitSet reads = new BitSet();
    DefUse.mark(step.reads(), reads);
    need(Liveness.members(reads), lazy);
    for (Expr.Load target : step.writes()) {
      lazy.remove(target.slot());
    }
    return List.of(step);
  }

  private boolean defers(Step.Read read, Map<Integer, LazyPools.Term> lazy) {
    boolean wanted = false;
    for (Expr.Atom atom : read.reads()) {
      LazyPools.Term term = term(atom, lazy);
      if (term != null && term.sieves() == null) {
        return false;
      }
      wanted |= term != null;
    }
    for (Probe probe : read.probes()) {
      wanted |= read.isRandom() && staysLazy(read, probe);
    }
    for (Origin origin : read.origins()) {
      List<Expr.Atom> variables = new ArrayList<>();
      new Signature(variables).add(origin.die());
      LazyPools.Term from = term(origin.value(), lazy);
      wanted &=
          variables.isEmpty()
              && (from == null
                  || origin.isKnown()
                  || (origin.form() == Origin.Form.DEALT && from.deck() >= 0));
    }
    return wanted && !ranges.mayFail(read);
  }

  private boolean staysLazy(Step.Read read, Probe probe) {
    return probe.fold() == Probe.Fold.LIST
        && !listed.contains(read)
        && lists(read, probe) > LazyPools.FEW_POOLS;
  }

  /** About how many different lists a probe can give. */
  private double lists(Step.Read read, Probe probe) {
    PoolRange dice = ranges.reaching(read, probe);
    for (Sieve sieve : probe.sieves()) {
      if (SymmetryFinder.label(sieve.faces()) != null && !sieve.faces().negated()) {
        return dice.size().high();
      }
    }
    return probe.fold() == Probe.Fold.LIST ? dice.lists() : 0;
  }

  /** One step that is rewritten in terms of the origins that are not listed. */
  private final class Deferral {
    private final Step.Read read;
    private final Map<Integer, LazyPools.Term> lazy;
    private final List<Step> steps = new ArrayList<>();
    private final List<List<Sieve>> origins = new ArrayList<>();
    private final Map<Integer, Expr.Load> saved = new HashMap<>();
    private int deck = -1;
    private double variety = 1;

    Deferral(Step.Read read, Map<Integer, LazyPools.Term> lazy) {
      this.read = read;
      this.lazy = lazy;
      budget.spend(500 + 50L * pools.size());
    }

    List<Step> steps() {
      for (Origin origin : read.origins()) {
        LazyPools.Term term = term(origin.value(), lazy);
        origins.add(
            term != null && origin.isKnown()
                ? Objects.requireNonNull(term.sieves())
                : source(origin, term));
      }
      List<Observation> readings = new ArrayList<>();
      List<Step> after = new ArrayList<>();
      Map<Integer, LazyPools.Term> made = new HashMap<>();
      Expr.Load flag = cleared(Type.WHOLE);
      double lists = 0;
      for (int at = 0; at < read.probes().size(); at++) {
        Probe probe = read.probes().get(at);
        Expr.Load target = read.writes().get(at);
        List<Sieve> sieves = substituted(probe.sieves());
        if (staysLazy(read, probe)) {
          made.put(
              target.slot(),
              new LazyPools.Term(sieves, new ArrayList<>(List.of(read)), deck(probe)));
        } else {
          Expr.Load value = cleared(target.type());
          readings.add(
              new Observation(
                  new Probe(sieves, probe.fold(), save(probe.faces()), parameter(probe.size())),
                  value,
                  flag));
          after.add(new Step.Copy(target, value));
          lists = Math.max(lists, probe.fold() == Probe.Fold.LIST ? lists(read, probe) : 0);
        }
      }
      if (!readings.isEmpty()) {
        steps.add(pools.read(readings, variety, lists, read.span()));
        steps.add(new Step.Copy(flag, new Expr.Const(1)));
        steps.addAll(after);
      }
      for (Expr.Load target : read.writes()) {
        lazy.remove(target.slot());
      }
      lazy.putAll(made);
      return steps;
    }

    /**
     * Which deck a pool is a hand from, or the rest of; it matters only where a draw goes on from
     * it.
     */
    private int deck(Probe probe) {
      List<Sieve> sieves = probe.sieves();
      if (sieves.size() != 1 || sieves.get(0).op() != Sieve.Op.WITHOUT) {
        return sieves.isEmpty() ? deck : -1;
      }
      LazyPools.Term hand = term(sieves.get(0).other().get(0).count(), lazy);
      return hand == null ? -1 : hand.deck();
    }

    private List<Sieve> source(Origin origin, LazyPools.@Nullable Term from) {
      int first = from == null ? -1 : from.deck();
      Expr.Atom value = first < 0 ? save(origin.value()) : pools.origin(first).value();
      Expr.Atom count =
          origin.form() == Origin.Form.DEALT ? copy(origin.count()) : save(origin.count());
      boolean dependent =
          !ranges.of(origin.count()).isConstant()
              && read.origins().stream()
                  .anyMatch(other -> other.isKnown() && term(other.value(), lazy) != null);
      int at =
          pools.add(
              origin.with(value, count, first),
              read,
              origin.isKnown() ? 1 : ranges.of(origin).lists(),
              dependent);
      deck = read.isOf(Origin.Form.DEALT) ? (first < 0 ? at : first) : -1;
      return List.of(Sieve.origins(at, at + 1));
    }

    /** The dice of some of the step's own origins. */
    private List<Sieve> joined(int from, int to) {
      List<Sieve> sieves = new ArrayList<>(origins.get(from));
      for (List<Sieve> next : origins.subList(from + 1, to)) {
        if (sieves.size() == 1 && next.size() == 1 && sieves.get(0).to() == next.get(0).from()) {
          sieves.set(0, Sieve.origins(sieves.get(0).from(), next.get(0).to()));
        } else {
          sieves.add(Sieve.of(Sieve.Op.JOIN, next));
        }
      }
      return sieves;
    }

    private List<Sieve> substituted(List<Sieve> sieves) {
      List<Sieve> all = joined(0, origins.size());
      for (Sieve sieve : sieves) {
        LazyPools.Term term = term(sieve.count(), lazy);
        if (sieve.op() == Sieve.Op.ORIGINS) {
          all = joined(sieve.from(), sieve.to());
        } else if (sieve.op() == Sieve.Op.VARIABLE) {
          all =
              new ArrayList<>(
                  term != null ? Objects.requireNonNull(term.sieves()) : known(sieve.count()));
        } else {
          List<Sieve> other = sieve.other().isEmpty() ? List.of() : substituted(sieve.other());
          all.add(
              new Sieve(
                  sieve.op(),
                  save(sieve.faces()),
                  sieve.end(),
                  parameter(sieve.count()),
                  other,
                  0,
                  0));
        }
      }
      return all;
    }

    private List<Sieve> known(Expr.Atom pool) {
      int at = pools.add(Origin.of(Origin.Form.HELD, save(pool), read.span()), read, 1, false);
      return List.of(Sieve.origins(at, at + 1));
    }

    private Faces save(Faces faces) {
      return ((Expr.Filter)
              ExprRewriter.map(new Expr.Filter(ZERO, faces), atom -> parameter((Expr.Atom) atom)))
          .faces();
    }

    private Expr.Atom parameter(Expr.Atom atom) {
      if (atom instanceof Expr.Load variable && !saved.containsKey(variable.slot())) {
        variety *= 1.0 + Math.min(ranges.of(atom).width(), LazyPools.FEW_POOLS);
      }
      return save(atom);
    }

    /** An operand that keeps the value which this one has now. */
    private Expr.Atom save(Expr.Atom atom) {
      return atom instanceof Expr.Load variable
          ? saved.computeIfAbsent(variable.slot(), slot -> copy(atom))
          : atom;
    }

    private Expr.Load copy(Expr.Atom atom) {
      Expr.Load copy = cleared(atom.type());
      steps.add(new Step.Copy(copy, atom));
      return copy;
    }

    /** A new variable, which holds 0 in trials that do not come this way. */
    private Expr.Load cleared(Type type) {
      Expr.Load variable = names.variable(type);
      clearing.add(new Step.Copy(variable, ZERO));
      return variable;
    }
  }
}
