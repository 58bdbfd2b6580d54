package rollbook.internal.syntax;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Expression.Name;

/**
 * Writes trees as rule text in one unambiguous form. Two statements have the same wording when they
 * differ only in spacing, letter case or the choice among synonyms.
 */
public final class Wording {
  private final ExpressionWording out = new ExpressionWording(Name::key);

  private Wording() {}

  /** A statement; a block takes several lines. */
  public static String of(Statement statement) {
    Wording wording = new Wording();
    wording.statement(statement, "");
    return wording.out.toString();
  }

  public static String of(Expression expression) {
    return of(expression, Name::key);
  }

  public static String of(Expression expression, Function<Name, String> spelling) {
    return new ExpressionWording(spelling).value(expression).toString();
  }

  public static String of(Query query, Function<Name, String> spelling) {
    return new ExpressionWording(spelling).query(query).toString();
  }

  /** Faces, as they stand after "count of" if plural, and else after "each". */
  public static String of(List<Face> faces, boolean plural) {
    return new ExpressionWording(Name::key).faces(faces, plural, !plural).toString();
  }

  private void statement(Statement s, String indent) {
    if (s instanceof Declaration declaration) {
      declaration(declaration);
    } else if (s instanceof Statement.If branch) {
      branch(branch, indent);
    } else if (s instanceof Statement.Repeat loop) {
      out.text("repeat ").value(loop.count()).text(" times");
      block(loop.body(), indent).text("end");
    } else if (s instanceof Statement.For loop) {
      out.text("for ")
          .value(loop.name())
          .text(" from ")
          .value(loop.from())
          .text(" to ")
          .value(loop.to());
      block(loop.body(), indent).text("end");
    } else if (s instanceof Statement.Loop loop) {
      if (loop.test() == Statement.Loop.Test.UNTIL_AFTER) {
        out.text("repeat");
        block(loop.body(), indent).optional("until ", loop.condition());
      } else {
        out.text("repeat")
            .optional(" " + ExpressionWording.words(loop.test()) + " ", loop.condition());
        block(loop.body(), indent).text("end");
      }
    } else if (s instanceof Statement.Rule rule) {
      rule(rule);
    } else if (s instanceof Statement.Change change) {
      change(change);
    } else {
      step(s);
    }
  }

  private void step(Statement s) {
    if (s instanceof Statement.Roll roll) {
      out.text("roll ").list(roll.dice()).optional(" as ", roll.name());
    } else if (s instanceof Statement.Draw draw) {
      out.text("draw ")
          .value(draw.count())
          .text(" from ")
          .value(draw.deck())
          .optional(" as ", draw.name());
    } else if (s instanceof Statement.Shuffle shuffle) {
      out.text("shuffle ").value(shuffle.deck());
    } else if (s instanceof Statement.Assign assign) {
      boolean truth = Operator.Level.of(assign.value()) == Operator.Level.COMPARISON;
      out.value(assign.name())
          .text(" = ")
          .value(assign.value(), truth ? Operator.Level.SUM : Operator.Level.CONDITIONAL);
    } else if (s instanceof Statement.Add add) {
      out.text(add.subtract() ? "subtract " : "add ")
          .value(add.amount())
          .text(add.subtract() ? " from " : " to ")
          .value(add.name());
    } else if (s instanceof Statement.Finish finish) {
      boolean bare = List.of("win", "lose", "tie").contains(finish.outcome());
      out.text(bare ? finish.outcome() : "outcome \"" + finish.outcome() + "\"");
    } else if (s instanceof Statement.Give give) {
      out.text("give ").value(give.value());
    } else if (s instanceof Statement.Explode explode) {
      out.text("explode ")
          .faces(explode.faces(), true, false)
          .optional(" up to ", explode.limit())
          .text(explode.limit() == null ? "" : " times");
      out.text(explode.sameDie() ? " into the same die" : "").optional(" in ", explode.pool());
    } else {
      out.text(
          s instanceof Statement.Break
              ? "break"
              : s instanceof Statement.Stop ? "stop" : s.span().text());
    }
  }

  /** Writes the body, and starts the line that closes it. */
  private ExpressionWording block(List<Statement> body, String indent) {
    for (Statement statement : body) {
      out.text("\n  " + indent);
      statement(statement, indent + "  ");
    }
    return out.text("\n" + indent);
  }

  private void branch(Statement.If branch, String indent) {
    if (!branch.block() && branch.otherwise().isEmpty()) {
      statement(branch.then().get(0), indent);
      out.text(" if ").value(branch.condition(), Operator.Level.OR);
      return;
    }
    out.text("if ").value(branch.condition(), Operator.Level.OR);
    if (!branch.block() && !(branch.otherwise().get(0) instanceof Statement.If)) {
      out.text(" then ");
      statement(branch.then().get(0), indent);
      out.text(" otherwise ");
      statement(branch.otherwise().get(0), indent);
      return;
    }
    block(branch.then(), indent);
    if (branch.otherwise().size() == 1
        && branch.otherwise().get(0) instanceof Statement.If next
        && next.block()) {
      out.text("otherwise ");
      branch(next, indent);
      return;
    }
    if (!branch.otherwise().isEmpty()) {
      out.text("otherwise");
      block(branch.otherwise(), indent);
    }
    out.text("end");
  }

  private void rule(Statement.Rule rule) {
    out.text(rule.otherwise() ? "otherwise " : "");
    String verb = " " + ExpressionWording.words(rule.verb());
    if (rule.trigger() instanceof Phrase.Count each) {
      out.text("each ").match(each.match(), false).pool(" in ", each.pool()).text(verb + "s");
    } else {
      out.value(rule.trigger()).text(verb);
    }
    Name tally = rule.tally();
    out.optional(" ", rule.amount())
        .optional(" ", tally == null || tally.key().equals(rule.verb().tally()) ? null : tally);
  }

  private void change(Statement.Change change) {
    Statement.Change.Action action = change.action();
    out.text(
        action == Statement.Change.Action.KEEP
            ? "keep "
            : action == Statement.Change.Action.DROP ? "drop " : "reroll ");
    out.text(change.allBut() ? "all but " : "");
    if (change.selection() instanceof Statement.Selection.End end) {
      out.extreme(end.highest(), end.count());
    } else if (change.selection() instanceof Statement.Selection.Showing showing) {
      out.faces(showing.faces(), true, false);
      out.text(
          action == Statement.Change.Action.REROLL_ONCE
              ? " once"
              : action == Statement.Change.Action.REROLL_UNTIL_NONE ? " until none" : "");
    } else {
      out.text("most common");
    }
    out.optional(" in ", change.pool());
  }

  private void declaration(Declaration d) {
    if (d instanceof Declaration.Title title) {
      out.text("game ").quoted(title.text());
    } else if (d instanceof Declaration.InputLine input) {
      out.text("input ").value(input.name()).text(" = " + input.standard());
      out.text(input.least() == null ? "" : " from " + input.least() + " to " + input.most());
      out.text(input.prompt() == null ? "" : " asks \"" + input.prompt() + "\"");
    } else if (d instanceof Declaration.Trials trials) {
      out.text("trials " + trials.count());
    } else if (d instanceof Declaration.Use use) {
      out.text("use ").quoted(use.file());
    } else if (d instanceof Declaration.OwnDie die) {
      String before = (die.deck() ? "deck " : "die ") + die.name().key() + " = ";
      for (Declaration.Side side : die.sides()) {
        out.text(before)
            .value(side.face())
            .optional(" to ", side.last())
            .optional(" weight ", side.weight());
        before = ", ";
      }
    } else if (d instanceof Declaration.Define define) {
      out.text("define ").value(define.name()).text("(").list(define.parameters()).text(")");
      block(define.body(), "").text("end");
    } else if (d instanceof Declaration.Table table) {
      String before = "table " + table.name().key() + "(" + table.parameter().key() + ") = ";
      for (Declaration.Row row : table.rows()) {
        out.text(before).faces(row.faces(), false, false).text(" -> ").value(row.value());
        before = ", ";
      }
      out.optional(", otherwise ", table.otherwise());
    } else {
      question(d);
    }
  }

  private void question(Declaration d) {
    if (d instanceof Declaration.Show show) {
      out.text("show ").query(show.query()).text(label(show.label()));
    } else if (d instanceof Declaration.Compare compare) {
      out.text("compare ")
          .value(compare.first())
          .text(" versus ")
          .value(compare.second())
          .optional(" within ", compare.within())
          .text(label(compare.label()));
    } else if (d instanceof Declaration.Expect expect) {
      out.text("expect ")
          .query(expect.query())
          .text(" to be ")
          .value(expect.value())
          .optional(" within ", expect.within());
    } else if (d instanceof Declaration.ExampleLine example) {
      String before = " ";
      out.text("example");
      for (Declaration.Setting input : example.inputs()) {
        out.text(before).value(input.name()).text(" = " + input.value());
        before = ", ";
      }
      before = " rolling ";
      for (String face : example.faces()) {
        out.text(before).text(face.matches("-?\\d+") ? face : "\"" + face + "\"");
        before = ", ";
      }
      out.text(" gives ").value(example.claim());
    } else if (d instanceof Declaration.Say say) {
      out.text("say \"");
      say.pieces().forEach(this::piece);
      out.text("\"");
    }
  }

  private void piece(Declaration.Piece piece) {
    if (piece instanceof Declaration.Piece.Text text) {
      out.text(text.text().replace("{", "{{").replace("}", "}}"));
    } else if (piece instanceof Declaration.Piece.Value value) {
      out.text("{")
          .value(value.name())
          .text(value.pattern() == null ? "}" : " as " + value.pattern() + "}");
    } else if (piece instanceof Declaration.Piece.Figure figure) {
      out.text("{")
          .query(figure.query())
          .text(figure.pattern() == null ? "}" : " as " + figure.pattern() + "}");
    }
  }

  private static String label(@Nullable String label) {
    return label == null ? "" : " as \"" + label + "\"";
  }
}
