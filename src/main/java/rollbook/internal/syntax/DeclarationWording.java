package rollbook.internal.syntax;

import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Declaration.Piece;

/** Writes declarations. */
record DeclarationWording(ExpressionWording out)
    implements Declaration.Visitor<ExpressionWording>, Piece.Visitor<ExpressionWording> {
  @Override
  public ExpressionWording visitTitle(Declaration.Title node) {
    return out.text("game ").quoted(node.text());
  }

  @Override
  public ExpressionWording visitInputLine(Declaration.InputLine node) {
    return out.text("input ")
        .value(node.name())
        .text(" = " + node.standard())
        .text(node.least() == null ? "" : " from " + node.least() + " to " + node.most())
        .text(node.prompt() == null ? "" : " asks \"" + node.prompt() + "\"");
  }

  @Override
  public ExpressionWording visitTrials(Declaration.Trials node) {
    return out.text("trials " + node.count());
  }

  @Override
  public ExpressionWording visitUse(Declaration.Use node) {
    return out.text("use ").quoted(node.file());
  }

  @Override
  public ExpressionWording visitOwnDie(Declaration.OwnDie node) {
    String before = (node.deck() ? "deck " : "die ") + node.name().key() + " = ";
    for (Declaration.Side side : node.sides()) {
      out.text(before)
          .value(side.face())
          .optional(" to ", side.last())
          .optional(" weight ", side.weight());
      before = ", ";
    }
    return out;
  }

  @Override
  public ExpressionWording visitDefine(Declaration.Define node) {
    out.text("define ").value(node.name()).text("(").list(node.parameters()).text(")");
    return new StatementWording(out, "").block(node.body()).text("end");
  }

  @Override
  public ExpressionWording visitTable(Declaration.Table node) {
    String before = "table " + node.name().key() + "(" + node.parameter().key() + ") = ";
    for (Declaration.Row row : node.rows()) {
      out.text(before).faces(row.faces(), false, false).text(" -> ").value(row.value());
      before = ", ";
    }
    return out.optional(", otherwise ", node.otherwise());
  }

  @Override
  public ExpressionWording visitShow(Declaration.Show node) {
    return out.text("show ").query(node.query()).text(label(node.label()));
  }

  @Override
  public ExpressionWording visitAim(Declaration.Aim node) {
    return out.text(node.highest() ? "aim for the highest " : "aim for the lowest ")
        .query(node.query());
  }

  @Override
  public ExpressionWording visitSampleSpace(Declaration.SampleSpace node) {
    return out.text("show sample space")
        .optional(" of ", node.value())
        .optional(" where ", node.condition())
        .text(label(node.label()));
  }

  @Override
  public ExpressionWording visitTree(Declaration.Tree node) {
    return out.text("show tree").optional(" of ", node.condition()).text(label(node.label()));
  }

  @Override
  public ExpressionWording visitWorkingFor(Declaration.WorkingFor node) {
    return out.text("show working for ").query(node.query()).text(label(node.label()));
  }

  @Override
  public ExpressionWording visitBestChoices(Declaration.BestChoices node) {
    return out.text("show best choices").text(label(node.label()));
  }

  @Override
  public ExpressionWording visitCompare(Declaration.Compare node) {
    return out.text("compare ")
        .value(node.first())
        .text(" versus ")
        .value(node.second())
        .optional(" within ", node.within())
        .text(label(node.label()));
  }

  @Override
  public ExpressionWording visitExpect(Declaration.Expect node) {
    return out.text("expect ")
        .query(node.query())
        .text(" to be ")
        .value(node.value())
        .optional(" within ", node.within());
  }

  @Override
  public ExpressionWording visitExampleLine(Declaration.ExampleLine node) {
    String before = " ";
    out.text("example");
    for (Declaration.Setting input : node.inputs()) {
      out.text(before).value(input.name()).text(" = " + input.value());
      before = ", ";
    }
    before = " rolling ";
    for (String face : node.faces()) {
      out.text(before).text(face.matches("-?\\d+") ? face : "\"" + face + "\"");
      before = ", ";
    }
    return out.text(" gives ").value(node.claim());
  }

  @Override
  public ExpressionWording visitSay(Declaration.Say node) {
    out.text("say \"");
    node.pieces().forEach(piece -> piece.accept(this));
    return out.text("\"");
  }

  @Override
  public ExpressionWording visitText(Piece.Text node) {
    return out.text(node.text().replace("{", "{{").replace("}", "}}"));
  }

  @Override
  public ExpressionWording visitValue(Piece.Value node) {
    return out.text("{")
        .value(node.name())
        .text(node.pattern() == null ? "}" : " as " + node.pattern() + "}");
  }

  @Override
  public ExpressionWording visitFigure(Piece.Figure node) {
    return out.text("{")
        .query(node.query())
        .text(node.pattern() == null ? "}" : " as " + node.pattern() + "}");
  }

  private static String label(@Nullable String label) {
    return label == null ? "" : " as \"" + label + "\"";
  }
}
