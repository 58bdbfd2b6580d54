package rollbook.internal.exact;

import static rollbook.internal.exact.Statements.NOTHING;
import static rollbook.internal.exact.Statements.add;
import static rollbook.internal.exact.Statements.lines;
import static rollbook.internal.exact.Statements.set;
import static rollbook.internal.exact.Statements.when;
import static rollbook.internal.exact.Written.compare;
import static rollbook.internal.exact.Written.d;
import static rollbook.internal.exact.Written.number;

import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes small games in which a few rolled names are read, changed or left alone by loops, in every
 * combination, and are asked about afterwards.
 */
final class RandomLoops {
  private static final Written<BigFraction> TALLY = Written.name("tally");

  private final RandomExpressions any;

  private RandomLoops(long seed) {
    any = new RandomExpressions(seed);
  }

  static Game game(long seed) {
    return new RandomLoops(seed).write();
  }

  private Game write() {
    Game game = new Game("");
    game.play(
        true,
        () ->
            lines(
                set("p", d(3)),
                set("q", d(2)),
                set("r", number(1)),
                set("tally", number(any.pick(0, 20)))));
    for (int left = any.upTo(2); left > 0; left--) {
      game.play(false, () -> loop(0));
      game.play(false, () -> step(false));
    }
    game.play(true, () -> when(Statements.leave("win"), truth()));
    for (int left = 2; left > 0; left--) {
      game.show(
          () -> any.pick("chance", "chance", "mean", "mean", "variance", "distribution"),
          this::asked,
          () -> any.below(4) == 0 ? truth() : null);
    }
    return game;
  }

  private String name() {
    return any.pick("p", "q", "r");
  }

  private Written<BigFraction> held() {
    return Written.name(name());
  }

  private Written<Boolean> truth() {
    return compare(
        any.pick(held(), held(), d(3)),
        any.pick("=", "!=", "<", ">="),
        any.pick(held(), number(2), d(3)));
  }

  private Written<List<BigFraction>> asked(String kind) {
    if (kind.equals("distribution")) {
      return held().and("%s, %s", held(), List::of);
    }
    return Game.column(
        kind.equals("chance")
            ? any.pick(
                Written.name("win"),
                Game.asNumber(truth()),
                Game.asNumber(
                    compare(
                        TALLY, any.pick(">", "<=", ">="), any.pick(held(), number(0), number(20)))))
            : any.pick(
                TALLY,
                held().and("%s + %s", any.pick(held(), TALLY), BigFraction::add),
                TALLY.and("%s * %s", held(), BigFraction::multiply)));
  }

  private Written<Position> perhaps(Written<Position> statement) {
    return any.pick(statement, when(statement, truth()));
  }

  private Written<Position> step(boolean inLoop) {
    Written<BigFraction> count = held();
    return switch (any.below(8)) {
      case 0, 1 ->
          perhaps(
              set(
                  name(),
                  any.pick(
                      d(2),
                      d(3),
                      held(),
                      held()
                          .and(
                              "(%s + %s) mod 3 + 1",
                              d(2), (a, b) -> BigFraction.of(a.add(b).intValue() % 3 + 1)))));
      case 2 -> perhaps(add(any.pick(number(1), held(), d(2)), "tally"));
      case 3 ->
          perhaps(d(2).step("subtract %s from tally", (at, n) -> at.plus("tally", n.negate())));
      case 4 -> when(Statements.leave(any.pick("win", "lose", inLoop ? "break" : "stop")), truth());
      case 5 ->
          set(
              name(),
              new Written<>(
                      count.text(),
                      at -> count.at(at).then(n -> Fallen.roll(n.longValue(), Fallen.d(2))))
                  .read("highest of (%s) d2", dice -> dice.nthHighest(1)));
      default -> NOTHING;
    };
  }

  private Written<Position> loop(int depth) {
    Written<Position> body = NOTHING;
    for (int left = any.upTo(3); left > 0; left--) {
      body = lines(body, depth == 0 && any.below(6) == 0 ? loop(1) : step(true));
    }
    Written<Boolean> rarely = compare(d(4), "=", number(1));
    return switch (any.below(5)) {
      case 0 -> Statements.repeatUntil(body, compare(d(4), "!=", held()));
      case 1 ->
          Statements.repeatUntil(body, rarely.and("not %s or %s", truth(), (a, b) -> !a || b));
      case 2 ->
          Statements.looking("while", rarely.and("%s and %s", truth(), (a, b) -> a && b), body);
      default -> Statements.times(any.pick(number(2), held()), body);
    };
  }
}
