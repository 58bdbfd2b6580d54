package rollbook.internal.check.types;

import java.util.List;
import java.util.Set;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;

/**
 * Types constants and operators, and hands each other form of expression to its topic's checker.
 */
final class ExpressionChecker implements Expression.Visitor<ValueType> {
  private static final int MOST_ADVANTAGES = 8;

  private final Site site;
  private int advantages;

  ExpressionChecker(Site site) {
    this.site = site;
  }

  @Override
  public ValueType visitLiteral(Literal node) {
    return ConstantEvaluator.fitting(node).isWhole() ? ValueType.WHOLE : ValueType.FRACTION;
  }

  @Override
  public ValueType visitTruth(Expression.Truth node) {
    return ValueType.TRUTH;
  }

  @Override
  public ValueType visitWord(Expression.Word node) {
    return ValueType.word(Set.of(WordFace.of(node.text())));
  }

  @Override
  public ValueType visitName(Name node) {
    return new NameChecker(site).name(node);
  }

  @Override
  public ValueType visitArticle(Expression.Article node) {
    return new NameChecker(site).article(node.span());
  }

  @Override
  public ValueType visitTheRoll(Expression.TheRoll node) {
    site.findings.readsTheRoll = true;
    return new NameChecker(site).theRoll(node);
  }

  @Override
  public ValueType visitTheOutcome(Expression.TheOutcome node) {
    return new NameChecker(site).outcome(node.span());
  }

  @Override
  public ValueType visitEndedIn(Expression.EndedIn node) {
    return new NameChecker(site).endedIn(node);
  }

  @Override
  public ValueType visitDice(Expression.Dice node) {
    return new DiceChecker(site).dice(node);
  }

  @Override
  public ValueType visitJoin(Expression.Join node) {
    return new DiceChecker(site).join(node);
  }

  @Override
  public ValueType visitCall(Expression.Call node) {
    return new CallChecker(site).call(node);
  }

  @Override
  public ValueType visitAnswered(Expression.Answered node) {
    throw Refusal.at(
        "nested-question",
        node.span(),
        "A question cannot stand inside another question or in the rules: its answer is about all"
            + " the trials, and this is about one.",
        "Show its answer first and write that number here, or calculate with both outside: `show"
            + " (mean of x) - (mean of y)`.");
  }

  @Override
  public ValueType visitPhrase(Phrase node) {
    return node.acceptPhrase(new PhraseChecker(site));
  }

  @Override
  public ValueType visitUnary(Expression.Unary node) {
    return switch (node.kind()) {
      case NOT -> {
        site.truth(node.operand());
        yield ValueType.TRUTH;
      }
      case NEGATIVE -> site.number(node.operand());
      case ROUNDED_DOWN, ROUNDED_UP -> {
        site.number(node.operand());
        yield ValueType.WHOLE;
      }
    };
  }

  @Override
  public ValueType visitBinary(Expression.Binary node) {
    Expression left = node.left();
    Expression right = node.right();
    return switch (node.operator()) {
      case AND, OR -> {
        site.truth(left);
        site.truth(right, node.operator() == Operator.OR ? left : null);
        yield ValueType.TRUTH;
      }
      case EQUAL, NOT_EQUAL -> equality(node);
      case LESS, AT_MOST, MORE, AT_LEAST -> {
        site.number(left);
        site.number(right);
        yield ValueType.TRUTH;
      }
      case WITHOUT -> new DiceChecker(site).without(left, right);
      case PLUS, MINUS, TIMES, MOD -> narrowed(node, site.number(left).or(site.number(right)));
      case OVER -> {
        site.number(left);
        site.number(right);
        yield narrowed(node, ValueType.FRACTION);
      }
      case POWER -> {
        ValueType base = site.number(left);
        site.whole(right);
        Long exponent = site.checker.constants().wholeOrNull(right, site.scope);
        yield narrowed(node, exponent != null && exponent >= 0 ? base : ValueType.FRACTION);
      }
    };
  }

  /** Arithmetic on constants is whole if its value is. */
  private ValueType narrowed(Expression node, ValueType type) {
    return type.equals(ValueType.FRACTION)
            && site.checker.constants().wholeOrNull(node, site.scope) != null
        ? ValueType.WHOLE
        : type;
  }

  private ValueType equality(Expression.Binary node) {
    ValueType left = site.type(node.left());
    if (left.hasWords()
        && node.right() instanceof Name side
        && CoinSide.of(side) != null
        && !site.scope.isSet(side)) {
      throw Refusal.at(
          "type",
          node.span(),
          "After `=`, a bare `" + side.text() + "` would be a count of coins.",
          "Write `" + node.left().span().text() + " is " + side.text() + "`.");
    }
    ValueType right = site.type(node.right());
    if (left.contents().isNumbered() && node.right() instanceof Expression.Word word) {
      throw Refusal.at(
          "type",
          node.span(),
          "These faces have a number as well, and `=` compares that.",
          "Look for the word: `any "
              + word.span().text()
              + " in "
              + node.left().span().text()
              + "`.");
    }
    if (left.hasWords() && right.hasWords()) {
      checkWord(node.right(), left);
      checkWord(node.left(), right);
    } else if (!left.isUnknown() && !right.isUnknown()) {
      left.asNumber(node.left().span());
      right.asNumber(node.right().span());
    }
    left.requireOneValue(node.left().span());
    right.requireOneValue(node.right().span());
    return ValueType.TRUTH;
  }

  private static void checkWord(Expression side, ValueType other) {
    if (side instanceof Expression.Word word) {
      other.contents().requireSingleWords(word.span());
      other.contents().requireShown(word.text(), word.span());
    }
  }

  @Override
  public ValueType visitBetween(Expression.Between node) {
    Site.requireAscending(
        node.low(),
        node.high(),
        node.span(),
        "Nothing lies between these ends, as the higher stands first.",
        "between %s and %s");
    List.of(node.value(), node.low(), node.high()).forEach(site::number);
    return ValueType.TRUTH;
  }

  @Override
  public ValueType visitIs(Expression.Is node) {
    new FaceChecker(site).test(site.type(node.value()), node.faces(), node.value().span());
    return ValueType.TRUTH;
  }

  @Override
  public ValueType visitConditional(Expression.Conditional node) {
    site.truth(node.condition());
    ValueType then = site.type(node.then());
    ValueType otherwise = site.type(node.otherwise());
    ValueType either = then.or(otherwise);
    if (either.isClash()) {
      throw Refusal.at(
          "type",
          node.span(),
          "One branch of this `if` is a word and the other a number.",
          "Make both words, or both numbers.");
    } else if (!either.isPool()) {
      then.requireOneValue(node.then().span());
      otherwise.requireOneValue(node.otherwise().span());
    }
    return either;
  }

  /** One die with advantage is still a die; anything else becomes a number. */
  @Override
  public ValueType visitAdvantage(Expression.Advantage node) {
    Span span = node.span();
    if (advantages >= MOST_ADVANTAGES) {
      throw Refusal.at(
          "limit",
          span,
          "Advantage is taken on advantage more often than the limit of "
              + MOST_ADVANTAGES
              + " times.",
          "Write the best of many as `highest of 10d20`.");
    }
    advantages++;
    ValueType once = site.type(node.value());
    advantages--;
    int places = site.typed.dicePlaces(node.value());
    String text = node.value().span().text();
    String words = node.higher() ? " with advantage" : " with disadvantage";
    if (places == 0 && !once.isUnknown()) {
      throw Refusal.at(
          "no-dice",
          span,
          "`" + text + "` rolls no dice: a name keeps its value.",
          "Put the words after the dice themselves: `d20" + words + "`.");
    } else if (places > 1 && !node.bracketed() && node.value() instanceof Expression.Binary) {
      throw Refusal.at(
          "which-dice",
          span,
          "It is unclear which dice are rolled twice.",
          "For all of them, write `(" + text + ")" + words + "`.",
          "For one, put it in brackets: `(d20" + words + ") + d4`.");
    }
    site.findings.dicePlaces += 1 - places;
    ValueType number = once.asNumber(node.value().span());
    Expression dice = site.typed.meaning(node.value());
    DieKind die = once.contents().die();
    boolean plain =
        dice instanceof Phrase.Several
            || (dice instanceof Expression.Dice usual && usual.suffixes().kept() == null);
    // Faces with words cannot be ranked, so of those only the number is kept.
    boolean ranked = plain && once.contents().most() == 1 && !once.contents().isNumbered();
    return ranked && (die == null || die.constant()) ? once : number;
  }

  @Override
  public ValueType visitIdiom(Idiom node) {
    return new IdiomChecker(site).check(node);
  }
}
