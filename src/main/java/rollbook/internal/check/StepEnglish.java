package rollbook.internal.check;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change.Action;

/** Says one step of a trial in English, as a clause. */
final class StepEnglish {
  private final English english;
  private final Outline outline;
  private final PhraseEnglish phrases;

  StepEnglish(English english, Outline outline) {
    this.english = english;
    this.outline = outline;
    this.phrases = new PhraseEnglish(english, outline);
  }

  String rule(Statement.Rule rule, String verb) {
    Phrase trigger = Objects.requireNonNull(Triggers.phrase(rule));
    String lead =
        (rule.otherwise() ? "only if no rule above fired: " : "")
            + (trigger instanceof Phrase.Count each
                ? "for each " + phrases.match(each.match(), each.pool(), false)
                : "if " + english.of(trigger))
            + ", ";
    if (rule.amount() == null) {
      return lead
          + (rule.tally() == null
              ? "this roll " + verb + " nothing"
              : "this roll adds nothing to " + rule.tally().text());
    }
    Expression amount = Scoring.amount(rule, outline);
    boolean fixed =
        english.resolved(amount) instanceof Expression.Literal
            || amount instanceof Expression.Name
            || amount instanceof Expression.Unary;
    String often =
        !(trigger instanceof Phrase.Count)
            ? ", once"
            : fixed ? "" : ", rolling any dice anew each time";
    return lead
        + added(rule.verb() == Statement.Verb.COST, amount, Scoring.tally(rule, outline))
        + often;
  }

  private String added(boolean subtract, Expression amount, Name name) {
    return (subtract ? "subtract " : "add ")
        + english.number(amount, Level.SUM)
        + (subtract ? " from " : " to ")
        + english.of(name);
  }

  String loop(Statement s) {
    if (s instanceof Statement.Repeat loop) {
      return "do this " + english.count(loop.count()) + " times";
    } else if (s instanceof Statement.For loop) {
      return "do this with "
          + english.of(loop.name())
          + " as each whole number from "
          + english.of(loop.from())
          + " to "
          + english.of(loop.to())
          + ", in turn";
    }
    Statement.Loop loop = (Statement.Loop) s;
    if (loop.condition() == null || loop.test() == Statement.Loop.Test.UNTIL_AFTER) {
      return "do this again and again";
    }
    return "do this "
        + (loop.test() == Statement.Loop.Test.WHILE ? "as long as " : "until ")
        + english.truth(loop.condition())
        + ", looking before each pass";
  }

  String step(Statement s) {
    if (s instanceof Statement.Roll roll) {
      boolean coins =
          roll.dice().get(0) instanceof Phrase.Several several
              && several.thing().key().startsWith("coin");
      return (coins ? "flip " : "roll ") + english.list(roll.dice(), " and ") + called(roll.name());
    } else if (s instanceof Statement.Draw draw) {
      return "draw "
          + english.count(draw.count())
          + " from "
          + draw.deck().text()
          + " without putting any back"
          + called(draw.name());
    } else if (s instanceof Statement.Shuffle shuffle) {
      return "put every card back into " + shuffle.deck().text();
    } else if (s instanceof Statement.Assign assign) {
      Expression value = assign.value();
      Level level = Level.of(value);
      boolean truth =
          (level != Level.CONDITIONAL && level.compareTo(Level.COMPARISON) <= 0)
              || value instanceof Phrase.Has
              || value instanceof Phrase.OfAKind
              || value instanceof Phrase.Straight;
      return "let "
          + english.of(assign.name())
          + " be "
          + (truth ? "whether " : "")
          + english.of(value);
    } else if (s instanceof Statement.Add add) {
      return added(add.subtract(), add.amount(), add.name());
    } else if (s instanceof Statement.Finish finish) {
      return "the trial is " + English.ended(finish.outcome()) + ", and ends there";
    } else if (s instanceof Statement.Give give) {
      return "the result is " + english.of(give.value()) + ", and nothing more is done";
    } else if (s instanceof Statement.Change change) {
      return change(change);
    } else if (s instanceof Statement.Explode explode) {
      String limit =
          explode.limit() == null
              ? "without limit"
              : "up to " + english.count(explode.limit()) + " extra for each starting die";
      return "for each die"
          + phrases.in(explode.pool())
          + " that shows "
          + english.faces(explode.faces())
          + ", roll another"
          + (explode.sameDie() ? " and add it into that die" : "")
          + ", and likewise for the new dice, "
          + limit;
    }
    return s instanceof Statement.Break ? "stop repeating" : "the trial ends there";
  }

  private String called(@Nullable Name name) {
    return name == null ? "" : ", and call that " + english.of(name);
  }

  private String change(Statement.Change change) {
    String in = phrases.in(change.pool());
    String dice = "the dice" + in + " that show the most common face (the highest on a tie)";
    if (change.selection() instanceof Statement.Selection.End end) {
      String count = english.count(end.count());
      dice =
          "the "
              + (end.highest() ? "highest " : "lowest ")
              + (count.equals("one") ? "die (just one, even on a tie)" : count + " dice")
              + in;
    } else if (change.selection() instanceof Statement.Selection.Showing showing) {
      dice = "the dice" + in + " that show " + english.faces(showing.faces());
    }
    Action action = change.action();
    return (action == Action.KEEP ? "keep only " : action == Action.DROP ? "drop " : "reroll ")
        + (change.allBut() ? "all but " : "")
        + dice
        + (action == Action.REROLL_ONCE
            ? ", once"
            : action == Action.REROLL_UNTIL_NONE ? ", again and again until none is left" : "");
  }
}
