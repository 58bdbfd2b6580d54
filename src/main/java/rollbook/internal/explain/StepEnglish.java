package rollbook.internal.explain;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.ScoringRule;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;

/** Says one step of a trial in English, as a clause; of a block, only its first line. */
record StepEnglish(English english) implements Statement.Visitor<String> {
  String rule(ScoringRule rule, String verb) {
    Phrase trigger = Objects.requireNonNull(rule.trigger());
    String lead =
        (rule.guard() == null ? "" : "only if " + english.truth(rule.guard()) + ": ")
            + (rule.rule().otherwise() ? "only if no rule above fired: " : "")
            + (trigger instanceof Phrase.Count each
                ? "for each " + new PhraseEnglish(english).match(each.match(), each.pool(), false)
                : "if " + english.of(trigger))
            + ", ";
    ScoringRule.Points points = rule.points();
    if (points == null) {
      Name named = rule.rule().tally();
      return lead
          + (named == null
              ? "this roll " + verb + " nothing"
              : "this roll adds nothing to " + named.text());
    }
    Expression amount = points.amount();
    boolean fixed =
        english.resolved(amount) instanceof Literal
            || amount instanceof Name
            || amount instanceof Expression.Unary;
    return lead
        + added(rule.rule().verb() == Statement.Verb.COST, amount, points.tally())
        + (trigger.isTest() ? ", once" : fixed ? "" : ", rolling any dice anew each time");
  }

  private String added(boolean subtract, Expression amount, Name name) {
    return (subtract ? "subtract " : "add ")
        + english.number(amount, Level.SUM)
        + (subtract ? " from " : " to ")
        + english.of(name);
  }

  private String called(@Nullable Name name) {
    return name == null ? "" : ", and call that " + english.of(name);
  }

  private String in(Statement.InPlace statement) {
    return new PhraseEnglish(english).in(statement.pool());
  }

  @Override
  public String visitChoose(Statement.Choose node) {
    Expression first = node.options().get(0);
    String options =
        node.last() != null
            ? "a whole number from " + english.of(first) + " to " + english.of(node.last())
            : node.picksDice()
                ? "any of the dice of " + english.pool(first) + ", or none"
                : english.list(node.options(), " or ");
    return (node.opponent()
            ? "the opponent, playing against the aim, chooses "
            : "the player chooses ")
        + english.of(node.name())
        + ": "
        + options;
  }

  @Override
  public String visitIf(Statement.If node) {
    return "if " + english.truth(node.condition());
  }

  @Override
  public String visitRepeat(Statement.Repeat node) {
    return "do this " + english.count(node.count()) + " times";
  }

  @Override
  public String visitFor(Statement.For node) {
    return "do this with "
        + english.of(node.name())
        + " as each whole number from "
        + english.of(node.from())
        + " to "
        + english.of(node.to())
        + ", in turn";
  }

  @Override
  public String visitForEach(Statement.ForEach node) {
    return "do this with "
        + english.of(node.name())
        + " as the face of each die in "
        + english.pool(node.pool())
        + (english.body.type(node.pool()).hasWords() ? ", in turn" : ", from the highest");
  }

  @Override
  public String visitLoop(Statement.Loop node) {
    if (node.condition() == null || node.test() == Statement.Loop.Test.UNTIL_AFTER) {
      return "do this again and again";
    }
    return "do this "
        + (node.test() == Statement.Loop.Test.WHILE ? "as long as " : "until ")
        + english.truth(node.condition())
        + ", looking before each pass";
  }

  @Override
  public String visitRoll(Statement.Roll node) {
    if (node.dice().size() > 1 && node.dice().get(0) instanceof Expression.TheRoll) {
      return "roll "
          + english.list(node.dice().subList(1, node.dice().size()), " and ")
          + ", and add that to the roll"
          + called(node.name());
    }
    boolean coins =
        node.dice().get(0) instanceof Phrase.Several several
            && several.thing().key().startsWith("coin");
    return (coins ? "flip " : "roll ") + english.list(node.dice(), " and ") + called(node.name());
  }

  @Override
  public String visitDraw(Statement.Draw node) {
    return "draw "
        + english.count(node.count())
        + " from "
        + node.deck().text()
        + (node.replaced() ? ", putting each back before the next" : " without putting any back")
        + (node.adds() ? ", and add that to the roll" : "")
        + called(node.name());
  }

  @Override
  public String visitShuffle(Statement.Shuffle node) {
    return "put every card back into " + node.deck().text();
  }

  @Override
  public String visitAssign(Statement.Assign node) {
    Expression value = english.resolved(node.value());
    boolean test =
        (value.level() != Level.CONDITIONAL && value.level().compareTo(Level.COMPARISON) <= 0)
            || (value instanceof Phrase phrase && phrase.isTest());
    return "let " + english.of(node.name()) + " be " + (test ? "whether " : "") + english.of(value);
  }

  @Override
  public String visitAdd(Statement.Add node) {
    return added(node.subtract(), node.amount(), node.name());
  }

  @Override
  public String visitFinish(Statement.Finish node) {
    return "the trial is " + English.ended(node.outcome()) + ", and ends there";
  }

  @Override
  public String visitGive(Statement.Give node) {
    return "the result is " + english.of(node.value()) + ", and nothing more is done";
  }

  @Override
  public String visitBreak(Statement.Break node) {
    return "stop repeating";
  }

  @Override
  public String visitStop(Statement.Stop node) {
    return "the trial ends there";
  }

  @Override
  public String visitExplode(Statement.Explode node) {
    return "for each die"
        + in(node)
        + " that shows "
        + english.faces(node.faces())
        + ", roll another"
        + (node.sameDie() ? " and add it into that die" : "")
        + ", and likewise for the new dice, "
        + (node.limit() == null
            ? "without limit"
            : "up to " + english.count(node.limit()) + " extra for each starting die");
  }

  @Override
  public String visitChange(Statement.Change node) {
    String dice =
        (node.allBut() ? "all but " : "")
            + node.selection().accept(new SelectionEnglish(english, in(node)));
    return switch (node.action()) {
      case KEEP -> "keep only " + dice;
      case DROP -> "drop " + dice;
      case REROLL_ONCE -> "reroll " + dice + ", once";
      case REROLL_UNTIL_NONE -> "reroll " + dice + ", again and again until none is left";
    };
  }

  @Override
  public String visitRule(Statement.Rule node) {
    throw new IllegalStateException("rules are said together");
  }

  @Override
  public String visitBroken(Statement.Broken node) {
    throw new IllegalStateException("faulty text is refused");
  }

  @Override
  public String visitDeclaration(Declaration node) {
    throw new IllegalStateException("a declaration is no step");
  }

  private record SelectionEnglish(English english, String in)
      implements Statement.Selection.Visitor<String> {
    @Override
    public String visitEnd(Statement.Selection.End node) {
      String count = english.count(node.count());
      return "the "
          + (node.highest() ? "highest " : "lowest ")
          + (count.equals("one") ? "die (just one, even on a tie)" : count + " dice")
          + in;
    }

    @Override
    public String visitShowing(Statement.Selection.Showing node) {
      return "the dice" + in + " that show " + english.faces(node.faces());
    }

    @Override
    public String visitSingles(Statement.Selection.Singles node) {
      return "the dice" + in + " whose face no other die shows";
    }

    @Override
    public String visitMostCommon(Statement.Selection.MostCommon node) {
      return "the dice" + in + " that show the most common face (the highest on a tie)";
    }
  }
}
