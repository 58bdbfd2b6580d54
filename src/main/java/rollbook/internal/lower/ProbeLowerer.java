package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.Suspicion;
import rollbook.internal.check.Suspicion.Probe;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Question;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Statement;

/** Adds to a trial the code that notes whether each probe has come about. */
final class ProbeLowerer {
  private final List<Probe> probes = new ArrayList<>();
  private final IdentityHashMap<Statement, List<Probe>> due = new IdentityHashMap<>();
  private final IdentityHashMap<Probe, Expr.Load> flags = new IdentityHashMap<>();
  final IdentityHashMap<Probe, Integer> places = new IdentityHashMap<>();

  ProbeLowerer(List<Suspicion> suspicions) {
    for (Suspicion suspicion : suspicions) {
      add(suspicion.impossible());
      add(suspicion.reached());
    }
  }

  private void add(@Nullable Probe probe) {
    if (probe != null && places.putIfAbsent(probe, probes.size()) == null) {
      probes.add(probe);
      if (probe.before() != null) {
        due.computeIfAbsent(probe.before(), key -> new ArrayList<>()).add(probe);
      }
    }
  }

  /** Looks at the probes of a statement that is about to run. */
  void before(Statement statement, FrameLowerer frame, List<Stmt> out) {
    for (Probe probe : due.getOrDefault(statement, List.of())) {
      Expr.Load flag = new Expr.Load(frame.temporary(Type.WHOLE), Type.WHOLE);
      flags.put(probe, flag);
      out.add(new Stmt.Assign(flag.slot(), ExprBuilder.or(flag, happens(probe, frame))));
    }
  }

  /** The chance of each probe, once the trial has been lowered. */
  List<Question> questions(FrameLowerer frame) {
    List<Question> questions = new ArrayList<>();
    for (Probe probe : probes) {
      Expr happened =
          probe.before() == null
              ? happens(probe, frame)
              : Objects.requireNonNullElse(flags.get(probe), ExprBuilder.ZERO);
      questions.add(new Question("", new Question.Chance(happened), null, probe.part().span()));
    }
    return questions;
  }

  private static Expr happens(Probe probe, FrameLowerer frame) {
    Expression condition = probe.condition();
    Expr written =
        condition instanceof Expression.EndedIn ended
            ? new ExpressionLowerer(frame).visitEndedIn(ended)
            : frame.value(condition);
    Expr differs =
        ExprBuilder.binary(
            BinaryOp.NOT_EQUAL, written, fixed(condition, probe, frame), condition.span());
    return probe.given() == null ? differs : ExprBuilder.and(frame.value(probe.given()), differs);
  }

  private static Expr fixed(Expression node, Probe probe, FrameLowerer frame) {
    if (node.equals(probe.part())) {
      return probe.fixed() ? ExprBuilder.ONE : ExprBuilder.ZERO;
    }
    if (frame.body.meaning(node) instanceof Expression.Binary both
        && (both.operator() == Operator.AND || both.operator() == Operator.OR)) {
      Expr left = fixed(both.left(), probe, frame);
      Expr right = fixed(both.right(), probe, frame);
      return both.operator() == Operator.AND
          ? ExprBuilder.and(left, right)
          : ExprBuilder.or(left, right);
    }
    return frame.value(node);
  }
}
