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
import static rollbook.internal.exact.Written.number;

import java.util.List;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes small games in which pools meet: they are compared, cancelled, grown and dealt from one
 * deck. In half of them faces are only matched, so that the engine may use symmetry. The far faces
 * of the die and the deck make it take a few dice for too many to list.
 */
final class RandomPools {
  private static final String DECLARATIONS =
      """
      die Far = 1, 2, 30
      die Uneven = 1 weight 2, 2, 3, 30
      deck Pack = 1 weight 4, 2 weight 4, 30 weight 4
      """;
  private static final Fallen PACK = Fallen.of(1, 1, 1, 1, 2, 2, 2, 2, 30, 30, 30, 30);

  private final RandomExpressions any;
  private final boolean matchedOnly;
  private final Written<Fallen> die;

  private RandomPools(long seed) {
    any = new RandomExpressions(seed);
    matchedOnly = any.below(2) == 0;
    Written<Fallen> far = Written.rolled(" Far", () -> Fallen.die(1, 2, 30));
    die =
        any.pick(
            far,
            far,
            Written.rolled(" Uneven", () -> Fallen.die(1, 1, 2, 3, 30)),
            Written.dice(1, 3));
  }

  static Game game(long seed) {
    return new RandomPools(seed).write();
  }

  private Game write() {
    Game game = new Game(DECLARATIONS);
    game.play(true, () -> lines(set("n", number(0)), set("t", number(1)), fresh("p"), fresh("q")));
    for (int left = any.upTo(4); left > 0; left--) {
      game.play(false, () -> statement(0));
    }
    for (int left = 2; left > 0; left--) {
      game.show(
          () -> any.pick("mean", "variance", "distribution", "distribution"),
          kind ->
              kind.equals("distribution") && any.below(2) == 0
                  ? reading().and("%s, %s", value(), List::of)
                  : Game.column(value().and("%s + %s", reading(), BigFraction::add)),
          () -> any.below(4) == 0 ? truth() : null);
    }
    if (any.below(3) == 0) {
      game.show(
          () -> "distribution",
          kind ->
              pool(any.below(2))
                  .map(
                      "faces of %s",
                      dice -> dice.faces().stream().map(face -> BigFraction.of(face)).toList()),
          () -> null);
    }
    return game;
  }

  private Written<BigFraction> value() {
    return any.pick(Written.name("n"), reading());
  }

  private String name() {
    return any.pick("p", "q");
  }

  private Written<Fallen> dice(int most) {
    return RandomExpressions.many(any.upTo(most), die);
  }

  /** Moves the roll into a name, and leaves the same dice in every trial's roll. */
  private static Written<Position> keptAs(String name) {
    return Written.fixed(
        name + " = the roll", at -> at.with(name, at.pool(ROLL)).with(ROLL, Fallen.NONE));
  }

  private Written<Position> fresh(String name) {
    return any.below(3) > 0
        ? set(name, dice(4))
        : lines(Statements.draw(any.pick(number(2), number(3), d(2)), "Pack", PACK), keptAs(name));
  }

  private Written<Fallen> pool(int depth) {
    if (depth == 0) {
      return any.below(6) == 0 ? dice(3) : Written.pool(name());
    }
    Written<Fallen> first = pool(depth - 1);
    return switch (any.below(matchedOnly ? 4 : 6)) {
      case 0, 1 -> first.and("(%s without %s)", pool(any.below(depth)), Fallen::without);
      case 2 -> first.and("[%s, %s]", pool(0), Fallen::plus);
      case 3 -> first.map("(distinct faces of %s)", Fallen::distinct);
      case 4 -> first.map("(highest 2 of %s)", dice -> dice.highest(2));
      default ->
          first.and("(lowest (%2$s) of %1$s)", d(2), (dice, n) -> dice.lowest(n.longValue()));
    };
  }

  private Written<BigFraction> face() {
    return any.pick(
        Written.name("t"),
        matchedOnly ? Written.name("t") : pool(0).read("highest of %s", dice -> dice.nthHighest(1)),
        any.below(3) > 0
            ? Written.name("t")
            : pool(0).read("most common of %s", Fallen::mostCommon));
  }

  private Written<BigFraction> reading() {
    Written<Fallen> pool = pool(any.below(3));
    return switch (any.below(matchedOnly ? 6 : 14)) {
      case 5 ->
          pool.read("(2nd highest of set sizes of %s)", dice -> dice.setSizes().nthHighest(2));
      case 8, 9 -> RandomExpressions.pairedOff(any.below(3) - 1, pool, pool(any.below(2)));
      case 10 -> RandomExpressions.placed(d(3), pool);
      case 0 -> pool.read("(size of %s)", Fallen::size);
      case 1 -> pool.read("(largest set of %s)", Fallen::largestSet);
      case 2 -> pool.read("(count of pairs in %s)", dice -> dice.sets(2));
      case 3 ->
          face()
              .and("%s) in %s", pool, (face, dice) -> dice.count(face.longValue()))
              .read("(count of (%s)", n -> n);
      case 4 -> pool.read("(count of 1s in %s)", dice -> dice.count(1));
      case 11 -> pool.read("(sum of %s)", Fallen::sum);
      case 6 -> pool.read("(2nd lowest of %s)", dice -> dice.nthLowest(2));
      case 7 -> pool.read("(longest straight of %s)", Fallen::longestStraight);
      default ->
          face()
              .and(
                  "%s) or more in %s",
                  pool, (least, dice) -> dice.only(face -> face >= least.longValue()))
              .read("(count of (%s)", Fallen::size);
    };
  }

  private Written<Boolean> truth() {
    return any.below(5) == 0
        ? Written.name("t")
            .and(
                "(any (%s) in %s)",
                Written.pool(name()), (t, dice) -> dice.count(t.longValue()) > 0)
        : compare(
            reading(), any.pick("=", "<", ">=", ">"), any.pick(number(1), number(2), reading()));
  }

  private Written<Position> rerolled(String name) {
    boolean singles = any.below(2) == 0;
    Function<Fallen, Fallen> others =
        dice -> singles ? dice.singles() : dice.only(face -> face != dice.mostCommon());
    Written<Position> reroll =
        new Written<>(
            singles ? "reroll singles once" : "reroll all but most common",
            at -> {
              Fallen again = others.apply(at.pool(ROLL));
              return at.pool(ROLL)
                  .without(again)
                  .andRoll(again.size(), die.at(at))
                  .map(dice -> at.with(ROLL, dice));
            });
    return lines(
        roll(dice(5)),
        any.pick(reroll, lines(reroll, reroll), Statements.times(number(2), reroll)),
        keptAs(name));
  }

  private Written<Position> statement(int depth) {
    String name = name();
    Written<Fallen> own = Written.pool(name);
    return switch (any.below(depth == 0 ? 13 : 9)) {
      case 0, 1 -> add(reading(), "n");
      case 2 -> when(add(reading(), "n"), truth());
      case 3 -> set("t", any.pick(face(), dice(1).read("sum of %s", Fallen::sum)));
      case 4 -> any.pick(set(name, pool(1)), when(set(name, pool(1)), truth()));
      case 5 -> fresh(name);
      case 6 -> when(Statements.leave("stop"), truth());
      case 7 ->
          set(
              name,
              own.and(
                  "[%s, %s]", Written.name("t"), (dice, t) -> dice.plus(Fallen.of(t.longValue()))));
      case 8 -> rerolled(name);
      case 9 ->
          Written.choose("if %s\n%s\notherwise\n%s\nend", truth(), statement(1), statement(1));
      case 10 -> Statements.times(number(2), lines(statement(1), any.pick(NOTHING, statement(1))));
      default ->
          Statements.repeatUntil(
              lines(
                  any.pick(NOTHING, set("t", dice(1).read("sum of %s", Fallen::sum))),
                  any.pick(NOTHING, when(Statements.leave("break"), truth())),
                  set(name, own.and("[%s, %s]", dice(1), Fallen::plus))),
              any.pick(
                  own.map(
                      "count of 2 or more in set sizes of %1$s >= 2 or size of %1$s >= 5",
                      dice ->
                          dice.setSizes().only(size -> size >= 2).size() >= 2 || dice.size() >= 5),
                  own.map("largest set of %s >= 3", dice -> dice.largestSet() >= 3),
                  own.map(
                      "size of distinct faces of %1$s >= 3 or size of %1$s >= 5",
                      dice -> dice.distinct().size() >= 3 || dice.size() >= 5)));
    };
  }
}
