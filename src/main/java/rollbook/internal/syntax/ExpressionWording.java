package rollbook.internal.syntax;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator.Level;

/** Writes expressions in their one unambiguous form, which parses back to the same meaning. */
final class ExpressionWording implements Expression.Visitor<ExpressionWording> {
  private final StringBuilder out = new StringBuilder();
  private final Function<Name, String> spelling;

  ExpressionWording(Function<Name, String> spelling) {
    this.spelling = spelling;
  }

  @Override
  public String toString() {
    return out.toString();
  }

  ExpressionWording text(String text) {
    out.append(text);
    return this;
  }

  ExpressionWording quoted(String text) {
    return text("\"" + text + "\"");
  }

  ExpressionWording value(Expression expression) {
    return value(expression, Level.CONDITIONAL);
  }

  /** Writes the words and then the value, unless that is null. */
  ExpressionWording optional(String words, @Nullable Expression expression) {
    return expression == null ? this : text(words).value(expression);
  }

  ExpressionWording list(List<? extends Expression> expressions) {
    for (int i = 0; i < expressions.size(); i++) {
      text(i == 0 ? "" : ", ").value(expressions.get(i));
    }
    return this;
  }

  ExpressionWording value(Expression expression, Level least) {
    boolean brackets = expression.level().compareTo(least) < 0;
    text(brackets ? "(" : "");
    return expression.accept(this).text(brackets ? ")" : "");
  }

  @Override
  public ExpressionWording visitLiteral(Literal node) {
    BigDecimal shown = node.percent() ? node.value().movePointRight(2) : node.value();
    return text(shown.stripTrailingZeros().toPlainString() + (node.percent() ? "%" : ""));
  }

  @Override
  public ExpressionWording visitTruth(Expression.Truth node) {
    return text(Boolean.toString(node.value()));
  }

  @Override
  public ExpressionWording visitWord(Expression.Word node) {
    return quoted(node.text());
  }

  @Override
  public ExpressionWording visitName(Name node) {
    return text(spelling.apply(node));
  }

  @Override
  public ExpressionWording visitArticle(Expression.Article node) {
    return text("1");
  }

  @Override
  public ExpressionWording visitTheRoll(Expression.TheRoll node) {
    return text("the roll");
  }

  @Override
  public ExpressionWording visitTheOutcome(Expression.TheOutcome node) {
    return text("outcome");
  }

  @Override
  public ExpressionWording visitEndedIn(Expression.EndedIn node) {
    return text(node.outcome());
  }

  @Override
  public ExpressionWording visitJoin(Expression.Join node) {
    return text("[").list(node.parts()).text("]");
  }

  @Override
  public ExpressionWording visitCall(Expression.Call node) {
    if (node.arguments().size() == 1 && node.arguments().get(0) instanceof Expression.Answered) {
      // A question brings its own brackets.
      return value(node.name()).list(node.arguments());
    }
    return value(node.name()).text("(").list(node.arguments()).text(")");
  }

  @Override
  public ExpressionWording visitAnswered(Expression.Answered node) {
    return text("(").query(node.query()).text(")");
  }

  @Override
  public ExpressionWording visitIdiom(Idiom node) {
    return text(node.span().text());
  }

  @Override
  public ExpressionWording visitPhrase(Phrase node) {
    return node.acceptPhrase(new PhraseWording(this));
  }

  @Override
  public ExpressionWording visitUnary(Expression.Unary node) {
    return switch (node.kind()) {
      case NOT -> text("not ").value(node.operand(), Level.PHRASE);
      case NEGATIVE -> text("-").value(node.operand(), Level.POWER);
      case ROUNDED_DOWN -> value(node.operand(), Level.PRODUCT).text(" rounded down");
      case ROUNDED_UP -> value(node.operand(), Level.PRODUCT).text(" rounded up");
    };
  }

  @Override
  public ExpressionWording visitBinary(Expression.Binary node) {
    Level level = node.level();
    boolean chains = level != Level.COMPARISON && level != Level.POWER;
    operand(node.left(), chains ? level : level.tighter(), level);
    text(level == Level.POWER ? "^" : " " + node.operator().symbol() + " ");
    return operand(node.right(), level.tighter(), level);
  }

  @Override
  public ExpressionWording visitBetween(Expression.Between node) {
    return value(node.value(), Level.SUM)
        .text(" is between ")
        .value(node.low(), Level.SUM)
        .text(" and ")
        .value(node.high(), Level.SUM);
  }

  @Override
  public ExpressionWording visitIs(Expression.Is node) {
    return value(node.value(), Level.SUM)
        .text(node.negated() ? " is not " : " is ")
        .faces(node.faces(), false, true);
  }

  @Override
  public ExpressionWording visitConditional(Expression.Conditional node) {
    return text("if ")
        .value(node.condition(), Level.OR)
        .text(" then ")
        .value(node.then(), Level.OR)
        .text(" otherwise ")
        .value(node.otherwise());
  }

  @Override
  public ExpressionWording visitAdvantage(Expression.Advantage node) {
    return value(node.value(), Level.PHRASE)
        .text(node.higher() ? " with advantage" : " with disadvantage");
  }

  /**
   * Brackets also what a reader might group wrongly: "and" under "or", a truth phrase in
   * arithmetic.
   */
  private ExpressionWording operand(Expression operand, Level least, Level beside) {
    if (beside == Level.OR && operand.level() == Level.AND) {
      return value(operand, Level.ATOM);
    }
    return value(
        operand,
        operand instanceof Phrase.Has && beside.compareTo(Level.NOT) > 0 ? Level.ATOM : least);
  }

  @Override
  public ExpressionWording visitDice(Expression.Dice dice) {
    Expression count = dice.count();
    if (count instanceof Literal literal && literal.level() == Level.ATOM) {
      text(literal.is(1) ? "" : literal.value().toPlainString());
    } else if (count != null && !(count instanceof Expression.Article)) {
      count(count).text(" ");
    }
    Expression sides = dice.sides();
    if (sides == null) {
      text("dF");
    } else {
      text(sides instanceof Literal ? "d" : "d(")
          .value(sides)
          .text(sides instanceof Literal ? "" : ")");
    }
    Suffixes suffixes = dice.suffixes();
    text(suffixes.least() == null ? "" : "min" + suffixes.least())
        .text(suffixes.most() == null ? "" : "max" + suffixes.most());
    again(suffixes.reroll(), "ro", "rr").again(suffixes.explode(), "!", "!!");
    Suffixes.Kept kept = suffixes.kept();
    return kept == null
        ? this
        : text((kept.drop() ? "d" : "k") + (kept.highest() ? "h" : "l") + kept.count());
  }

  private ExpressionWording again(Suffixes.@Nullable Again again, String single, String doubled) {
    if (again == null) {
      return this;
    }
    return text(again.doubled() ? doubled : single)
        .text(again.penetrating() ? "p" : "")
        .text(again.test() == Operator.EQUAL ? "" : again.test().symbol())
        .text(again.face() == null ? "" : again.face().toString());
  }

  /** The N of a phrase, where some bare names would be read as English. */
  ExpressionWording count(Expression count) {
    if (count instanceof Name name
        && List.of("a", "an", "highest", "lowest").contains(name.key())) {
      return text("(").value(name).text(")");
    }
    return value(count, Level.ATOM);
  }

  /** {@code highest N} or {@code lowest N}. */
  ExpressionWording extreme(boolean highest, Expression count) {
    boolean noun = count instanceof Name name && List.of("die", "dice").contains(name.key());
    return text(highest ? "highest " : "lowest ")
        .text(noun ? "(" : "")
        .count(count)
        .text(noun ? ")" : "");
  }

  ExpressionWording spelledCount(Expression count) {
    if (count instanceof Literal literal && literal.level() == Level.ATOM) {
      return text(NumberWords.count(literal.value()));
    }
    return count instanceof Expression.Article ? text("one") : count(count);
  }

  ExpressionWording pool(String preposition, @Nullable Expression pool) {
    return pool == null ? this : text(preposition).value(pool, Level.PHRASE);
  }

  ExpressionWording match(Match match, boolean plural) {
    Expression size = match.groupSize();
    String ending = plural ? "s" : "";
    if (size instanceof Literal literal && (literal.is(2) || literal.is(3))) {
      text((literal.is(2) ? "pair" : "triple") + ending + (match.faces().isEmpty() ? "" : " of "));
    } else if (size != null) {
      text("set" + ending + " of ").spelledCount(size).text(" ");
    }
    return faces(match.faces(), plural || size != null, false);
  }

  ExpressionWording faces(List<Face> faces, boolean plural, boolean bareNames) {
    for (int i = 0; i < faces.size(); i++) {
      text(i == 0 ? "" : i == faces.size() - 1 ? " or " : ", ");
      faces.get(i).accept(new FaceWording(this, plural, bareNames));
    }
    return this;
  }

  private record FaceWording(ExpressionWording out, boolean plural, boolean bareNames)
      implements Face.Visitor<ExpressionWording> {
    @Override
    public ExpressionWording visitSingle(Face.Single node) {
      return node.value() instanceof Name name && bareNames && CoinSide.of(name) == null
          ? out.value(name)
          : out.end(node.value()).text(plural && node.value() instanceof Literal ? "s" : "");
    }

    @Override
    public ExpressionWording visitProperty(Face.Property node) {
      return out.text(node.span().text());
    }

    @Override
    public ExpressionWording visitCombined(Face.Combined node) {
      return out.text(node.span().text());
    }

    @Override
    public ExpressionWording visitParity(Face.Parity node) {
      return out.text((node.even() ? "even" : "odd") + (plural ? "s" : ""));
    }

    @Override
    public ExpressionWording visitBare(Face.Bare node) {
      return !bareNames && CoinSide.of(node.name()) == null
          ? out.end(node.name())
          : out.value(node.name());
    }

    @Override
    public ExpressionWording visitRange(Face.Range node) {
      if (node.low() != null) {
        out.end(node.low()).text(node.high() == null ? " or more" : " to ");
      }
      return node.high() == null
          ? out
          : out.end(node.high()).text(node.low() == null ? " or less" : "");
    }
  }

  private ExpressionWording end(Expression face) {
    boolean literal = face instanceof Literal || face instanceof Expression.Word;
    return text(literal ? "" : "(").value(face).text(literal ? "" : ")");
  }

  ExpressionWording query(Query query) {
    if (query.kind().isDerived()) {
      return derived(query, query.values().get(0));
    }
    text(query.kind().words() + " ");
    if (query.number() != null) {
      value(query.number(), Level.ATOM).text(" of ");
    }
    return list(query.values()).optional(" given ", query.given());
  }

  private ExpressionWording derived(Query query, Expression formula) {
    Expression input = query.number();
    if (input == null) {
      return value(formula);
    } else if (query.kind() == Query.Kind.LEAST || query.kind() == Query.Kind.GREATEST) {
      return text(query.kind().words() + " ").value(input).text(" where ").value(formula);
    }
    value(input).text(" " + query.kind().words() + " ");
    return formula instanceof Expression.Answered alone ? query(alone.query()) : value(formula);
  }
}
