package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.EVEN;
import static rollbook.internal.parse.generated.RollbookLexer.EVENS;
import static rollbook.internal.parse.generated.RollbookLexer.ODD;
import static rollbook.internal.parse.generated.RollbookLexer.ODDS;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.PAIR;
import static rollbook.internal.parse.generated.RollbookLexer.PAIRS;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL_WORD;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.tree.Nodes.first;
import static rollbook.internal.parse.tree.Nodes.last;
import static rollbook.internal.parse.tree.Nodes.name;
import static rollbook.internal.parse.tree.Nodes.span;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import rollbook.internal.parse.advice.TokenSlips;
import rollbook.internal.parse.generated.RollbookParser.CallContext;
import rollbook.internal.parse.generated.RollbookParser.CountContext;
import rollbook.internal.parse.generated.RollbookParser.CountedContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.FaceContext;
import rollbook.internal.parse.generated.RollbookParser.FaceListContext;
import rollbook.internal.parse.generated.RollbookParser.FacesContext;
import rollbook.internal.parse.generated.RollbookParser.GroupsContext;
import rollbook.internal.parse.generated.RollbookParser.GroupsOfContext;
import rollbook.internal.parse.generated.RollbookParser.JoinContext;
import rollbook.internal.parse.generated.RollbookParser.MatchContext;
import rollbook.internal.parse.generated.RollbookParser.NameContext;
import rollbook.internal.parse.generated.RollbookParser.OtherFacesContext;
import rollbook.internal.parse.generated.RollbookParser.PluralMatchContext;
import rollbook.internal.parse.generated.RollbookParser.ReachContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.NumberWords;

/** Builds the lists of Faces.g4. They all have one shape, whichever faces they may start with. */
final class FaceBuilder {
  private final Builders all;

  FaceBuilder(Builders all) {
    this.all = all;
  }

  /**
   * Builds faces or groups.
   *
   * @param namesAllowed whether a bare name may stand here for the face that it holds
   */
  Match match(ParserRuleContext rule, boolean namesAllowed) {
    ParserRuleContext groups = rule instanceof MatchContext match ? match.groupsOf() : rule;
    Lexeme first = first(rule);
    boolean grouped =
        groups instanceof GroupsOfContext
            || groups instanceof GroupsContext
            || (groups instanceof PluralMatchContext plural && plural.pluralFaces() == null);
    boolean hidden = rule.getParent() instanceof CountedContext && isHidden(rule, namesAllowed);
    if (groups == null || !grouped || hidden) {
      return new Match(null, faces(rule, namesAllowed), span(rule));
    }
    CountContext size = groups.getRuleContext(CountContext.class, 0);
    FacesContext faces = groups.getRuleContext(FacesContext.class, 0);
    return new Match(
        size != null
            ? all.expressions.visit(size)
            : Expression.Literal.of(first.is(PAIR, PAIRS) ? 2 : 3, first.span()),
        faces == null ? List.of() : faces(faces, size != null && groups.getTokens(OF).size() == 2),
        span(rule));
  }

  private boolean isHidden(ParserRuleContext rule, boolean namesAllowed) {
    return namesAllowed && Nodes.isOneToken(rule) && all.names.hidesFace(first(rule));
  }

  /** Builds any list of faces, or a bare name. */
  List<Face> faces(ParserRuleContext rule, boolean namesAllowed) {
    ParserRuleContext list = rule;
    while (list instanceof MatchContext
        || list instanceof FacesContext
        || list instanceof PluralMatchContext) {
      list = list.getRuleContext(ParserRuleContext.class, 0);
    }
    if (list instanceof NameContext || isHidden(list, namesAllowed)) {
      return List.of(new Face.Bare(name(first(list)), namesAllowed, span(list)));
    }
    List<Face> faces = new ArrayList<>();
    faces.add(face(list instanceof FaceListContext plain ? plain.face() : list));
    for (OtherFacesContext others : list.getRuleContexts(OtherFacesContext.class)) {
      if (others.face().size() > 1 && isAmongValues(list)) {
        throw Refusal.at(
            "ambiguous-faces",
            span(list).to(span(others.face(0))),
            "This comma could join the faces, or part two values of the list around them.",
            "Put brackets around the phrase: `max((count of 1, 2 or 3), 0)`, or join the faces with"
                + " `or` alone.");
      }
      for (FaceContext face : others.face()) {
        faces.add(face(face));
      }
    }
    return List.copyOf(faces);
  }

  /** Whether commas part the contents of the nearest brackets around a rule. */
  private static boolean isAmongValues(ParserRuleContext rule) {
    ParserRuleContext around = rule.getParent();
    while (around != null && around.getToken(OPEN, 0) == null && !(around instanceof JoinContext)) {
      around = around.getParent();
    }
    return around instanceof CallContext || around instanceof JoinContext;
  }

  /** Builds the face that a rule starts with. */
  private Face face(ParserRuleContext rule) {
    ParserRuleContext start = rule.getRuleContext(ParserRuleContext.class, 0);
    ParserRuleContext written = start == null ? rule : start;
    if (first(written).is(EVEN, EVENS, ODD, ODDS)) {
      return new Face.Parity(first(written).is(EVEN, EVENS), span(written));
    }
    Expression value = value(written);
    ReachContext reach = rule.getRuleContext(ReachContext.class, 0);
    if (reach == null || reach.TIGHT_PLUS() != null) {
      TokenSlips.checkFace(last(written), reach != null);
    }
    if (reach == null) {
      return new Face.Single(value, span(written));
    }
    Span span = span(written).to(span(reach));
    if (reach.TO() != null) {
      return new Face.Range(value, value(reach.faceValue()), span);
    }
    return reach.LESS() != null || reach.FEWER() != null
        ? new Face.Range(null, value, span)
        : new Face.Range(value, null, span);
  }

  private Expression value(ParserRuleContext value) {
    Lexeme last = last(value);
    if (last.is(CLOSE)) {
      return all.expressions.visit(value.getRuleContext(ExpressionContext.class, 0));
    } else if (last.is(STRING)) {
      return new Expression.Word(last.word(), span(value));
    } else if (last.is(PLURAL_WORD)) {
      return Expression.Literal.of(NumberWords.pluralValue(last.word()), span(value));
    }
    return Nodes.literal(last.word(), !Nodes.isOneToken(value), span(value));
  }
}
