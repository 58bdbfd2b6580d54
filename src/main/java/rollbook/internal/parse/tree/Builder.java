package rollbook.internal.parse.tree;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.RuleNode;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionsContext;
import rollbook.internal.parse.generated.RollbookParser.PhraseContext;
import rollbook.internal.parse.generated.RollbookParserBaseVisitor;
import rollbook.internal.syntax.Expression;

/**
 * Builds one topic of the grammar: a visit method for each labelled alternative. An alternative
 * with no method fails, and {@code GrammarTest} finds it before a user can.
 *
 * @param <T> what it builds
 */
abstract class Builder<T> extends RollbookParserBaseVisitor<T> {
  final Builders all;

  Builder(Builders all) {
    this.all = all;
  }

  @Override
  public final T visitChildren(RuleNode node) {
    throw new IllegalStateException(getClass() + " does not build " + node.getClass());
  }

  /** Builds the rule that is all there is to another. */
  final T only(ParserRuleContext rule) {
    return visit(rule.getChild(0));
  }

  /** Builds any rule of Expressions.g4, or a count. */
  final Expression value(ParserRuleContext rule) {
    return all.expressions.visit(rule);
  }

  final @Nullable Expression optional(@Nullable ParserRuleContext rule) {
    return rule == null ? null : value(rule);
  }

  final List<Expression> values(@Nullable ExpressionsContext list) {
    List<Expression> values = new ArrayList<>();
    if (list != null) {
      for (ExpressionContext expression : list.expression()) {
        values.add(value(expression));
      }
    }
    return List.copyOf(values);
  }

  /** What follows {@code in} or {@code of}; null for the latest roll. */
  final @Nullable Expression pool(@Nullable ParserRuleContext pool) {
    return pool == null ? null : value(pool.getRuleContext(PhraseContext.class, 0));
  }
}
