package rollbook.internal.syntax;

import java.util.List;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Statement.Change.Action;

/** Writes the steps of a trial, with the lines inside a block after the indent. */
record StatementWording(ExpressionWording out, String indent)
    implements Statement.Visitor<ExpressionWording> {
  /** Writes the body, and starts the line that closes it. */
  ExpressionWording block(List<Statement> body) {
    for (Statement statement : body) {
      out.text("\n  " + indent);
      statement.accept(new StatementWording(out, indent + "  "));
    }
    return out.text("\n" + indent);
  }

  @Override
  public ExpressionWording visitRoll(Statement.Roll node) {
    return out.text("roll ").list(node.dice()).optional(" as ", node.name());
  }

  @Override
  public ExpressionWording visitDraw(Statement.Draw node) {
    return out.text(node.adds() ? "draw another " : "draw ")
        .value(node.count())
        .text(" from ")
        .value(node.deck())
        .text(node.replaced() ? " with replacement" : "")
        .optional(" as ", node.name());
  }

  @Override
  public ExpressionWording visitShuffle(Statement.Shuffle node) {
    return out.text("shuffle ").value(node.deck());
  }

  @Override
  public ExpressionWording visitAssign(Statement.Assign node) {
    if (node.value() instanceof Idiom sentence
        && sentence.form() != Idiom.Form.SAID
        && sentence.span().equals(node.span())) {
      return out.value(sentence);
    }
    return out.value(node.name())
        .text(" = ")
        .value(
            node.value(), node.value().level() == Level.COMPARISON ? Level.SUM : Level.CONDITIONAL);
  }

  @Override
  public ExpressionWording visitAdd(Statement.Add node) {
    return out.text(node.subtract() ? "subtract " : "add ")
        .value(node.amount())
        .text(node.subtract() ? " from " : " to ")
        .value(node.name());
  }

  @Override
  public ExpressionWording visitChoose(Statement.Choose node) {
    return out.text(node.opponent() ? "opponent chooses " : "choose ")
        .value(node.name())
        .text(" from ")
        .list(node.options())
        .optional(" to ", node.last());
  }

  @Override
  public ExpressionWording visitFinish(Statement.Finish node) {
    return List.of("win", "lose", "tie").contains(node.outcome())
        ? out.text(node.outcome())
        : out.text("outcome ").quoted(node.outcome());
  }

  @Override
  public ExpressionWording visitBreak(Statement.Break node) {
    return out.text("break");
  }

  @Override
  public ExpressionWording visitStop(Statement.Stop node) {
    return out.text("stop");
  }

  @Override
  public ExpressionWording visitGive(Statement.Give node) {
    return out.text("give ").value(node.value());
  }

  @Override
  public ExpressionWording visitBroken(Statement.Broken node) {
    return out.text(node.span().text());
  }

  @Override
  public ExpressionWording visitDeclaration(Declaration node) {
    return node.acceptDeclaration(new DeclarationWording(out));
  }

  @Override
  public ExpressionWording visitRepeat(Statement.Repeat node) {
    out.text("repeat ").value(node.count()).text(" times");
    return block(node.body()).text("end");
  }

  @Override
  public ExpressionWording visitFor(Statement.For node) {
    out.text("for ")
        .value(node.name())
        .text(" from ")
        .value(node.from())
        .text(" to ")
        .value(node.to());
    return block(node.body()).text("end");
  }

  @Override
  public ExpressionWording visitForEach(Statement.ForEach node) {
    out.text("for ").value(node.name()).text(" in ").value(node.pool());
    return block(node.body()).text("end");
  }

  @Override
  public ExpressionWording visitLoop(Statement.Loop node) {
    out.text("repeat");
    if (node.test() == Statement.Loop.Test.UNTIL_AFTER) {
      return block(node.body()).optional("until ", node.condition());
    }
    out.optional(
        node.test() == Statement.Loop.Test.WHILE ? " while " : " until ", node.condition());
    return block(node.body()).text("end");
  }

  @Override
  public ExpressionWording visitIf(Statement.If node) {
    List<Statement> otherwise = node.otherwise();
    if (!node.block() && otherwise.isEmpty()) {
      return node.then().get(0).accept(this).text(" if ").value(node.condition(), Level.OR);
    }
    out.text("if ").value(node.condition(), Level.OR);
    if (!node.block() && !(otherwise.get(0) instanceof Statement.If)) {
      out.text(" then ");
      node.then().get(0).accept(this).text(" otherwise ");
      return otherwise.get(0).accept(this);
    }
    block(node.then()).text(otherwise.isEmpty() ? "" : "otherwise");
    if (otherwise.size() == 1 && otherwise.get(0) instanceof Statement.If next && next.block()) {
      out.text(" ");
      return visitIf(next);
    }
    return (otherwise.isEmpty() ? out : block(otherwise)).text("end");
  }

  @Override
  public ExpressionWording visitRule(Statement.Rule node) {
    out.text(node.otherwise() ? "otherwise " : "");
    String verb = " " + node.verb().word();
    if (node.trigger() instanceof Phrase.Count each) {
      out.text("each ").match(each.match(), false).pool(" in ", each.pool()).text(verb + "s");
    } else {
      out.value(node.trigger()).text(verb);
    }
    Name tally = node.tally();
    return out.optional(" ", node.amount())
        .optional(" ", tally == null || tally.key().equals(node.verb().tally()) ? null : tally);
  }

  @Override
  public ExpressionWording visitExplode(Statement.Explode node) {
    return out.text("explode ")
        .faces(node.faces(), true, false)
        .optional(" up to ", node.limit())
        .text(node.limit() == null ? "" : " times")
        .text(node.sameDie() ? " into the same die" : "")
        .optional(" in ", node.pool());
  }

  @Override
  public ExpressionWording visitChange(Statement.Change node) {
    Action action = node.action();
    out.text(action == Action.KEEP ? "keep " : action == Action.DROP ? "drop " : "reroll ")
        .text(node.allBut() ? "all but " : "");
    return node.selection().accept(new SelectionWording(out, action)).optional(" in ", node.pool());
  }

  private record SelectionWording(ExpressionWording out, Action action)
      implements Statement.Selection.Visitor<ExpressionWording> {
    @Override
    public ExpressionWording visitEnd(Statement.Selection.End node) {
      return out.extreme(node.highest(), node.count());
    }

    @Override
    public ExpressionWording visitSingles(Statement.Selection.Singles node) {
      return out.text("singles");
    }

    @Override
    public ExpressionWording visitMostCommon(Statement.Selection.MostCommon node) {
      return out.text("most common");
    }

    @Override
    public ExpressionWording visitShowing(Statement.Selection.Showing node) {
      return out.faces(node.faces(), true, false)
          .text(
              action == Action.REROLL_ONCE
                  ? " once"
                  : action == Action.REROLL_UNTIL_NONE ? " until none" : "");
    }
  }
}
