package rollbook.internal.check.lint;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.Assignment;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.ReachingAssignments;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.check.resolve.ScoringRule;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;

/**
 * Refuses a {@code cancel} or an {@code otherwise} that does not stand with the rules that it bears
 * on.
 */
final class PartedRules {
  // What was last done to the roll.
  private static final Variable ROLLED = new Variable("rolled", 0, true);
  private static final Variable SCORED = new Variable("scored", 1, true);
  private static final Variable CANCELLED = new Variable("cancelled", 2, true);

  private PartedRules() {}

  static void find(ResolvedBody body, Set<Diagnostic> found) {
    if (body.scope().file().hasUnreadText()) {
      return;
    }
    ReachingAssignments above =
        new ReachingAssignments(
            body.graph(),
            ReachingAssignments.Mode.LATEST_ABOVE,
            node -> {
              if (!scoresTheRoll(node)) {
                return body.rolledBy(node).isEmpty() ? List.of() : List.of(ROLLED);
              }
              return List.of(cancel(node) != null && adds(node) ? CANCELLED : SCORED);
            });
    for (FlowNode node : body.graph().nodes()) {
      Diagnostic error =
          node.rules().isEmpty()
              ? null
              : check(node, scoresTheRoll(node) ? above.latest(node) : null);
      if (error != null) {
        found.add(error);
      }
    }
  }

  private static boolean scoresTheRoll(FlowNode node) {
    return node.rules().stream().anyMatch(rule -> ScoringRule.readsTheRoll(rule.rule()));
  }

  private static boolean adds(FlowNode node) {
    return node.rules().stream().anyMatch(rule -> rule.points() != null);
  }

  private static @Nullable Span cancel(FlowNode node) {
    return node.rules().stream()
        .filter(rule -> rule.points() == null)
        .map(ScoringRule::span)
        .findFirst()
        .orElse(null);
  }

  private static @Nullable Diagnostic check(FlowNode node, @Nullable Assignment above) {
    Span cancel = cancel(node);
    ScoringRule first = node.rules().get(0);
    for (Assignment source : above == null ? List.<Assignment>of() : above.sources()) {
      FlowNode earlier = Objects.requireNonNull(source.node());
      if (cancel != null && !source.variable().equals(ROLLED)) {
        return parted(cancel, earlier.rules().get(0));
      } else if (source.variable().equals(CANCELLED)) {
        return parted(Objects.requireNonNull(cancel(earlier)), first);
      }
    }
    if (cancel != null && !adds(node)) {
      return Diagnostic.error(
          "parted-cancel",
          cancel,
          "`cancel` voids what the scoring rules beside it add, and none stands beside it.",
          "Put it next to them, or set the name outright: `damage = 0 if three 1s`.");
    }
    return !first.rule().otherwise()
        ? null
        : Diagnostic.error(
            "stray-otherwise",
            first.span(),
            "No scoring rule stands right above this `otherwise`.",
            "Move it below the rules that it gives way to, or leave `otherwise` out.");
  }

  private static Diagnostic parted(Span cancel, ScoringRule other) {
    return Diagnostic.error(
        "parted-cancel",
        cancel,
        "This `cancel` is parted from the rule on line "
            + other.span().line()
            + ", which scores the same roll, so it is unclear what it cancels.",
        "Put the scoring rules of one roll together, with no other statement between them. A rule"
            + " may end in `if C`.");
  }
}
