package rollbook.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies a tree. Override a method to replace a kind of part, and call the overridden method to go
 * on into the part. Parts are met in the order of their records' components. A name that is set,
 * declared or called is not read, so it is not met as an expression.
 */
public class Rewriter {
  private final ExpressionCopy expressions = new ExpressionCopy(this);
  private final StatementCopy statements = new StatementCopy(this);

  public Expression expression(Expression node) {
    return node.accept(expressions);
  }

  public Statement statement(Statement node) {
    return node.accept(statements);
  }

  /** A branch or a body. Override this to add or remove statements, or to stay out of blocks. */
  public List<Statement> block(List<Statement> block) {
    return each(block, this::statement);
  }

  public Face face(Face node) {
    return node.accept(expressions);
  }

  public Match match(Match node) {
    return new Match(optional(node.groupSize()), faces(node.faces()), node.span());
  }

  public Query query(Query node) {
    return new Query(
        node.kind(),
        optional(node.number()),
        list(node.values()),
        optional(node.given()),
        node.span());
  }

  final @Nullable Expression optional(@Nullable Expression node) {
    return node == null ? null : expression(node);
  }

  final List<Expression> list(List<Expression> nodes) {
    return each(nodes, this::expression);
  }

  final List<Face> faces(List<Face> nodes) {
    return each(nodes, this::face);
  }

  static <T> List<T> each(List<T> nodes, UnaryOperator<T> copy) {
    List<T> copies = new ArrayList<>(nodes.size());
    for (T node : nodes) {
      copies.add(copy.apply(node));
    }
    return List.copyOf(copies);
  }
}
