package rollbook.internal.classroom.mistakes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Rewriter;
import rollbook.internal.syntax.Statement;

/** Copies a statement with another node in place of one of its parts. */
class Substitution extends Rewriter {
  private final Object old;
  private final @Nullable Object instead;

  /**
   * @param instead of the same sort as the old part; null takes a statement out of its block
   */
  Substitution(Object old, @Nullable Object instead) {
    this.old = old;
    this.instead = instead;
  }

  /** A statement and its expressions, faces and questions, but nothing in its blocks. */
  static List<Object> parts(Statement statement) {
    List<Object> parts = new ArrayList<>();
    new Substitution(statement, null) {
      @Override
      <T> T visit(T part, Class<T> sort, UnaryOperator<T> descend) {
        parts.add(part);
        return descend.apply(part);
      }

      @Override
      public List<Statement> block(List<Statement> block) {
        return block;
      }
    }.statement(statement);
    return parts;
  }

  <T> T visit(T part, Class<T> sort, UnaryOperator<T> descend) {
    return instead != null && part.equals(old) ? sort.cast(instead) : descend.apply(part);
  }

  @Override
  public List<Statement> block(List<Statement> block) {
    return super.block(block.stream().filter(s -> instead != null || !s.equals(old)).toList());
  }

  @Override
  public Statement statement(Statement node) {
    return visit(node, Statement.class, super::statement);
  }

  @Override
  public Expression expression(Expression node) {
    return visit(node, Expression.class, super::expression);
  }

  @Override
  public Face face(Face node) {
    return visit(node, Face.class, super::face);
  }

  @Override
  public Query query(Query node) {
    return visit(node, Query.class, super::query);
  }
}
