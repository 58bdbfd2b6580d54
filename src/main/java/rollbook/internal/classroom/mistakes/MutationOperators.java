package rollbook.internal.classroom.mistakes;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import rollbook.internal.classroom.key.Queries;
import rollbook.internal.source.Span;
import rollbook.internal.spreadsheet.TypedText;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Binary;
import rollbook.internal.syntax.Expression.Dice;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Unary;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;
import rollbook.internal.syntax.Phrase.Read.What;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Suffixes;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/**
 * The ways in which one part of a statement is commonly misread. An operator applies to one form of
 * node; a form that has none has no common misreading.
 */
final class MutationOperators {
  private static final int LONGEST_QUOTE = 50;

  /** What a mistaken program does, and the node that says so, which is of the part's own sort. */
  record Mutation(String does, Object instead) {}

  private final Object part;
  private final List<Mutation> found = new ArrayList<>();

  /**
   * @param trigger whether the part starts a scoring rule, where only a phrase can stand
   */
  private MutationOperators(Object part, boolean trigger) {
    this.part = part;
    on(Rule.class, this::rule);
    on(Rule.class, this::partSets);
    on(Change.class, this::change);
    on(Statement.Explode.class, this::explode);
    on(
        Statement.Repeat.class,
        r ->
            add(
                "repeats one time too few",
                new Statement.Repeat(less(r.count()), r.body(), r.span())));
    on(Statement.For.class, this::lastValue);
    on(Statement.Add.class, this::addition);
    on(Declaration.OwnDie.class, this::ownDie);
    on(Phrase.Has.class, this::has);
    on(Phrase.Count.class, sets -> count(sets, trigger));
    on(Phrase.Several.class, this::coins);
    on(
        Phrase.Ranked.class,
        p -> swap(p.highest(), p, new Phrase.Ranked(!p.highest(), p.place(), p.pool(), p.span())));
    on(
        Phrase.Best.class,
        p -> swap(p.highest(), p, new Phrase.Best(!p.highest(), p.count(), p.pool(), p.span())));
    if (!trigger) {
      on(
          Phrase.OfAKind.class,
          p ->
              exactly(
                  "reads " + quoted(p) + " as exactly that many", What.LARGEST_SET, p, p.count()));
      on(
          Phrase.Straight.class,
          p ->
              exactly(
                  "does not let a longer straight count as a " + quoted(p),
                  What.LONGEST_STRAIGHT,
                  p,
                  p.length()));
    }
    on(Dice.class, this::dice);
    on(Binary.class, this::binary);
    on(Expression.Between.class, this::between);
    on(Expression.Advantage.class, this::advantage);
    on(Unary.class, this::rounding);
    on(Face.Range.class, this::range);
    on(Query.class, this::query);
  }

  static List<Mutation> of(Object part, boolean trigger) {
    return new MutationOperators(part, trigger).found;
  }

  private <T> void on(Class<T> form, Consumer<T> operator) {
    Walk.only(List.of(part), form).forEach(operator);
  }

  private void add(String does, Object instead) {
    found.add(new Mutation(does, instead));
  }

  /** Text of the rules, short enough to stand in a sentence. */
  static String quoted(String text) {
    return "“" + TypedText.shortened(text, LONGEST_QUOTE) + "”";
  }

  private static String quoted(Expression expression) {
    return quoted(Wording.of(expression));
  }

  private void readAs(Expression right, Expression wrong) {
    add("reads " + quoted(right) + " as " + quoted(wrong), wrong);
  }

  private void swap(boolean highest, Expression right, Expression wrong) {
    add(swapped(highest) + " in " + quoted(right), wrong);
  }

  private void exactly(String does, What what, Phrase phrase, Expression number) {
    Expression reading = new Phrase.Read(what, phrase.pool(), phrase.span());
    add(does, new Binary(Operator.EQUAL, reading, number, phrase.span()));
  }

  private void explode(Statement.Explode e) {
    if (e.limit() == null) {
      add(
          "lets a die explode only once",
          new Statement.Explode(
              e.faces(), Literal.of(1, e.span()), e.sameDie(), e.pool(), e.span()));
    }
  }

  private void lastValue(Statement.For loop) {
    add(
        "stops before the last value of " + loop.name().text(),
        new Statement.For(loop.name(), loop.from(), less(loop.to()), loop.body(), loop.span()));
  }

  private void addition(Statement.Add add) {
    if (!add.subtract()) {
      add(
          "replaces " + add.name().text() + " instead of adding to it",
          new Statement.Assign(add.name(), add.amount(), add.span()));
    }
  }

  private void ownDie(Declaration.OwnDie die) {
    if (!die.deck() && die.sides().stream().anyMatch(side -> side.weight() != null)) {
      List<Declaration.Side> even =
          die.sides().stream()
              .map(side -> new Declaration.Side(side.face(), side.last(), null, side.span()))
              .toList();
      add(
          "makes every face of " + die.name().text() + " equally likely",
          new Declaration.OwnDie(die.name(), false, even, die.span()));
    }
  }

  /** Dividing without rounding down, as {@code fives / 2} does in many languages. */
  private void partSets(Rule rule) {
    if (rule.trigger() instanceof Phrase.Count sets
        && sets.match().groupSize() != null
        && !sets.match().faces().isEmpty()
        && rule.amount() != null) {
      Expression share =
          new Binary(Operator.OVER, rule.amount(), sets.match().groupSize(), rule.span());
      add(
          partOfASet(sets),
          new Rule(rule.otherwise(), singly(sets), rule.verb(), share, rule.tally(), rule.span()));
    }
  }

  private static Phrase.Count singly(Phrase.Count sets) {
    return new Phrase.Count(
        new Match(null, sets.match().faces(), sets.span()), sets.pool(), sets.span());
  }

  private static String partOfASet(Phrase.Count sets) {
    boolean pairs = sets.match().groupSize() instanceof Literal size && size.is(2);
    return "counts a spare "
        + Wording.of(sets.match().faces(), false)
        + (pairs ? " as half a pair" : " as part of a set")
        + ", dividing without rounding down";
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

  private void coins(Phrase.Several several) {
    Span span = several.span();
    if (CoinSide.of(several.thing()) != null) {
      Match side = new Match(null, List.of(new Face.Bare(several.thing(), false, span)), span);
      has(new Phrase.Has(Quantifier.PLAIN, several.count(), side, several.pool(), span));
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

  private void count(Phrase.Count count, boolean trigger) {
    Match match = count.match();
    Span span = count.span();
    Phrase any = new Phrase.Has(Quantifier.ANY, null, match, count.pool(), span);
    String one = Wording.of(any).replaceFirst("^any ", "");
    String faces = Wording.of(match.faces(), false).replaceAll("[()]", "");
    add(
        "counts only the first " + (match.groupSize() == null ? "die that shows " + faces : one),
        any);
    if (match.groupSize() != null && !match.faces().isEmpty()) {
      if (!trigger) {
        add(partOfASet(count), new Binary(Operator.OVER, singly(count), match.groupSize(), span));
      }
      Phrase exactly =
          new Phrase.Has(
              Quantifier.EXACTLY, match.groupSize(), singly(count).match(), count.pool(), span);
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

  private void between(Expression.Between e) {
    Expression above = new Binary(Operator.MORE, e.value(), e.low(), e.span());
    Expression below = new Binary(Operator.LESS, e.value(), e.high(), e.span());
    if (!rolls(e.value())) {
      add("leaves out both ends of " + quoted(e), new Binary(Operator.AND, above, below, e.span()));
    }
  }

  static boolean rolls(Expression value) {
    return !Walk.only(Walk.expressions(value), Dice.class).isEmpty();
  }

  private void advantage(Expression.Advantage e) {
    add("rolls only once for " + quoted(e), e.value());
    swap(e.higher(), e, new Expression.Advantage(e.value(), !e.higher(), e.bracketed(), e.span()));
  }

  private void rounding(Unary e) {
    Unary.Kind other =
        switch (e.kind()) {
          case ROUNDED_UP -> Unary.Kind.ROUNDED_DOWN;
          case ROUNDED_DOWN -> Unary.Kind.ROUNDED_UP;
          case NOT, NEGATIVE -> null;
        };
    if (other != null) {
      add("rounds the wrong way in " + quoted(e), new Unary(other, e.operand(), e.span()));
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
          case NOT_EQUAL, PLUS, MINUS, WITHOUT, TIMES, OVER, MOD, POWER -> null;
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
