package rollbook.internal.check.lint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import rollbook.internal.check.resolve.Assignment;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Statement;

/** Refuses events and named counts that do not do what their words suggest. */
final class Events {
  private static final List<String> ENDINGS = List.of("win", "lose", "tie", "break", "stop");

  private Events() {}

  static void find(TypedBody body, Set<Diagnostic> found) {
    List<FlowNode> nodes = body.resolved().graph().nodes();
    for (FlowNode node : nodes) {
      if (node.statement() instanceof Statement.Assign assign
          && assign.value() instanceof Idiom idiom) {
        List<Findings> readers =
            body.findings().stream()
                .filter(
                    findings -> findings.namesRead.contains(body.scope().variable(assign.name())))
                .toList();
        if (idiom.form() == Idiom.Form.EVENT
            && isUnread(readers, body)
            && !body.scope().file().hasUnreadText()) {
          found.add(unread(assign, idiom.operands().get(0).span().text()));
        } else if (idiom.form() == Idiom.Form.COUNTED) {
          changedLater(assign, node, body.resolved(), found);
        } else if ((idiom.form() == Idiom.Form.EVENT || idiom.form() == Idiom.Form.CHANCE)
            && isReadAfterItsLoop(node, readers, nodes)) {
          String name = assign.name().text();
          found.add(
              Diagnostic.error(
                  "two-readings",
                  assign.span(),
                  "After the loop, `" + name + "` could mean in its last pass, or in any pass.",
                  "For the last, set it with `=`: `" + name + " = ...`.",
                  "For any, count the passes: `add 1 to "
                      + name
                      + " if ...`, and ask about `"
                      + name
                      + " >= 1`."));
        }
      }
    }
  }

  /** What is shown for a file that asks nothing does not count as reading. */
  private static boolean isUnread(List<Findings> readers, TypedBody body) {
    FileSymbols file = body.scope().file();
    FlowNode end = body.resolved().graph().end();
    return readers.stream()
        .allMatch(
            reader ->
                reader.node.equals(end)
                    && !file.asks()
                    && file.questions().isEmpty()
                    && file.examples().isEmpty());
  }

  private static Diagnostic unread(Statement.Assign event, String condition) {
    String name = event.name().text();
    List<String> fixes = new ArrayList<>();
    Spelling.nearest(name, ENDINGS)
        .or(
            () ->
                ENDINGS.stream()
                    .filter(
                        word ->
                            name.length() == 2
                                && word.length() == 3
                                && word.indexOf(name.charAt(1), word.indexOf(name.charAt(0)) + 1)
                                    > 0
                                && word.contains(name.substring(0, 1)))
                    .findFirst())
        .ifPresent(word -> fixes.add("Did you mean `" + word + " if " + condition + "`?"));
    fixes.add("To keep it as a name, write `" + name + " = (" + condition + ")`.");
    return Diagnostic.error(
        "unread-event",
        event.span(),
        "This sets `" + name + "`, which nothing reads; it does not end the trial.",
        fixes.toArray(String[]::new));
  }

  private static boolean isReadAfterItsLoop(
      FlowNode event, List<Findings> readers, List<FlowNode> nodes) {
    return nodes.subList(0, event.index()).stream()
        .anyMatch(
            loop ->
                loop.loopEnd() > event.index()
                    && readers.stream().anyMatch(reader -> reader.node.index() >= loop.loopEnd()));
  }

  private static void changedLater(
      Statement.Assign count, FlowNode at, ResolvedBody body, Set<Diagnostic> found) {
    Assignment roll = body.latestRoll(at);
    List<FlowNode> nodes = body.graph().nodes();
    for (FlowNode node : nodes.subList(at.index(), nodes.size())) {
      Assignment changed = body.latestRoll(node);
      if (node.statement() instanceof Statement.InPlace change
          && roll != null
          && changed != null
          && !Collections.disjoint(roll.sources(), changed.sources())
          && (change.pool() == null
              || body.rollVariables(node).contains(body.scope().variable(change.pool())))) {
        found.add(
            Diagnostic.error(
                "two-readings",
                change.span(),
                "`"
                    + count.name().text()
                    + "` is counted above, so it is unclear whether this changes it.",
                "To count after the change, move line " + count.span().line() + " below this one.",
                "To count before it, set the name with `=`: `"
                    + count.name().text()
                    + " = count of ...`."));
      }
    }
  }
}
