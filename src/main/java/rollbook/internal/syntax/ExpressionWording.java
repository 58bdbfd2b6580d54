package rollbook.internal.syntax;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator.Level;

/** Writes expressions in their one unambiguous form, which parses back to the same meaning. */
final class ExpressionWording {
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
    boolean brackets = Level.of(expression).compareTo(least) < 0;
    return text(brackets ? "(" : "").bare(expression).text(brackets ? ")" : "");
  }

  private ExpressionWording bare(Expression e) {
    if (e instanceof Literal literal) {
      BigDecimal shown = literal.percent() ? literal.value().movePointRight(2) : literal.value();
      return text(shown.stripTrailingZeros().toPlainString() + (literal.percent() ? "%" : ""));
    } else if (e instanceof Expression.Truth truth) {
      return text(Boolean.toString(truth.value()));
    } else if (e instanceof Expression.Word word) {
      return quoted(word.text());
    } else if (e instanceof Name name) {
      return text(spelling.apply(name));
    } else if (e instanceof Expression.Article) {
      return text("1");
    } else if (e instanceof Expression.TheRoll) {
      return text("the roll");
    } else if (e instanceof Expression.TheOutcome) {
      return text("outcome");
    } else if (e instanceof Expression.EndedIn ended) {
      return text(ended.outcome());
    } else if (e instanceof Expression.Dice dice) {
      return dice(dice);
    } else if (e instanceof Expression.Join join) {
      return text("[").list(join.parts()).text("]");
    } else if (e instanceof Expression.Call call) {
      return value(call.name()).text("(").list(call.arguments()).text(")");
    }
    return e instanceof Phrase phrase ? phrase(phrase) : operation(e);
  }

  private ExpressionWording operation(Expression e) {
    if (e instanceof Expression.Unary unary) {
      return switch (unary.kind()) {
        case NOT -> text("not ").value(unary.operand(), Level.PHRASE);
        case NEGATIVE -> text("-").value(unary.operand(), Level.POWER);
        case ROUNDED_DOWN -> value(unary.operand(), Level.PRODUCT).text(" rounded down");
        case ROUNDED_UP -> value(unary.operand(), Level.PRODUCT).text(" rounded up");
      };
    } else if (e instanceof Expression.Binary binary) {
      Level level = binary.operator().level();
      boolean chains = level != Level.COMPARISON && level != Level.POWER;
      operand(binary.left(), chains ? level : level.tighter(), level);
      text(level == Level.POWER ? "^" : " " + binary.operator().symbol() + " ");
      return operand(binary.right(), level.tighter(), level);
    } else if (e instanceof Expression.Between between) {
      return value(between.value(), Level.SUM)
          .text(" is between ")
          .value(between.low(), Level.SUM)
          .text(" and ")
          .value(between.high(), Level.SUM);
    } else if (e instanceof Expression.Is is) {
      return value(is.value(), Level.SUM)
          .text(is.negated() ? " is not " : " is ")
          .faces(is.faces(), false, true);
    } else if (e instanceof Expression.Conditional choice) {
      return text("if ")
          .value(choice.condition(), Level.OR)
          .text(" then ")
          .value(choice.then(), Level.OR)
          .text(" otherwise ")
          .value(choice.otherwise());
    }
    Expression.Advantage twice = (Expression.Advantage) e;
    return value(twice.value(), Level.PHRASE)
        .text(twice.higher() ? " with advantage" : " with disadvantage");
  }

  /**
   * Brackets also what a reader might group wrongly: "and" under "or", a truth phrase in
   * arithmetic.
   */
  private ExpressionWording operand(Expression operand, Level least, Level beside) {
    if (beside == Level.OR && Level.of(operand) == Level.AND) {
      return value(operand, Level.ATOM);
    }
    return value(
        operand,
        operand instanceof Phrase.Has && beside.compareTo(Level.NOT) > 0 ? Level.ATOM : least);
  }

  private ExpressionWording dice(Expression.Dice dice) {
    Expression count = dice.count();
    if (count instanceof Literal literal && Level.of(literal) == Level.ATOM) {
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

  private ExpressionWording spelledCount(Expression count) {
    if (count instanceof Literal literal && Level.of(literal) == Level.ATOM) {
      return text(NumberWords.count(literal.value()));
    }
    return count instanceof Expression.Article ? text("one") : count(count);
  }

  private ExpressionWording phrase(Phrase phrase) {
    String preposition = " in ";
    if (phrase instanceof Phrase.Read read) {
      text(words(read.what()));
      preposition = read.what() == Phrase.Read.What.FULL_HOUSE ? " in " : " of ";
    } else if (phrase instanceof Phrase.Ranked ranked) {
      text(NumberWords.rank(ranked.place(), ranked.highest()));
      preposition = " of ";
    } else if (phrase instanceof Phrase.Best best) {
      extreme(best.highest(), best.count()).text(best.pool() == null ? " of the roll" : "");
      preposition = " of ";
    } else if (phrase instanceof Phrase.Count count) {
      text("count of ").match(count.match(), true);
    } else if (phrase instanceof Phrase.SumOf sum) {
      text("sum of ")
          .faces(sum.faces(), true, false)
          .text(sum.pool() == null ? " in the roll" : "");
    } else if (phrase instanceof Phrase.Has has) {
      has(has);
    } else if (phrase instanceof Phrase.OfAKind alike) {
      text("at least ").spelledCount(alike.count()).text(" of a kind");
    } else if (phrase instanceof Phrase.Straight straight) {
      text("straight of ").count(straight.length());
    } else if (phrase instanceof Phrase.Several several) {
      if (CoinSide.of(several.thing()) != null) {
        text("at least ").spelledCount(several.count());
      } else {
        count(several.count());
      }
      text(" " + several.thing().key());
    }
    return pool(preposition, phrase.pool());
  }

  ExpressionWording pool(String preposition, @Nullable Expression pool) {
    return pool == null ? this : text(preposition).value(pool, Level.PHRASE);
  }

  private void has(Phrase.Has has) {
    Expression count = has.count();
    boolean one =
        count instanceof Expression.Article || (count instanceof Literal literal && literal.is(1));
    if (has.match().groupSize() != null && count instanceof Expression.Article) {
      text("any ").match(has.match(), false);
      return;
    }
    text(
        words(
                has.quantifier() == Phrase.Quantifier.PLAIN
                    ? Phrase.Quantifier.AT_LEAST
                    : has.quantifier())
            + " ");
    if (count != null) {
      spelledCount(count).text(" ");
    }
    match(has.match(), !one && has.quantifier() != Phrase.Quantifier.ANY);
  }

  static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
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
      Face face = faces.get(i);
      if (face instanceof Face.Single single) {
        if (single.value() instanceof Name name && bareNames && CoinSide.of(name) == null) {
          value(name);
        } else {
          end(single.value()).text(plural && single.value() instanceof Literal ? "s" : "");
        }
      } else if (face instanceof Face.Parity parity) {
        text((parity.even() ? "even" : "odd") + (plural ? "s" : ""));
      } else if (face instanceof Face.Bare bare) {
        boolean brackets = !bareNames && CoinSide.of(bare.name()) == null;
        text(brackets ? "(" : "").value(bare.name()).text(brackets ? ")" : "");
      } else {
        range((Face.Range) face);
      }
    }
    return this;
  }

  private void range(Face.Range range) {
    Expression low = range.low();
    Expression high = range.high();
    if (low != null) {
      end(low).text(high == null ? " or more" : " to ");
    }
    if (high != null) {
      end(high).text(low == null ? " or less" : "");
    }
  }

  private ExpressionWording end(Expression face) {
    boolean literal = face instanceof Literal || face instanceof Expression.Word;
    return text(literal ? "" : "(").value(face).text(literal ? "" : ")");
  }

  ExpressionWording query(Query query) {
    text(query.kind().words() + " ");
    if (query.number() != null) {
      value(query.number(), Level.ATOM).text(" of ");
    }
    return list(query.values()).optional(" given ", query.given());
  }
}
