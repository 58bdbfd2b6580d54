package rollbook.internal.parse.grammar;

import static rollbook.internal.parse.generated.RollbookLexer.EVEN;
import static rollbook.internal.parse.generated.RollbookLexer.EVENS;
import static rollbook.internal.parse.generated.RollbookLexer.ODD;
import static rollbook.internal.parse.generated.RollbookLexer.ODDS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import rollbook.internal.parse.generated.RollbookParser.AssignmentContext;
import rollbook.internal.parse.generated.RollbookParser.DeclarationContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.InputContext;
import rollbook.internal.parse.generated.RollbookParser.NewNameContext;
import rollbook.internal.parse.generated.RollbookParser.OwnDieContext;
import rollbook.internal.parse.generated.RollbookParser.ScoringContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;

/**
 * The names that a file sets, as far as they decide how its text is read. Only the statements that
 * hold a word are parsed to find its settings, and only once something asks about that word.
 */
public final class FileNames {
  /** For text that stands alone. */
  public static final FileNames NONE = new FileNames(List.of(), List.of(), Limits.STANDARD);

  /**
   * One place where a name is set.
   *
   * @param from the offset from which it holds
   * @param value what is assigned; empty for any other way of setting a name
   */
  private record Setting(int from, Holds holds, List<Lexeme> value) {}

  private final Limits limits;
  private final Map<String, List<StatementText>> unread = new HashMap<>();
  private final Set<Span> read = new HashSet<>();
  private final Map<String, List<Setting>> settings = new HashMap<>();

  /**
   * Takes a file's statements.
   *
   * @param lent what the files that it uses declare
   */
  public FileNames(List<StatementText> statements, List<Declaration.Named> lent, Limits limits) {
    this.limits = limits;
    for (StatementText statement : statements) {
      for (Lexeme token : statement.tokens()) {
        if (token.canBeName()) {
          listOf(unread, token.word()).add(statement);
        }
      }
    }
    for (Declaration.Named named : lent) {
      Holds holds = named instanceof Declaration.OwnDie ? Holds.DIE : Holds.UNKNOWN;
      listOf(settings, named.name().key()).add(new Setting(0, holds, List.of()));
    }
  }

  private static <T> List<T> listOf(Map<String, List<T>> lists, String word) {
    List<T> list = lists.get(word);
    if (list == null) {
      list = new ArrayList<>();
      lists.put(word, list);
    }
    return list;
  }

  /** Whether the file sets the word as a name, anywhere. */
  public boolean sets(Lexeme word) {
    return !settingsOf(word).isEmpty();
  }

  /** Whether the file sets the word, and always to this. */
  public boolean always(Lexeme word, Holds holds) {
    for (Setting setting : settingsOf(word)) {
      if (setting.holds() != holds) {
        return false;
      }
    }
    return sets(word);
  }

  /** Whether a truth that was set above is spelled like the word. */
  boolean isTruthBy(Lexeme word) {
    return always(word, Holds.TRUTH) && settingsOf(word).get(0).from() <= word.span().start();
  }

  /**
   * Whether a face such as {@code odd} or {@code sixes} is a name here, if a name may stand here. A
   * truth is no face, and {@code even = count of evens} leaves {@code is even} as it was.
   */
  public boolean hidesFace(Lexeme word) {
    for (Setting setting : settingsOf(word)) {
      if (setting.from() <= word.span().start()
          && setting.holds() != Holds.TRUTH
          && !(isParity(word) && setting.value().stream().anyMatch(FileNames::isParity))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isParity(Lexeme word) {
    return word.is(EVEN, EVENS, ODD, ODDS);
  }

  private List<Setting> settingsOf(Lexeme word) {
    if (!word.canBeName()) {
      return List.of();
    }
    if (unread.containsKey(word.word())) {
      for (StatementText statement : unread.remove(word.word())) {
        if (read.add(statement.span())) {
          StatementParser.Attempt parsed =
              new StatementParser(NONE, limits).tryLine(statement.tokens());
          if (parsed.tree() != null) {
            collect(parsed.tree(), parsed.tokens());
          }
        }
      }
    }
    return settings.getOrDefault(word.word(), List.of());
  }

  private void collect(ParserRuleContext rule, List<Lexeme> tokens) {
    if (rule instanceof NewNameContext name) {
      List<Setting> found = listOf(settings, ((Lexeme) name.getStart()).word());
      Setting setting = setting(name.getParent(), tokens);
      found.add(
          found.isEmpty() || found.get(0).from() <= setting.from() ? found.size() : 0, setting);
    } else if (rule instanceof ScoringContext scoring) {
      TrailingTally.split(scoring);
    }
    for (ParserRuleContext child : rule.getRuleContexts(ParserRuleContext.class)) {
      if (!(child instanceof ExpressionContext)) {
        collect(child, tokens);
      }
    }
  }

  private static Setting setting(ParserRuleContext statement, List<Lexeme> tokens) {
    int end = ((Lexeme) statement.getStop()).span().end();
    if (statement instanceof AssignmentContext assignment) {
      List<Lexeme> value =
          tokens.subList(
              assignment.expression().getStart().getTokenIndex(),
              assignment.getStop().getTokenIndex() + 1);
      return new Setting(end, Holds.of(value, NONE), value);
    } else if (statement instanceof OwnDieContext) {
      return new Setting(0, Holds.DIE, List.of());
    } else if (statement instanceof DeclarationContext) {
      return new Setting(
          0, statement instanceof InputContext ? Holds.NUMBER : Holds.UNKNOWN, List.of());
    }
    return new Setting(end, Holds.NUMBER, List.of());
  }
}
