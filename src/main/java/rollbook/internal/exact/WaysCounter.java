package rollbook.internal.exact;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.exact.plan.Planner;
import rollbook.internal.exact.plan.QuestionPlan;
import rollbook.internal.exact.pool.DieSolver;
import rollbook.internal.exact.pool.FaceDistribution;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.run.PlanRunner;
import rollbook.internal.source.Span;

/**
 * Counts the combinations and the orderings of a roll that meet a condition: each is a chance, with
 * either as the equally likely cases. It lists the first few by a search that goes down a branch
 * only when the rest of the dice can still meet the condition.
 */
final class WaysCounter {
  private static final int LISTED = 40;
  private static final long LISTING_STEPS = 30_000_000;

  private final OddsFinder trial;
  private final Budget budget;
  private final Question question;
  private final Question.Ways ask;
  private final Planner.Goal goal;
  private final long dice;
  private final FaceDistribution die;
  private final long sides;
  private final List<Answer.Combination> listed = new ArrayList<>();

  WaysCounter(OddsFinder trial, Question question, Question.Ways ask) {
    this.trial = trial;
    this.budget = trial.budget;
    this.question = question;
    this.ask = ask;
    Expr given = question.given();
    Expr condition =
        given == null
            ? ask.condition()
            : new Expr.Choose(given, ask.condition(), new Expr.Const(0), Type.WHOLE);
    goal = new Planner.Goal(List.of(condition), null, 1, false);
    die = DieSolver.ofFixed(ask.dice().die(), trial.limits, ask.dice().span(), budget);
    dice = ((Expr.Const) ask.dice().count()).value();
    sides = die.faces();
  }

  Answer answer() {
    long held = budget.held();
    try {
      Odds odds = trial.odds(goal.values(), null, 1, null, question.span());
      if (odds.approximate()) {
        throw Budget.exceeded().because("its roll has too many ways to count", ask.dice().span());
      }
      BigInteger rolls = budget.power(BigInteger.valueOf(sides), dice);
      BigInteger orderings = odds.whereTrue().multiply(rolls).divide(odds.total());
      QuestionPlan plan =
          new Planner(trial.limits, question.span(), budget)
              .plan(trial.program, goal, trial.program.slots().size(), false);
      Arithmetic arithmetic = new Arithmetic(budget, 0);
      PlanRunner machine = new PlanRunner(plan, arithmetic, trial.limits, true);
      Odds combined = Odds.of(machine.run(), plan, machine, arithmetic);
      BigInteger all = budget.binomial(dice + sides - 1, dice);
      BigInteger combinations = combined.whereTrue().multiply(all).divide(combined.total());
      budget.release(budget.held() - held);
      list(combinations.min(BigInteger.valueOf(LISTED)).intValue());
      return new Answer.Ways(question.label(), combinations, orderings, rolls, List.copyOf(listed));
    } finally {
      budget.release(budget.held() - held);
    }
  }

  private void list(int wanted) {
    long ceiling = budget.stopAt(budget.spent() + Math.min(budget.left(), LISTING_STEPS));
    try {
      if (wanted > 0) {
        new Search(wanted).from(Multiset.EMPTY, 0, dice);
      }
    } catch (OverBudget e) {
      // The totals stand, with a shorter list.
      if (e.outlook() == OverBudget.Outlook.CANCELLED) {
        throw e;
      }
    } finally {
      budget.stopAt(ceiling);
    }
  }

  private final class Search {
    private final int wanted;
    private final PlanRunner machine;

    /** Plans the trial with its roll made of some known dice, and others above some face. */
    Search(int wanted) {
      this.wanted = wanted;
      Program program = trial.program;
      int first = program.slots().size();
      List<Type> slots = new ArrayList<>(program.slots());
      slots.addAll(List.of(Type.POOL, Type.WHOLE, Type.WHOLE));
      Faces passed =
          Faces.between(new Expr.Const(die.face(0)), new Expr.Load(first + 2, Type.WHOLE));
      Span span = ask.dice().span();
      Expr rest =
          new Expr.Dice(
              new Expr.Load(first + 1, Type.WHOLE),
              new Die.Rerolled(ask.dice().die(), passed, false),
              span);
      Expr roll = new Expr.Join(List.of(new Expr.Load(first, Type.POOL), rest), span);
      List<Stmt> steps = new ArrayList<>();
      for (Stmt step : program.trial()) {
        boolean rolls =
            step instanceof Stmt.Assign assign
                && assign.slot() == ask.slot()
                && assign.value() instanceof Expr.Dice;
        steps.add(rolls ? new Stmt.Assign(ask.slot(), roll) : step);
      }
      Program partial = new Program(slots, steps, List.of(), program.decks(), program.words());
      QuestionPlan plan = new Planner(trial.limits, span, budget).plan(partial, goal, first, false);
      machine = new PlanRunner(plan, new Arithmetic(budget, 0), trial.limits, false);
    }

    /** Whether the known dice, with others from some side up, can meet the condition. */
    private boolean canMeet(Multiset known, long side, long others) {
      if (others > 0 && side >= sides) {
        return false;
      }
      WeightTable table =
          machine.run(machine.values().number(known), others, die.face(others == 0 ? 0 : side) - 1);
      boolean can = false;
      for (int row = 0; row < table.size(); row++) {
        can |= table.get(row, 0) == 0 && table.get(row, 1) != 0;
      }
      table.discard();
      return can;
    }

    /** Lists the ways on from known dice that can meet the condition. */
    void from(Multiset known, long least, long others) {
      if (others == 0) {
        add(known);
        return;
      }
      for (long side = least; listed.size() < wanted && canMeet(known, side, others); side++) {
        long face = die.face(side);
        long most = 0;
        for (long tooMany = others + 1; tooMany - most > 1; ) {
          long middle = (most + tooMany) / 2;
          if (canMeet(known.plus(Multiset.of(face, middle)), side, others - middle)) {
            most = middle;
          } else {
            tooMany = middle;
          }
        }
        for (long count = most; count > 0 && listed.size() < wanted; count--) {
          Multiset more = known.plus(Multiset.of(face, count));
          if (count == most || canMeet(more, side + 1, others - count)) {
            from(more, side + 1, others - count);
          }
        }
      }
    }

    private void add(Multiset known) {
      List<Outcome> faces = new ArrayList<>();
      BigInteger orderings = BigInteger.ONE;
      for (int at = 0; at < known.faces(); at++) {
        orderings = orderings.multiply(budget.binomial(dice - faces.size(), known.count(at)));
        long face = known.face(at);
        Outcome shown =
            Words.isWord(face)
                ? new Outcome.Word(trial.program.words().text(face))
                : new Outcome.Numeric(face, 1);
        faces.addAll(Collections.nCopies((int) known.count(at), shown));
      }
      listed.add(new Answer.Combination(faces, orderings));
    }
  }
}
