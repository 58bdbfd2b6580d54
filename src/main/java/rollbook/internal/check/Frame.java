package rollbook.internal.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Statement;

/**
 * The names and slots of a trial or of one routine.
 *
 * <p>What a name holds can depend on text further down, so the text is lowered again and again
 * until a pass learns nothing new. Only that pass's code and diagnostics count.
 */
final class Frame {
  static final String THE_ROLL = "the roll";
  private static final int MOST_PASSES = 100;

  final Lowering lowering;

  /** Each name that the text sets, by key, as first spelled. */
  final Map<String, String> names;

  /** Whether the code tells what it does. */
  final boolean narrating;

  final Values values = new Values(this);
  final Set<Span> readRolls = new HashSet<>();
  Flow flow = new Flow();

  /** How many places that roll dice have been lowered in this pass. */
  int dicePlaces;

  /** The first statement in the text that makes a roll. */
  @Nullable Span firstRoll;

  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final IdentityHashMap<Statement, Flow> backEdges = new IdentityHashMap<>();
  private final List<Type> temporaries = new ArrayList<>();
  private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
  private int namedSlots;
  private boolean learnt;

  Frame(Lowering lowering, Map<String, String> names, boolean narrating) {
    this.lowering = lowering;
    this.names = names;
    this.narrating = narrating;
  }

  /** Runs the pass until it learns nothing new, and gives what it made the last time. */
  <T> T settle(Span whole, Supplier<T> pass) {
    for (int passes = 0; passes < MOST_PASSES; passes++) {
      flow = new Flow();
      dicePlaces = 0;
      temporaries.clear();
      diagnostics.clear();
      values.names.startPass();
      learnt = false;
      T made = pass.get();
      if (!learnt) {
        return made;
      }
    }
    throw Refusal.at(
        "limit",
        whole,
        "Names here take their values from names further down, in a chain longer than the limit of "
            + MOST_PASSES
            + ".",
        "Give each of them a first value above the loop.");
  }

  void report(Diagnostic diagnostic) {
    diagnostics.add(diagnostic);
  }

  void report(Collection<Diagnostic> more) {
    diagnostics.addAll(more);
  }

  /** Does the work, and reports what it refuses. */
  void attempt(Runnable work) {
    try {
      work.run();
    } catch (Refusal refusal) {
      report(refusal.diagnostics());
    }
  }

  boolean hasErrors() {
    return diagnostics.stream().anyMatch(Diagnostic::isError);
  }

  List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }

  int temporary(Type type) {
    temporaries.add(type);
    return namedSlots + temporaries.size() - 1;
  }

  /** Stores a number in a new slot, and gives the expression that reads it. */
  Expr.Load stored(Expr number, List<Stmt> out) {
    int slot = temporary(number.type());
    out.add(new Stmt.Assign(slot, number));
    return new Expr.Load(slot, number.type());
  }

  List<Type> slots() {
    List<Type> slots = new ArrayList<>(Collections.nCopies(namedSlots, Type.POOL));
    for (Variable variable : variables.values()) {
      slots.set(variable.slot, variable.type());
    }
    slots.addAll(temporaries);
    return List.copyOf(slots);
  }

  Collection<Variable> variables() {
    return variables.values();
  }

  /** The variable with this key; one that the text does not set is hidden. */
  Variable variable(String key) {
    Variable variable = variables.get(key);
    if (variable == null) {
      variable = new Variable(names.getOrDefault(key, key), namedSlots++, !names.containsKey(key));
      variables.put(key, variable);
      learnt = true;
    }
    return variable;
  }

  /** Notes that a variable is given a value of this kind here. */
  void give(Variable variable, Kind kind, Span span) {
    if (variable.kind.isUnknown()) {
      variable.wordy = kind.hasWords();
    }
    // The unnamed roll is a new roll each time, so it may have words here and a sum there.
    boolean unnamedDice = variable.name.equals(THE_ROLL) && kind.isPool();
    Kind wider = variable.kind.or(unnamedDice ? Kind.pool(Contents.EMPTY) : kind);
    learnt |= !wider.equals(variable.kind);
    variable.kind = wider;
    variable.firstSet = variable.firstSet == null ? span : variable.firstSet;
    flow.set(variable, kind);
    if (kind.isPool() && (kind.hasWords() || narrating || lowering.outline.listsWays())) {
      readFaces(variable);
    }
    if (wider.sort() == Kind.Sort.CLASH && !kind.isUnknown() && kind.hasWords() != variable.wordy) {
      report(
          Diagnostic.error(
              "type",
              span,
              (variable.hidden ? "This gives " : "`" + variable.name + "` is given ")
                  + (variable.wordy ? "a number here, but a word" : "a word here, but a number")
                  + " elsewhere.",
              "Keep to words or to numbers; a second name can hold the other."));
    }
  }

  /** Gives a variable a value, in whichever form is read from it. */
  void store(Variable variable, Value value, Span span, List<Stmt> out) {
    give(variable, value.kind(), span);
    if (variable.kind.sort() == Kind.Sort.CLASH) {
      return;
    }
    Value stored = value;
    if (variable.facesRead && (value.kind().isPool() || variable.kind.isPool())) {
      Expr.Load dice = readFaces(variable);
      Expr made = value.dice(span);
      // A die's sides may be needed again by a reroll, so their slot must outlive the expression.
      for (; made instanceof Expr.Let let; made = let.body()) {
        out.add(new Stmt.Assign(let.slot(), let.value()));
      }
      out.add(new Stmt.Assign(dice.slot(), made));
      stored = Value.pool(dice, value.contents());
      if (variable.kind.isPool() || value.kind().hasWords() != variable.kind.hasWords()) {
        return;
      }
    }
    out.add(new Stmt.Assign(variable.slot, stored.plain(span)));
  }

  /** The slot with a variable's dice. */
  Expr.Load readFaces(Variable variable) {
    learnt |= !variable.facesRead;
    variable.facesRead = true;
    if (!variable.kind.isPool() && variable.diceSlot < 0) {
      variable.diceSlot = namedSlots++;
      learnt = true;
    }
    return new Expr.Load(variable.kind.isPool() ? variable.slot : variable.diceSlot, Type.POOL);
  }

  /** A variable's value, taken as the given kind. */
  Value read(Variable variable, Kind kind, Span span) {
    if (kind.isPool()) {
      Expr sum =
          variable.type() == Type.POOL
              ? new Expr.Measure(variable.load(), Reading.SUM, span)
              : variable.load();
      return new Value(kind, sum, () -> readFaces(variable));
    }
    return kind.isUnknown() || kind.sort() == Kind.Sort.CLASH
        ? Value.UNKNOWN
        : new Value(kind.hasWords() ? kind : variable.kind, variable.load(), null);
  }

  /** Takes into the flow what the end of a loop's body has been seen to bring back to its start. */
  void enterLoop(Statement loop) {
    Flow back = backEdges.get(loop);
    if (back != null) {
      flow.absorb(back);
    }
  }

  void closeLoop(Statement loop) {
    if (flow.reachable) {
      learnt |= backEdges.computeIfAbsent(loop, key -> new Flow()).absorb(flow);
    }
  }

  /** Adds a line of narration, in which each {@code %s} stands for one of the values. */
  void tell(List<Stmt> out, Span span, String format, Shown... shown) {
    if (narrating) {
      out.add(new Stmt.Tell(span, format, List.of(shown)));
    }
  }

  /** Text as it must stand in a line of narration. */
  static String told(String text) {
    return text.replaceAll("\\s+", " ").replace("%", "%%");
  }
}
