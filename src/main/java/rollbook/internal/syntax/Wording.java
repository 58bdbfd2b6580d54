package rollbook.internal.syntax;

import java.util.List;
import java.util.function.Function;
import rollbook.internal.syntax.Expression.Name;

/**
 * Writes trees as rule text in one unambiguous form. Two statements have the same wording when they
 * differ only in spacing, letter case or the choice among synonyms.
 */
public final class Wording {
  private Wording() {}

  /** A statement; a block takes several lines. */
  public static String of(Statement statement) {
    return statement.accept(new StatementWording(new ExpressionWording(Name::key), "")).toString();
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
}
