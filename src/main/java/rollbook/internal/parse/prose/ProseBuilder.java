package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;

import java.math.BigDecimal;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.RuleNode;
import rollbook.internal.parse.generated.ProseBaseVisitor;
import rollbook.internal.parse.generated.ProseParser.ConditionContext;
import rollbook.internal.parse.generated.ProseParser.ShareContext;
import rollbook.internal.parse.generated.ProseParser.ValueContext;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Walk;

/**
 * Builds one topic of the prose grammar: a visit method for each labelled alternative.
 *
 * @param <T> what it builds
 */
abstract class ProseBuilder<T> extends ProseBaseVisitor<T> {
  final Discourse story;

  ProseBuilder(Discourse story) {
    this.story = story;
  }

  @Override
  public final T visitChildren(RuleNode node) {
    throw new IllegalStateException(getClass() + " does not build " + node.getClass());
  }

  /** A condition, which is written back in its own words. */
  final Expression condition(ConditionContext condition) {
    Expression claim = new ClaimBuilder(story).visit(condition);
    story.roll.requireWhole(Walk.expressions(claim));
    return idiom(Idiom.Form.SAID, span(condition), claim);
  }

  final Expression value(ValueContext value) {
    return new ValueBuilder(story).visit(value);
  }

  /** Arithmetic, which the plain grammar reads. */
  final Expression formula(ParserRuleContext formula) {
    return story.plain(span(formula));
  }

  /** A probability, never as a percentage, since that would have to make 100% with others. */
  final Expression share(ShareContext share) {
    if (share.formula() != null) {
      return formula(share.formula());
    }
    BigDecimal top = literal(share.NUMBER(0)).value();
    Expression value =
        new Literal(says(share, "%", "percent") ? top.movePointLeft(2) : top, false, span(share));
    return share.NUMBER().size() == 1
        ? value
        : binary(Operator.OVER, literal(share.NUMBER(0)), literal(share.NUMBER(1)));
  }
}
