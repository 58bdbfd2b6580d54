package rollbook.internal.syntax;

import java.util.ArrayList;
import java.util.List;

/** Lists the parts of a tree, each before those inside it. */
public final class Walk {
  private Walk() {}

  /** Every statement; definitions are entered too. */
  public static List<Statement> statements(List<Statement> statements) {
    List<Statement> all = new ArrayList<>();
    collect(statements, all);
    return all;
  }

  /** Every statement of one form. */
  public static <T extends Statement> List<T> statements(List<Statement> all, Class<T> form) {
    return only(statements(all), form);
  }

  private static void collect(List<Statement> statements, List<Statement> all) {
    for (Statement statement : statements) {
      all.add(statement);
      for (List<Statement> block : blocks(statement)) {
        collect(block, all);
      }
    }
  }

  /** The lists of statements directly inside one. */
  public static List<List<Statement>> blocks(Statement statement) {
    List<List<Statement>> blocks = new ArrayList<>();
    new Rewriter() {
      @Override
      public Expression expression(Expression node) {
        return node;
      }

      @Override
      public List<Statement> block(List<Statement> block) {
        blocks.add(block);
        return block;
      }
    }.statement(statement);
    return blocks;
  }

  /** Every expression in a statement, but for those in its blocks. */
  public static List<Expression> expressions(Statement statement) {
    Collector collector = new Collector();
    collector.statement(statement);
    return collector.found;
  }

  /** An expression, and every one inside it. */
  public static List<Expression> expressions(Expression expression) {
    Collector collector = new Collector();
    collector.expression(expression);
    return collector.found;
  }

  /** Every name that a statement reads, as a value or as a face, but for those in its blocks. */
  public static List<Expression.Name> namesRead(Statement statement) {
    List<Expression.Name> names =
        new ArrayList<>(only(expressions(statement), Expression.Name.class));
    bareFaces(statement).forEach(face -> names.add(face.name()));
    return names;
  }

  /** Every face that is a bare name, likewise. */
  public static List<Face.Bare> bareFaces(Statement statement) {
    Collector collector = new Collector();
    collector.statement(statement);
    return only(collector.faces, Face.Bare.class);
  }

  /** Those of some nodes that have one form. */
  public static <T> List<T> only(List<?> nodes, Class<T> form) {
    return nodes.stream().filter(form::isInstance).map(form::cast).toList();
  }

  private static final class Collector extends Rewriter {
    private final List<Expression> found = new ArrayList<>();
    private final List<Face> faces = new ArrayList<>();

    @Override
    public Face face(Face node) {
      faces.add(node);
      return super.face(node);
    }

    @Override
    public Expression expression(Expression node) {
      found.add(node);
      return super.expression(node);
    }

    @Override
    public List<Statement> block(List<Statement> block) {
      return block;
    }
  }
}
