package rollbook.internal.check.types;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.Assignment;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Statement;

/**
 * Infers the types of one body's assignments by a worklist. Each node is checked in the order of
 * the text, and again only when a type that it has read has grown since. Types only grow, so this
 * ends, and each node's latest findings stand.
 */
final class TypeInference {
  final TypeChecker checker;
  final TypedBody typed;

  private final ResolvedBody body;
  private final List<ValueType> arguments;
  private final Map<Assignment, ValueType> types = new HashMap<>();

  /** For each assignment and variable, the nodes that have read its type. */
  private final Map<Object, Set<FlowNode>> readers = new HashMap<>();

  private final BitSet stale = new BitSet();

  TypeInference(
      TypeChecker checker,
      ResolvedBody body,
      Declaration.@Nullable Named declaration,
      List<ValueType> arguments) {
    this.checker = checker;
    this.body = body;
    this.arguments = arguments;
    this.typed = new TypedBody(body, declaration);
    List<FlowNode> nodes = body.graph().nodes();
    nodes.forEach(node -> typed.findings.add(new Findings(node)));
    stale.set(0, nodes.size());
    for (int at = 0; at >= 0; at = stale.nextSetBit(stale.nextSetBit(at + 1) < 0 ? 0 : at + 1)) {
      stale.clear(at);
      Site site = new Site(this, nodes.get(at));
      site.attempt(() -> check(site));
      typed.findings.set(at, site.findings);
      learn(site.findings);
    }
  }

  private void check(Site site) {
    FlowNode node = site.findings.node;
    Statement statement = node.statement();
    if (statement != null) {
      statement.accept(new StatementChecker(site));
    } else if (!node.rules().isEmpty()) {
      new ScoringChecker(site).check(node.rules());
    } else if (node.index() == 0) {
      List<Variable> variables = List.copyOf(body.scope().variables());
      for (int at = 0; at < arguments.size(); at++) {
        site.give(variables.get(at), arguments.get(at), null, site.file.start());
      }
    }
  }

  /** Checks something that stands after the last statement, and sets nothing that they read. */
  Findings atEnd(Consumer<Site> work) {
    Site site = new Site(this, body.graph().end());
    site.attempt(() -> work.accept(site));
    typed.findings.add(site.findings);
    learn(site.findings);
    return site.findings;
  }

  ValueType read(Assignment value, FlowNode reader) {
    readers.computeIfAbsent(value, key -> new HashSet<>()).add(reader);
    return types.getOrDefault(value, ValueType.UNKNOWN);
  }

  ValueType read(Variable variable, FlowNode reader) {
    readers.computeIfAbsent(variable, key -> new HashSet<>()).add(reader);
    return typed.type(variable);
  }

  private void learn(Findings findings) {
    for (Findings.Given given : findings.given) {
      Variable variable = given.variable();
      // The unnamed roll is a new roll each time, so it may have words here and a sum there.
      boolean unnamedDice = variable.equals(body.scope().unnamedRoll()) && given.type().isPool();
      ValueType old = typed.type(variable);
      ValueType wider = old.or(unnamedDice ? ValueType.pool(Contents.EMPTY) : given.type());
      typed.variableTypes.put(variable, wider);
      if (!wider.equals(old)) {
        wake(variable);
      }
      Assignment value = body.values().after(findings.node, variable);
      if (value != null && !given.type().equals(types.put(value, given.type()))) {
        propagate(value);
      }
    }
  }

  /** Widens the merges that follow from an assignment. */
  private void propagate(Assignment changed) {
    Deque<Assignment> open = new ArrayDeque<>(List.of(changed));
    while (!open.isEmpty()) {
      Assignment value = open.pop();
      wake(value);
      for (Assignment merge : value.followers()) {
        ValueType old = types.getOrDefault(merge, ValueType.UNKNOWN);
        ValueType wider = old.or(Objects.requireNonNull(types.get(value)));
        if (merge.node() == null && !wider.equals(old)) {
          types.put(merge, wider);
          open.push(merge);
        }
      }
    }
  }

  private void wake(Object changed) {
    Set<FlowNode> nodes = readers.remove(changed);
    if (nodes != null) {
      nodes.forEach(node -> stale.set(node.index()));
    }
  }

  /** Refuses each value that does not fit the others that its variable is given. */
  TypedBody finish() {
    Map<Variable, Boolean> firstHasWords = new HashMap<>();
    for (Findings findings : typed.findings) {
      for (Findings.Given given : findings.given) {
        try {
          if (!given.type().isUnknown()) {
            checkFits(
                given,
                firstHasWords.computeIfAbsent(given.variable(), key -> given.type().hasWords()));
          }
        } catch (Refusal refusal) {
          findings.diagnostics.addAll(refusal.diagnostics());
        }
      }
    }
    return typed;
  }

  private void checkFits(Findings.Given given, boolean wordy) {
    Variable variable = given.variable();
    ValueType all = typed.type(variable);
    if (all.isClash() && given.type().hasWords() != wordy) {
      throw Refusal.at(
          "type",
          given.span(),
          (variable.hidden() ? "This gives " : "`" + variable.name() + "` is given ")
              + (wordy ? "a number here, but a word" : "a word here, but a number")
              + " elsewhere.",
          "Keep to words or to numbers; a second name can hold the other.");
    } else if (all.hasWords() && !all.isPool()) {
      given.type().requireOneValue(given.span());
    }
  }
}
