package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.END;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.FOR;
import static rollbook.internal.parse.generated.RollbookLexer.IF;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OTHERWISE;
import static rollbook.internal.parse.generated.RollbookLexer.REPEAT;
import static rollbook.internal.parse.generated.RollbookLexer.THEN;
import static rollbook.internal.parse.generated.RollbookLexer.UNTIL;
import static rollbook.internal.parse.generated.RollbookLexer.WHILE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.advice.TokenSlips;
import rollbook.internal.parse.generated.RollbookParser.BlockLineContext;
import rollbook.internal.parse.generated.RollbookParser.DefineContext;
import rollbook.internal.parse.generated.RollbookParser.EndLineContext;
import rollbook.internal.parse.generated.RollbookParser.ForEachLineContext;
import rollbook.internal.parse.generated.RollbookParser.ForLineContext;
import rollbook.internal.parse.generated.RollbookParser.LineContext;
import rollbook.internal.parse.generated.RollbookParser.RepeatLineContext;
import rollbook.internal.parse.generated.RollbookParser.ScoringActionContext;
import rollbook.internal.parse.generated.RollbookParser.TestedLoopLineContext;
import rollbook.internal.parse.generated.RollbookParser.UntilLineContext;
import rollbook.internal.parse.grammar.FileNames;
import rollbook.internal.parse.grammar.StatementText;
import rollbook.internal.parse.prose.PlainMeaning;
import rollbook.internal.parse.prose.ProseReader;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;

/** Nests the lines of a file into blocks, and collects every mistake on the way. */
public final class BlockBuilder {
  private final Builders builders;
  private final List<StatementText> lines;
  private final List<Diagnostic> mistakes = new ArrayList<>();
  private final Deque<StatementText> openers = new ArrayDeque<>();

  /** The blocks that were closed by an {@code end} which is indented less than they are. */
  private final List<StatementText> closedFromOutside = new ArrayList<>();

  private int next;

  private BlockBuilder(List<StatementText> lines, Builders builders) {
    this.lines = lines;
    this.builders = builders;
  }

  /**
   * Reads a file.
   *
   * @param lent what the files that it uses declare
   */
  public static Script script(Source source, List<Declaration.Named> lent, Limits limits) {
    List<StatementText> lines = StatementText.split(source);
    Builders builders = new Builders(new FileNames(lines, lent, limits), limits);
    Script plain = new BlockBuilder(lines, builders).script(source);
    PlainMeaning meaning = new PlainMeaning(plain, lent);
    if (plain.mistakes().isEmpty() && meaning.isWhole()) {
      return plain;
    }
    builders = new Builders(builders.names, limits);
    builders.prose = new ProseReader(source, meaning, builders::expression);
    return new BlockBuilder(lines, builders).script(source);
  }

  private Script script(Source source) {
    List<Statement> statements = body();
    return new Script(
        source,
        builders.prose == null ? statements : builders.prose.finish(statements, mistakes),
        List.copyOf(mistakes),
        builders.prose != null);
  }

  /** The statements up to the line that closes or continues the innermost block. */
  private List<Statement> body() {
    List<Statement> body = new ArrayList<>();
    while (next < lines.size() && (openers.isEmpty() || !closes(lines.get(next)))) {
      StatementText line = lines.get(next++);
      try {
        add(line, body);
      } catch (Refusal refusal) {
        ProseReader prose = builders.prose;
        refusal
            .diagnostics()
            .forEach(error -> mistakes.add(prose == null ? error : prose.blame(line, error)));
        body.add(broken(line));
      }
    }
    return List.copyOf(body);
  }

  private void add(StatementText line, List<Statement> body) {
    ProseReader prose = builders.prose;
    boolean words = prose != null && prose.isProse(line);
    if (prose != null && words && prose.sentence(line, body)) {
      return;
    }
    Statement statement =
        statement(
            prose != null && words ? prose.withIslands(line) : line,
            body.isEmpty() ? null : body.get(body.size() - 1));
    if (prose != null) {
      prose.note(statement, body);
    }
    body.add(statement);
  }

  private boolean closes(StatementText line) {
    Lexeme first = line.tokens().get(0);
    return first.is(END, UNTIL)
        || first.says("endif")
        || (isBranch(line) && Objects.requireNonNull(openers.peek()).tokens().get(0).is(IF));
  }

  /** Whether the line starts another branch of a block {@code if}. */
  private static boolean isBranch(StatementText line) {
    List<Lexeme> tokens = line.tokens();
    return tokens.get(0).is(OTHERWISE)
        && (tokens.size() == 1 || (tokens.get(1).is(IF) && !hasStatementAfterThen(line)));
  }

  private static boolean hasStatementAfterThen(StatementText line) {
    int depth = 0;
    for (Lexeme token : line.tokens().subList(0, line.tokens().size() - 1)) {
      depth += token.is(OPEN) ? 1 : token.is(CLOSE) ? -1 : 0;
      if (token.is(THEN) && depth == 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Reads on past a line that is faulty, with the block that it opens if an {@code end} is there
   * for it.
   */
  private Statement broken(StatementText line) {
    List<String> words = new ArrayList<>();
    for (Lexeme token : line.tokens()) {
      words.add(token.word());
    }
    List<Statement> body = new ArrayList<>();
    if (mayOpen(line) && openers.size() >= builders.parser.limits().nesting()) {
      next = lines.size();
      openers.clear();
    } else if (mayOpen(line) && spareEnds() > openers.size()) {
      openers.push(line);
      do {
        body.addAll(body());
      } while (next < lines.size() && isBranch(lines.get(next++)));
      openers.poll();
    }
    return new Statement.Broken(words, body, line.span());
  }

  private static boolean mayOpen(StatementText line) {
    Lexeme first = line.tokens().get(0);
    return first.is(REPEAT, WHILE, FOR)
        || (first.is(IF) && !hasStatementAfterThen(line))
        || (first.says("define", "def", "function", "loop", "do")
            && line.tokens().stream().noneMatch(token -> token.is(EQUALS)));
  }

  /** How many more blocks the next few hundred lines close than they open. */
  private int spareEnds() {
    int spare = 0;
    int most = 0;
    for (StatementText line : lines.subList(next, Math.min(lines.size(), next + 500))) {
      spare += line.tokens().get(0).is(END, UNTIL) ? 1 : mayOpen(line) ? -1 : 0;
      most = Math.max(most, spare);
    }
    return most;
  }

  private Statement statement(StatementText line, @Nullable Statement previous) {
    LineContext parsed = builders.parser.line(line.tokens(), openers.size());
    Span span = line.span();
    if (parsed.question() != null) {
      return builders.questions.visit(parsed.question());
    } else if (parsed.declaration() instanceof DefineContext define
        && define.expression() == null) {
      return DeclarationBuilder.define(define, block(line), span.to(end(line)));
    } else if (parsed.declaration() != null) {
      return builders.declarations.visit(parsed.declaration());
    } else if (parsed.blockLine() != null) {
      return loop(parsed.blockLine(), line);
    } else if (parsed.OTHERWISE() != null) {
      checkOtherwise(parsed, line, previous);
    } else if (StatementBuilder.opensBlock(parsed.statement())) {
      return branches(builders.expressions.visit(parsed.statement().expression(0)), line);
    } else if (parsed.statement().action() == null
        && line.semicolon()
        && next < lines.size()
        && !lines.get(next).tokens().get(0).is(END, UNTIL)) {
      throw Refusal.at(
          "which-branch",
          span.to(lines.get(next).span()),
          "It is unclear whether what follows the `;` belongs to this `if`.",
          "If it does, write a block: the `if` and its condition on one line, the statements below,"
              + " then `end`.",
          "If it does not, put it on a line of its own.");
    }
    return builders.statements.visit(parsed.statement());
  }

  /**
   * Refuses an {@code otherwise} that no block expects, unless it starts a scoring rule and nothing
   * else.
   */
  private void checkOtherwise(
      LineContext parsed, StatementText line, @Nullable Statement previous) {
    boolean rule =
        parsed.statement() != null && parsed.statement().action() instanceof ScoringActionContext;
    boolean inIf = !openers.isEmpty() && openers.element().tokens().get(0).is(IF);
    boolean afterIf = previous instanceof Statement.If branch && !branch.block();
    if (rule && (inIf || afterIf)) {
      throw Refusal.at(
          "which-branch",
          line.span(),
          "This `otherwise` could belong to the `if`, or to the scoring rules above it.",
          "For the `if`, write it as a block with `otherwise` alone on its line.",
          "For the rules, put them in a definition, or inside `repeat 1 times` and `end`.");
    } else if (!rule) {
      throw Refusal.at(
          "stray-otherwise",
          line.span(),
          inIf
              ? "In a block, `otherwise` stands alone on its line."
              : "This `otherwise` belongs to no `if` block.",
          inIf
              ? "Move what follows it to the next line, without `then`."
              : "Write it all on one line, `if C then ... otherwise ...`, or as a block: `if C`,"
                  + " statements, `otherwise`, statements and `end`, each on its own line.");
    }
  }

  private List<Statement> block(StatementText opener) {
    if (openers.size() >= builders.parser.limits().nesting()) {
      throw TokenSlips.tooDeep(opener.span(), builders.parser.limits());
    }
    openers.push(opener);
    List<Statement> body = body();
    openers.poll();
    return body;
  }

  private Statement branches(Expression firstCondition, StatementText opener) {
    List<Statement.If> arms =
        new ArrayList<>(
            List.of(
                new Statement.If(firstCondition, block(opener), List.of(), true, opener.span())));
    List<Statement> last = null;
    while (next < lines.size() && isBranch(lines.get(next))) {
      StatementText line = lines.get(next++);
      if (last != null) {
        mistakes.add(
            Diagnostic.error(
                "stray-otherwise",
                line.span(),
                "This `if` has already had its last `otherwise`.",
                "Move this branch above that one, with a condition: `otherwise if C`."));
      }
      if (line.tokens().size() == 1) {
        last = block(opener);
      } else {
        arms.add(new Statement.If(condition(line), block(opener), List.of(), true, line.span()));
      }
    }
    Span end = end(opener);
    List<Statement> rest = last == null ? List.of() : last;
    for (int at = arms.size() - 1; at >= 0; at--) {
      Statement.If arm = arms.get(at);
      rest = List.of(new Statement.If(arm.condition(), arm.then(), rest, true, arm.span().to(end)));
    }
    return rest.get(0);
  }

  /**
   * The condition of an {@code otherwise if} or {@code until} line; a stand-in if that is faulty.
   */
  private Expression condition(StatementText line) {
    try {
      LineContext parsed =
          builders.parser.line(
              (builders.prose == null ? line : builders.prose.withIslands(line)).tokens(),
              openers.size());
      return builders.expressions.visit(
          parsed.blockLine() instanceof UntilLineContext until
              ? until.expression()
              : parsed.statement().expression(0));
    } catch (Refusal refusal) {
      mistakes.addAll(refusal.diagnostics());
      return new Expression.Truth(true, line.span());
    }
  }

  private Statement loop(BlockLineContext header, StatementText line) {
    Span span = line.span();
    if (header instanceof ForLineContext loop) {
      return new Statement.For(
          Nodes.name(loop.newName()),
          builders.expressions.visit(loop.expression(0)),
          builders.expressions.visit(loop.expression(1)),
          block(line),
          span.to(end(line)));
    } else if (header instanceof ForEachLineContext loop) {
      return new Statement.ForEach(
          Nodes.name(loop.newName()),
          builders.expressions.visit(loop.expression()),
          block(line),
          span.to(end(line)));
    } else if (header instanceof TestedLoopLineContext loop) {
      Statement.Loop.Test test =
          loop.UNTIL() == null ? Statement.Loop.Test.WHILE : Statement.Loop.Test.UNTIL;
      return new Statement.Loop(
          test, builders.expressions.visit(loop.expression()), block(line), span.to(end(line)));
    } else if (header instanceof RepeatLineContext loop) {
      if (loop.expression() != null) {
        return new Statement.Repeat(
            builders.expressions.visit(loop.expression()), block(line), span.to(end(line)));
      }
      List<Statement> body = block(line);
      if (next < lines.size() && lines.get(next).tokens().get(0).is(UNTIL)) {
        StatementText until = lines.get(next++);
        return new Statement.Loop(
            Statement.Loop.Test.UNTIL_AFTER, condition(until), body, span.to(until.span()));
      }
      return new Statement.Loop(Statement.Loop.Test.NONE, null, body, span.to(end(line)));
    }
    throw header instanceof EndLineContext
        ? Refusal.at(
            "stray-end",
            span,
            "This `end` closes no block.",
            "Remove it. An `if` with its statement on the same line needs none.")
        : Refusal.at(
            "stray-end",
            span,
            "This `until` closes no `repeat`.",
            "Put `repeat` alone on a line above the statements, or start a block with `repeat "
                + span.text()
                + "` and close it with `end`.");
  }

  /** Takes the {@code end} of a block, and gives the span of the block's last line. */
  private Span end(StatementText opener) {
    if (next == lines.size()) {
      StatementText open =
          closedFromOutside.isEmpty()
              ? opener
              : closedFromOutside.remove(closedFromOutside.size() - 1);
      if (mistakes.isEmpty() || !mistakes.get(mistakes.size() - 1).code().equals("limit")) {
        mistakes.add(
            Diagnostic.error(
                "no-end",
                open.span(),
                "This block has no `end`.",
                "Add a line that says `end` after line " + lastLineOf(open) + "."));
      }
      return lines.get(next - 1).span();
    }
    StatementText line = lines.get(next++);
    if (line.tokens().size() > 1 || !line.tokens().get(0).is(END)) {
      boolean until = line.tokens().get(0).is(UNTIL);
      mistakes.add(
          Diagnostic.error(
              "stray-end",
              line.span(),
              "The block that starts on line " + opener.span().line() + " closes with `end` alone.",
              until
                  ? "Add its `end` above this line. Only a `repeat` with nothing after it closes"
                      + " with `until`."
                  : "Write `end`."));
    } else if (line.span().column() < opener.span().column()) {
      closedFromOutside.add(opener);
    }
    return line.span();
  }

  /** The last line that the indentation puts inside a block; with no indentation, its first. */
  private int lastLineOf(StatementText opener) {
    int first = lines.indexOf(opener);
    int last = first;
    int column = opener.span().column();
    while (last + 1 < lines.size()
        && (lines.get(last + 1).span().column() > column
            || (isBranch(lines.get(last + 1)) && lines.get(last + 1).span().column() == column))) {
      last++;
    }
    Span span = lines.get(last == first ? Math.min(first + 1, lines.size() - 1) : last).span();
    return span.source().lineAt(span.end());
  }
}
