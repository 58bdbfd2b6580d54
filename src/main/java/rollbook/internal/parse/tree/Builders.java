package rollbook.internal.parse.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.grammar.FileNames;
import rollbook.internal.parse.grammar.StatementParser;
import rollbook.internal.parse.prose.ProseReader;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Limits;
import rollbook.internal.syntax.Expression;

/** The builders of one file's tree, through which each reaches the others. */
public final class Builders {
  final StatementParser parser;
  final FileNames names;
  final ExpressionBuilder expressions = new ExpressionBuilder(this);
  final ReadingBuilder readings = new ReadingBuilder(this);
  final CountingBuilder counts = new CountingBuilder(this);
  final FaceBuilder faces = new FaceBuilder(this);
  final StatementBuilder statements = new StatementBuilder(this);
  final RollingBuilder rolling = new RollingBuilder(this);
  final ScoringBuilder scoring = new ScoringBuilder(this);
  final DeclarationBuilder declarations = new DeclarationBuilder(this);
  final QuestionBuilder questions = new QuestionBuilder(this);

  /** Null while a file is read by the plain grammar alone. */
  @Nullable ProseReader prose;

  public Builders(FileNames names, Limits limits) {
    this.names = names;
    this.parser = new StatementParser(names, limits);
  }

  /** Parses and builds an expression that stands alone. */
  public Expression expression(List<Lexeme> tokens) {
    return expressions.visit(parser.expression(tokens));
  }
}
