package rollbook.internal.parse.prose;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.NumberWords;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Walk;

/**
 * Tells whether a statement that the plain grammar reads can mean anything. One that cannot is sure
 * to be refused, so it may be read as a sentence instead: `total is prime`, `win if heads`.
 */
public final class PlainMeaning {
  private static final Set<String> BUILT_IN =
      Set.of(
          "sum", "total", "result", "size", "range", "product", "highest", "lowest", "faces",
          "pairs", "triples", "evens", "odds", "heads", "tails", "coin", "blank");

  /** The names that the file sets. */
  final Set<String> names = new HashSet<>();

  /** Those of its dice, decks, definitions and tables, and those that sentences imply. */
  final Set<String> others = new HashSet<>();

  final List<Declaration.Named> declared = new ArrayList<>();
  private final List<Statement> statements;
  private final boolean anyNameMayBeLent;

  public PlainMeaning(Script plain, List<Declaration.Named> lent) {
    statements = Walk.statements(plain.statements());
    anyNameMayBeLent = lent.isEmpty() && !Walk.only(statements, Declaration.Use.class).isEmpty();
    declared.addAll(lent);
    for (Statement statement : statements) {
      if (statement instanceof Statement.Setter setter && setter.name() != null) {
        names.add(setter.name().key());
      } else if (statement instanceof Declaration.InputLine input) {
        names.add(input.name().key());
      } else if (statement instanceof Declaration.Named named) {
        declared.add(named);
      } else if (statement instanceof Rule rule
          && !(rule.trigger() instanceof Phrase.Several several
              && CoinSide.of(several.thing()) == null)) {
        Stream.of(rule.verb().tally(), rule.tally() == null ? "" : rule.tally().key())
            .filter(name -> !name.equals("dice") && !name.equals("die"))
            .forEach(names::add);
        others.add("dice");
      }
    }
    for (Declaration.Named named : declared) {
      others.add(named.name().key());
      if (named instanceof Declaration.Callable callable) {
        names.add(named.name().key());
        callable.parameters().forEach(parameter -> names.add(parameter.key()));
      }
    }
  }

  List<Statement> statements() {
    return statements;
  }

  /** Whether nothing in the file could be read better as sentences. */
  public boolean isWhole() {
    for (int at = 0; at < statements.size(); at++) {
      if (lacks(statements.get(at))
          || (at > 0 && areCoinAndDie(statements.get(at - 1), statements.get(at)))) {
        return false;
      }
    }
    return true;
  }

  private static boolean areCoinAndDie(Statement one, Statement next) {
    return one instanceof Statement.Roll first
        && next instanceof Statement.Roll second
        && first.name() == null
        && isCoins(first) != isCoins(second);
  }

  private static boolean isCoins(Statement.Roll roll) {
    Expression dice = roll.dice().get(0);
    return (dice instanceof Phrase.Several several ? several.thing() : dice) instanceof Name name
        && name.key().matches("coins?");
  }

  /** Whether the statement, leaving out its blocks, has no meaning. */
  boolean lacks(Statement statement) {
    List<@Nullable Expression> truths = new ArrayList<>();
    if (statement instanceof Statement.If branch) {
      truths.add(branch.condition());
    } else if (statement instanceof Statement.Loop loop) {
      truths.add(loop.condition());
    } else if (statement instanceof Declaration.Show show) {
      truths.add(show.query().given());
      truths.add(show.query().kind() == Query.Kind.CHANCE ? show.query().values().get(0) : null);
    } else if (statement instanceof Declaration.Tree tree) {
      truths.add(tree.condition());
    } else if (statement instanceof Declaration.WorkingFor working
        && working.query().kind() == Query.Kind.CHANCE) {
      truths.add(working.query().values().get(0));
    } else if (statement instanceof Declaration.Expect expect
        && expect.query().kind() == Query.Kind.CHANCE) {
      truths.add(expect.query().values().get(0));
    }
    return statement instanceof Statement.Broken
        || (statement instanceof Statement.Draw draw && !isKnown(draw.deck()))
        || truths.stream().anyMatch(this::isNoTruth)
        || Walk.expressions(statement).stream().anyMatch(this::isWrong)
        || Walk.bareFaces(statement).stream()
            .anyMatch(
                face ->
                    CoinSide.of(face.name()) == null
                        && !face.name().key().equals("blank")
                        && !(face.nameAllowed() && isKnown(face.name())));
  }

  /** Whether an expression has no meaning, as a truth or else as any value. */
  boolean lacks(Expression expression, boolean truth) {
    Span span = expression.span();
    return lacks(
        truth
            ? new Statement.If(expression, List.of(), List.of(), true, span)
            : new Statement.Give(expression, span));
  }

  private boolean isKnown(Name name) {
    return anyNameMayBeLent
        || names.contains(name.key())
        || others.contains(name.key())
        || BUILT_IN.contains(name.key())
        || NumberWords.pluralValue(name.key()) >= 0;
  }

  private boolean isWrong(Expression part) {
    if (part instanceof Expression.Binary both && both.level().compareTo(Level.AND) <= 0) {
      return isNoTruth(both.left()) || isNoTruth(both.right());
    } else if (part instanceof Phrase.Several several) {
      String thing = several.thing().key();
      return !anyNameMayBeLent
          && !others.contains(thing)
          && !thing.matches("die|dice|coins?|heads?|tails?");
    }
    return part instanceof Expression.Unary not
        ? not.kind() == Expression.Unary.Kind.NOT && isNoTruth(not.operand())
        : part instanceof Name name && !isKnown(name);
  }

  private boolean isNoTruth(@Nullable Expression part) {
    return part instanceof Literal
        || part instanceof Expression.Word
        || part instanceof Expression.Dice
        || part instanceof Phrase.Ranked
        || part instanceof Phrase.Count
        || (part instanceof Phrase.Several several && CoinSide.of(several.thing()) == null)
        || (part instanceof Name name && !names.contains(name.key()) && !anyNameMayBeLent);
  }
}
