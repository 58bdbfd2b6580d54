package rollbook.internal.exact;

import static rollbook.internal.exact.Position.ROLL;
import static rollbook.internal.exact.Statements.NOTHING;
import static rollbook.internal.exact.Statements.add;
import static rollbook.internal.exact.Statements.lines;
import static rollbook.internal.exact.Statements.roll;
import static rollbook.internal.exact.Statements.set;
import static rollbook.internal.exact.Statements.when;
import static rollbook.internal.exact.Written.compare;
import static rollbook.internal.exact.Written.d;
import static rollbook.internal.exact.Written.name;
import static rollbook.internal.exact.Written.number;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes small random rule files with their answers. Between them they use every construct of the
 * language. A seed always gives the same text; every text is valid, though trials of some fail.
 */
public final class RandomRules {
  private static final String DECLARATIONS =
      RandomExpressions.PRELUDE
          + """
          die Sign = blank, "hit" weight 2, "hit" + "hit", "miss"
          deck Bag = 1 to 3 weight 3
          deck Urn = "red" weight 4, "blue" weight 3, "green"
          """;
  private static final Fallen BAG = Fallen.of(1, 1, 1, 2, 2, 2, 3, 3, 3);

  /** A red ball is a 1. */
  private static final Fallen URN = Fallen.of(1, 1, 1, 1, 0, 0, 0, 0);

  private final RandomExpressions any;
  private int loops;

  private RandomRules(long seed) {
    any = new RandomExpressions(seed);
  }

  /** The text of a rule file with a few questions, none of which needs a simulation. */
  public static String text(long seed) {
    return game(seed).text();
  }

  static Game game(long seed) {
    return new RandomRules(seed).write();
  }

  private Game write() {
    Game game = new Game(DECLARATIONS);
    game.play(true, () -> lines(set("x", number(0)), set("y", number(1)), set("tally", number(0))));
    game.play(true, () -> any.below(3) == 0 ? changedRoll() : roll(someDice()));
    game.play(
        true,
        () ->
            set(
                "kept",
                any.pick(
                    Written.dice(1, 2),
                    Written.dice(2, 2),
                    Written.fixed("[1, 2]", at -> Fallen.of(1, 2)))));
    for (int left = any.below(4); left > 0; left--) {
      game.play(false, () -> statement(0));
    }
    for (int left = any.upTo(3); left > 0; left--) {
      game.show(this::kind, this::asked, () -> any.below(4) == 0 ? any.truth(1) : null);
    }
    return game;
  }

  private Written<Fallen> someDice() {
    return any.below(6) > 0 ? any.dice() : any.pick(Written.dice(12, 3), Written.dice(13, 2));
  }

  private String kind() {
    return any.pick(
        "chance",
        "chance",
        "chance",
        "mean",
        "mean",
        "distribution",
        "distribution",
        "distribution",
        "compare",
        any.pick("variance", "standard deviation"),
        any.pick("median", "mode", "percentile 30"));
  }

  private Written<List<BigFraction>> asked(String kind) {
    if (kind.equals("chance") || kind.equals("compare")) {
      return Game.column(Game.asNumber(any.truth(any.upTo(2))));
    }
    return kind.equals("distribution") && any.below(4) == 0
        ? name(any.name()).and("%s, %s", Game.asNumber(any.truth(0)), List::of)
        : Game.column(any.pick(name(any.name()), any.number(2)));
  }

  private Written<Position> block(int depth) {
    return lines(statement(depth + 1), any.below(2) == 0 ? NOTHING : statement(depth + 1));
  }

  private Written<Position> statement(int depth) {
    String name = any.name();
    return switch (any.below(depth < 2 ? 16 : 11)) {
      case 0, 1 -> set(name, any.number(2));
      case 2 -> any.pick(add(any.number(1), name), when(add(any.number(1), name), any.truth(1)));
      case 3 ->
          any.number(1).step("subtract %s from " + name, (at, n) -> at.plus(name, n.negate()));
      case 4 -> set("kept", any.pool(2));
      case 5 -> changedRoll();
      case 6 -> lines(roll(someDice()), scoring(depth));
      case 7 -> roll(any.dice().and("%s, %s", any.dice(), Fallen::plus));
      case 8 -> cards(name);
      case 9 ->
          when(
              Statements.leave(any.pick("win", "lose", "stop", loops > 0 ? "break" : "tie")),
              any.truth(1));
      case 10 -> keep();
      case 11 -> Written.choose("if %s\n%s\nend", any.truth(1), block(depth), NOTHING);
      case 12 ->
          Written.choose(
              "if %s\n%s\notherwise%s\nend",
              any.truth(1),
              block(depth),
              any.pick(
                  block(depth).map("\n%s", at -> at),
                  Written.choose(" if %s\n%s", any.truth(0), block(depth), NOTHING)));
      default -> loop(depth);
    };
  }

  private static Written<Position> change(String text, Function<Fallen, Chances<Fallen>> change) {
    return new Written<>(text, at -> change.apply(at.pool(ROLL)).map(dice -> at.with(ROLL, dice)));
  }

  private Written<Position> keep() {
    return any.pick(
        change("keep highest 2", dice -> Chances.of(dice.highest(2))),
        change("keep lowest 1", dice -> Chances.of(dice.lowest(1))),
        change("drop lowest", dice -> Chances.of(dice.without(dice.lowest(1)))),
        change("drop highest", dice -> Chances.of(dice.without(dice.highest(1)))),
        change("keep singles", dice -> Chances.of(dice.singles())),
        change("drop singles", dice -> Chances.of(dice.without(dice.singles()))),
        change("drop 1s", dice -> Chances.of(dice.only(face -> face != 1))),
        change("keep 2 or more", dice -> Chances.of(dice.only(face -> face >= 2))));
  }

  /** A roll of like dice, perhaps read or thinned, and then a reroll or an explosion. */
  private Written<Position> changedRoll() {
    Written<Fallen> written = any.die();
    Chances.allowMore();
    Chances<Fallen> die = written.at(new Position(Map.of(), Position.Going.ON));
    BiFunction<Fallen, Fallen, Chances<Fallen>> reroll =
        (dice, some) -> dice.without(some).andRoll(some.size(), die);
    int limit = any.upTo(2);
    return lines(
        roll(RandomExpressions.many(any.upTo(4), written)),
        any.pick(
            NOTHING,
            change("reroll 1s once", dice -> reroll.apply(dice, dice.only(face -> face == 1))),
            NOTHING,
            keep(),
            add(Written.pool(ROLL).read("sum", Fallen::sum), "x")),
        any.pick(
            change("reroll 1s once", dice -> reroll.apply(dice, dice.only(face -> face == 1))),
            change(
                "reroll 1s until none",
                dice ->
                    dice.each(one -> Chances.of(one).repeat(now -> now.sum() == 1, now -> die))),
            change("reroll singles once", dice -> reroll.apply(dice, dice.singles())),
            change("reroll lowest", dice -> reroll.apply(dice, dice.lowest(1))),
            change(
                "reroll all but most common",
                dice -> reroll.apply(dice, dice.only(face -> face != dice.mostCommon()))),
            change(
                "explode 2s up to " + limit + " times",
                dice -> dice.each(one -> one.exploded(die, 2, limit))),
            change("explode 1s", dice -> dice.each(one -> one.exploded(die, 1, Long.MAX_VALUE))),
            change(
                "explode 2s up to " + limit + " times into the same die",
                dice -> dice.each(one -> one.exploded(die, 2, limit).map(Fallen::merged)))));
  }

  /**
   * Inside a block an {@code otherwise} could be that of an {@code if}, so none is written there.
   */
  private Written<Position> scoring(int depth) {
    Written<Fallen> dice = Written.pool(ROLL);
    Written<BigFraction> matches =
        any.pick(
            dice.read("each 2 scores", roll -> roll.count(2)),
            dice.read("pairs of 2 score", roll -> roll.count(2) / 2),
            dice.read("pairs score", roll -> roll.sets(2)),
            dice.read("each odd scores", roll -> roll.only(face -> face % 2 != 0).size()));
    Written<BigFraction> amount =
        any.pick(number(1), number(3), d(2), Written.fixed("0.5", at -> BigFraction.of(1, 2)));
    Written<Position> first =
        new Written<>(
            matches.text() + " " + amount.text() + " tally",
            at ->
                matches
                    .at(at)
                    .then(n -> Chances.of(at).times(n.longValue(), add(amount, "tally")::at)));
    Written<Position> second =
        any.pick(
            NOTHING,
            dice.step(
                "at least two 1s score 2 x",
                (at, roll) -> at.plus("x", BigFraction.of(roll.count(1) >= 2 ? 2 : 0))),
            dice.step(
                "each 1 scores -1 y", (at, roll) -> at.plus("y", BigFraction.of(-roll.count(1)))),
            depth > 0
                ? NOTHING
                : matches.step(
                    "otherwise each 1 scores 1 tally",
                    (at, n) ->
                        at.plus(
                            "tally", BigFraction.of(n.signum() > 0 ? 0 : at.pool(ROLL).count(1)))));
    Written<Position> rules = lines(first, second);
    return any.pick(
        rules,
        Written.choose(
            "%3$s\nany 1 cancels", dice.map("", roll -> roll.count(1) > 0), NOTHING, rules),
        new Written<>(
            rules.text() + "\nthree 1s cancel tally",
            at ->
                rules
                    .at(at)
                    .map(
                        now ->
                            at.pool(ROLL).count(1) >= 3
                                ? now.with("tally", at.number("tally"))
                                : now)));
  }

  private Written<Position> cards(String name) {
    Written<Fallen> dice = Written.pool(ROLL);
    Written<Position> draw = Statements.draw(any.pick(number(1), number(2), d(2)), "Bag", BAG);
    return switch (any.below(6)) {
      case 0 ->
          lines(
              draw,
              any.pick(NOTHING, Written.fixed("shuffle Bag", at -> at.with("Bag", Fallen.NONE))));
      case 1 -> lines(draw, set("kept", dice), draw);
      case 2 ->
          Statements.repeatUntil(
              lines(Statements.draw(number(1), "Bag", BAG), add(number(1), name)),
              compare(
                  any.pick(
                      dice.read("sum", Fallen::sum),
                      dice.read("highest", roll -> roll.nthHighest(1))),
                  any.pick("=", "!=", "<="),
                  number(any.upTo(3))));
      case 3 ->
          lines(
              Statements.draw(number(2), "Urn", URN),
              add(dice.read("count of \"red\"", Fallen::sum), name),
              roll(Written.dice(1, 3)));
      case 4 ->
          add(
              Written.rolled("2 Sign", () -> Fallen.roll(2, Fallen.die(0, 1, 1, 2, 0)))
                  .read("count of \"hit\" in %s", Fallen::sum),
              name);
      default ->
          lines(
              add(Written.dice(3, 2).read("heads", roll -> roll.count(1)), name)
                  .map("flip 3 coins\n%s", at -> at),
              roll(Written.dice(2, 2)));
    };
  }

  private Written<Position> loop(int depth) {
    loops++;
    Written<Position> body = block(depth);
    loops--;
    String step = "step" + depth;
    Written<Position> count = add(number(1), "tally");
    return switch (any.below(7)) {
      case 0 -> Statements.forEach(step, any.pool(1), lines(add(name(step), any.name()), body));
      case 1 -> Statements.times(any.pick(number(2), number(3), d(2)), body);
      case 2 ->
          Statements.each(
              number(any.upTo(3)).map("for " + step + " from 1 to %s", Statements::upTo),
              step,
              lines(add(name(step), any.name()), body));
      case 3 ->
          Statements.repeatUntil(
              lines(
                  any.pick(count, add(d(2), "tally"), set("x", d(3)), roll(Written.dice(2, 2))),
                  any.pick(
                      NOTHING,
                      when(set("tally", number(0)), compare(d(3), "=", number(1))),
                      when(Statements.leave("win"), compare(d(4), "=", number(1))))),
              compare(d(any.pick(3, 4)), ">", number(1)));
      case 4 ->
          lines(
              set("y", number(any.upTo(3))),
              Statements.looking(
                  "while",
                  name("y")
                      .map("%s is between 1 and 2", y -> y.intValue() == 1 || y.intValue() == 2),
                  lines(
                      add(d(any.pick(3, 4)).map("%s - 2", n -> n.subtract(2)), "y"),
                      any.pick(NOTHING, count))));
      case 5 ->
          lines(
              set("x", number(0)),
              Statements.looking(
                  "repeat until",
                  compare(name("x"), ">=", number(any.upTo(5))),
                  lines(
                      roll(Written.dice(2, 3)),
                      when(count, any.truth(0)),
                      add(Written.pool(ROLL).read("lowest", roll -> roll.nthLowest(1)), "x"))));
      default ->
          Statements.repeatUntil(
              lines(
                  set(
                      "kept",
                      Written.pool("kept")
                          .and(
                              "distinct faces of [%s, %s]",
                              Written.dice(1, 3), (kept, die) -> kept.plus(die).distinct())),
                  count),
              Written.pool("kept").map("size of %s >= 2", kept -> kept.size() >= 2));
    };
  }
}
