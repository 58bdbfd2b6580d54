package rollbook.internal.classroom;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Binary;
import rollbook.internal.syntax.Expression.Dice;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Suffixes;
import rollbook.internal.syntax.Wording;

/** The ways in which one part of a statement is commonly misread, each as what a program does. */
final class Slips {
  private static final int LONGEST_QUOTE = 50;

  /** What a mistaken program does, and the part that says so. */
  record Slip(String does, Object instead) {}

  private final List<Slip> found = new ArrayList<>();

  private Slips() {}

  /**
   * @param trigger whether the part starts a scoring rule, where only a phrase can stand
   */
  static List<Slip> of(Object part, boolean trigger) {
    Slips slips = new Slips();
    if (part instanceof Statement statement) {
      slips.statement(statement);
    } else if (part instanceof Phrase phrase) {
      slips.phrase(phrase, trigger);
    } else if (part instanceof Dice dice) {
      slips.dice(dice);
    } else if (part instanceof Expression expression) {
      slips.operation(expression);
    } else if (part instanceof Face.Range range) {
      slips.range(range);
    } else if (part instanceof Query query) {
      slips.query(query);
    }
    return slips.found;
  }

  private void add(String does, Object instead) {
    found.add(new Slip(does, instead));
  }

  /** Text of the rules, short enough to stand in a sentence. */
  static String quoted(String text) {
    String line = text.lines().findFirst().orElse("").strip();
    return "“"
        + (line.codePointCount(0, line.length()) > LONGEST_QUOTE
            ? line.substring(0, line.offsetByCodePoints(0, LONGEST_QUOTE)) + "…"
            : line)
        + "”";
  }

  private static String quoted(Expression expression) {
    return quoted(Wording.of(expression));
  }

  private void readAs(Expression right, Expression wrong) {
    add("reads " + quoted(right) + " as " + quoted(wrong), wrong);
  }

  private void statement(Statement s) {
    Span span = s.span();
    if (s instanceof Rule rule) {
      rule(rule);
    } else if (s instanceof Change change) {
      change(change);
    } else if (s instanceof Statement.Explode e && e.limit() == null) {
      add(
          "lets a die explode only once",
          new Statement.Explode(e.faces(), Literal.of(1, span), e.sameDie(), e.pool(), span));
    } else if (s instanceof Statement.Repeat loop) {
      add("repeats one time too few", new Statement.Repeat(less(loop.count()), loop.body(), span));
    } else if (s instanceof Statement.For loop) {
      add(
          "stops before the last value of " + loop.name().text(),
          new Statement.For(loop.name(), loop.from(), less(loop.to()), loop.body(), span));
    } else if (s instanceof Statement.Add add && !add.subtract()) {
      add(
          "replaces " + add.name().text() + " instead of adding to it",
          new Statement.Assign(add.name(), add.amount(), span));
    } else if (s instanceof Declaration.OwnDie die
        && !die.deck()
        && die.sides().stream().anyMatch(side -> side.weight() != null)) {
      List<Declaration.Side> even =
          die.sides().stream()
              .map(side -> new Declaration.Side(side.face(), side.last(), null, side.span()))
              .toList();
      add(
          "makes every face of " + die.name().text() + " equally likely",
          new Declaration.OwnDie(die.name(), false, even, span));
    }
  }

  private void rule(Rule rule) {
    if (rule.verb() == Statement.Verb.CANCEL || !rule.otherwise()) {
      return;
    }
    add(
        "applies " + quoted(rule.span().text()) + " even when a rule above it has applied",
        new Rule(false, rule.trigger(), rule.verb(), rule.amount(), rule.tally(), rule.span()));
  }

  private void change(Change c) {
    if (c.selection() instanceof Statement.Selection.End end) {
      Statement.Selection other = new Statement.Selection.End(!end.highest(), end.count());
      add(
          swapped(end.highest()) + " in " + quoted(c.span().text()),
          new Change(c.action(), c.allBut(), other, c.pool(), c.span()));
    } else if (c.selection() instanceof Statement.Selection.Showing
        && c.action() != Change.Action.KEEP
        && c.action() != Change.Action.DROP) {
      boolean once = c.action() == Change.Action.REROLL_ONCE;
      Change.Action other = once ? Change.Action.REROLL_UNTIL_NONE : Change.Action.REROLL_ONCE;
      add(rerolls(once), new Change(other, c.allBut(), c.selection(), c.pool(), c.span()));
    }
  }

  private static String rerolls(boolean once) {
    return once ? "keeps rerolling instead of rerolling once" : "rerolls only once";
  }

  private static String swapped(boolean highest) {
    return highest ? "takes the lowest for the highest" : "takes the highest for the lowest";
  }

  private void phrase(Phrase phrase, boolean trigger) {
    Span span = phrase.span();
    Expression pool = phrase.pool();
    if (phrase instanceof Phrase.Has has) {
      has(has);
    } else if (phrase instanceof Phrase.Count count) {
      count(count);
    } else if (phrase instanceof Phrase.Several several && CoinSide.of(several.thing()) != null) {
      Match side = new Match(null, List.of(new Face.Bare(several.thing(), false, span)), span);
      has(new Phrase.Has(Quantifier.PLAIN, several.count(), side, pool, span));
    } else if (phrase instanceof Phrase.Ranked ranked) {
      add(
          swapped(ranked.highest()) + " in " + quoted(phrase),
          new Phrase.Ranked(!ranked.highest(), ranked.place(), pool, span));
    } else if (phrase instanceof Phrase.Best best) {
      add(
          swapped(best.highest()) + " in " + quoted(phrase),
          new Phrase.Best(!best.highest(), best.count(), pool, span));
    } else if (phrase instanceof Phrase.OfAKind alike && !trigger) {
      Expression largest = new Phrase.Read(Phrase.Read.What.LARGEST_SET, pool, span);
      add(
          "reads " + quoted(phrase) + " as exactly that many",
          new Binary(Operator.EQUAL, largest, alike.count(), span));
    } else if (phrase instanceof Phrase.Straight straight && !trigger) {
      Expression longest = new Phrase.Read(Phrase.Read.What.LONGEST_STRAIGHT, pool, span);
      add(
          "does not let a longer straight count as a " + quoted(phrase),
          new Binary(Operator.EQUAL, longest, straight.length(), span));
    }
  }

  private void has(Phrase.Has has) {
    List<Quantifier> others =
        switch (has.quantifier()) {
          case PLAIN, AT_LEAST -> List.of(Quantifier.EXACTLY, Quantifier.MORE_THAN);
          case EXACTLY, MORE_THAN -> List.of(Quantifier.AT_LEAST);
          case AT_MOST -> List.of(Quantifier.FEWER_THAN);
          case FEWER_THAN -> List.of(Quantifier.AT_MOST);
          case ANY -> List.of(Quantifier.EXACTLY);
          case ALL -> List.of(Quantifier.ANY);
          case NO -> List.of();
        };
    Expression count = has.count();
    if (has.quantifier() == Quantifier.ANY || count instanceof Expression.Article) {
      count = Literal.of(1, has.span());
    }
    for (Quantifier other : others) {
      readAs(has, new Phrase.Has(other, count, has.match(), has.pool(), has.span()));
    }
  }

  private void count(Phrase.Count count) {
    Match match = count.match();
    Span span = count.span();
    Phrase any = new Phrase.Has(Quantifier.ANY, null, match, count.pool(), span);
    String one = Wording.of(any).replaceFirst("^any ", "");
    String faces = Wording.of(match.faces(), false).replaceAll("[()]", "");
    add(
        "counts only the first " + (match.groupSize() == null ? "die that shows " + faces : one),
        any);
    if (match.groupSize() != null && !match.faces().isEmpty()) {
      Match singly = new Match(null, match.faces(), span);
      Phrase exactly =
          new Phrase.Has(Quantifier.EXACTLY, match.groupSize(), singly, count.pool(), span);
      add("counts a " + one + " only when there are " + Wording.of(exactly), exactly);
    }
  }

  private void dice(Dice dice) {
    Expression count = dice.count();
    Expression sides = dice.sides();
    Suffixes s = dice.suffixes();
    Span span = dice.span();
    if (sides != null && !(sides instanceof Literal few && (few.is(1) || few.is(2)))) {
      // As a sum, since the checker refuses a rule about 6s when the die is written d5.
      Expression fewer = new Binary(Operator.MINUS, sides, Literal.of(1, span), span);

      add(
          sides instanceof Literal
              ? "never rolls " + Wording.of(sides) + " on a d" + Wording.of(sides)
              : "never rolls the top face in " + quoted(dice),
          new Dice(count, fewer, s, span));
    }
    if (count instanceof Expression.Name) {
      add("rolls one die too few", new Dice(less(count), sides, s, span));
    }
    BiConsumer<String, Suffixes> with =
        (does, other) -> add(does + " in " + quoted(dice), new Dice(count, sides, other, span));
    Suffixes.Kept kept = s.kept();
    if (kept != null) {
      Suffixes.Kept other = new Suffixes.Kept(kept.drop(), !kept.highest(), kept.count());
      with.accept(
          "keeps all the dice", new Suffixes(s.least(), s.most(), s.reroll(), s.explode(), null));
      with.accept(
          swapped(kept.highest()),
          new Suffixes(s.least(), s.most(), s.reroll(), s.explode(), other));
    }
    Suffixes.Again reroll = s.reroll();
    if (reroll != null) {
      Suffixes.Again other = new Suffixes.Again(!reroll.doubled(), reroll.test(), reroll.face());
      with.accept("does not reroll", new Suffixes(s.least(), s.most(), null, s.explode(), kept));
      with.accept(
          rerolls(!reroll.doubled()), new Suffixes(s.least(), s.most(), other, s.explode(), kept));
    }
    if (s.explode() != null) {
      with.accept("lets no die explode", new Suffixes(s.least(), s.most(), s.reroll(), null, kept));
    }
  }

  private void operation(Expression e) {
    Span span = e.span();
    if (e instanceof Binary binary) {
      binary(binary);
    } else if (e instanceof Expression.Between between) {
      Expression above = new Binary(Operator.MORE, between.value(), between.low(), span);
      Expression below = new Binary(Operator.LESS, between.value(), between.high(), span);
      if (Parts.of(between.value(), Dice.class).isEmpty()) {
        add("leaves out both ends of " + quoted(e), new Binary(Operator.AND, above, below, span));
      }
    } else if (e instanceof Expression.Advantage twice) {
      add("rolls only once for " + quoted(e), twice.value());
      add(
          swapped(twice.higher()) + " in " + quoted(e),
          new Expression.Advantage(twice.value(), !twice.higher(), twice.bracketed(), span));
    } else if (e instanceof Expression.Unary unary
        && unary.kind() != Expression.Unary.Kind.NOT
        && unary.kind() != Expression.Unary.Kind.NEGATIVE) {
      Expression.Unary.Kind other =
          unary.kind() == Expression.Unary.Kind.ROUNDED_UP
              ? Expression.Unary.Kind.ROUNDED_DOWN
              : Expression.Unary.Kind.ROUNDED_UP;
      add(
          "rounds the wrong way in " + quoted(e),
          new Expression.Unary(other, unary.operand(), span));
    }
  }

  private void binary(Binary binary) {
    Expression left = binary.left();
    Expression right = binary.right();
    boolean words = left instanceof Expression.Word || right instanceof Expression.Word;
    Operator other =
        switch (binary.operator()) {
          case AT_LEAST -> Operator.MORE;
          case MORE -> Operator.AT_LEAST;
          case AT_MOST -> Operator.LESS;
          case LESS -> Operator.AT_MOST;
          case EQUAL -> words ? null : Operator.AT_LEAST;
          case AND -> Operator.OR;
          case OR -> Operator.AND;
          default -> null;
        };
    if (other != null) {
      readAs(binary, new Binary(other, left, right, binary.span()));
    } else if ((binary.operator() == Operator.PLUS || binary.operator() == Operator.MINUS)
        && (right instanceof Literal || right instanceof Expression.Name)
        && (left instanceof Dice
            || left instanceof Phrase
            || left instanceof Expression.Advantage)) {
      String bonus = binary.operator().symbol() + " " + Wording.of(right);
      add("forgets the " + quoted(bonus) + " in " + quoted(binary), left);
    }
  }

  private void range(Face.Range range) {
    Expression low = range.low();
    Expression high = range.high();
    String faces = quoted(Wording.of(List.of(range), false));
    if (high != null) {
      add(
          "leaves " + Wording.of(high) + " out of " + faces,
          new Face.Range(low, less(high), range.span()));
    } else if (low != null) {
      add(
          "leaves " + Wording.of(low) + " out of " + faces,
          new Face.Range(plus(low, 1), null, range.span()));
    }
  }

  private void query(Query query) {
    Expression given = query.given();
    if (given != null) {
      add(
          "ignores the condition " + quoted(given),
          new Query(query.kind(), query.number(), query.values(), null, query.span()));
      if (query.kind() == Query.Kind.CHANCE) {
        Expression both = new Binary(Operator.AND, given, query.values().get(0), query.span());
        add(
            "divides by all the trials, not just those with " + quoted(given),
            Queries.asking(Query.Kind.CHANCE, both, null));
      }
    }
  }

  private static Expression less(Expression number) {
    return plus(number, -1);
  }

  private static Expression plus(Expression number, int step) {
    Span span = number.span();
    return number instanceof Literal literal
        ? new Literal(literal.value().add(BigDecimal.valueOf(step)), false, span)
        : new Binary(step < 0 ? Operator.MINUS : Operator.PLUS, number, Literal.of(1, span), span);
  }
}
