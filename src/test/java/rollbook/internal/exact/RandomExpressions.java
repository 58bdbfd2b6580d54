package rollbook.internal.exact;

import static rollbook.internal.exact.Fallen.d;
import static rollbook.internal.exact.Fallen.roll;
import static rollbook.internal.exact.Written.floor;
import static rollbook.internal.exact.Written.order;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import org.apache.commons.numbers.fraction.BigFraction;

/** Writes random dice, pools, numbers and truths with their meanings. */
final class RandomExpressions {
  /** The declarations that the expressions use. */
  static final String PRELUDE =
      """
      input bonus = 2
      input weapon = 2d2
      input share = 25%
      die Token = 1, 2 + "again", -1 + "again"
      die Loaded = 1 to 2, 3 weight 2.5
      die Stat = 2d2kh1, 3 weight 2
      table jump(square) = 1 -> 3, 2 -> 0, 5 or more -> 1, otherwise square
      define strike(n) = d3 + n
      define best = 3d3kh2
      define turn(hold)
        repeat until points >= hold
          roll d3
          give 0 if any 1
          add sum to points
        end
        give points
      end
      """;

  private final SplittableRandom random;

  RandomExpressions(long seed) {
    random = new SplittableRandom(seed);
  }

  /** From 0 to one below the bound. */
  int below(int bound) {
    return random.nextInt(bound);
  }

  int upTo(int most) {
    return 1 + below(most);
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[below(choices.length)];
  }

  String name() {
    return pick("x", "y", "tally");
  }

  /** One die that can show both 1 and 2, as every pool whose faces are read must. */
  Written<Fallen> die() {
    return switch (below(9)) {
      case 0 -> Written.rolled(" Loaded", () -> Fallen.die(1, 1, 2, 2, 3, 3, 3, 3, 3));
      case 1 -> Written.rolled(" Stat", () -> Fallen.die(1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3));
      default -> Written.dice(1, 1 + upTo(3));
    };
  }

  static Written<Fallen> many(long count, Written<Fallen> die) {
    return new Written<>(count + die.text(), at -> roll(count, die.at(at)));
  }

  Written<Fallen> dice() {
    int count = upTo(3);
    return switch (below(20)) {
      case 0 -> many(count, Written.rolled("d3ro1", () -> Fallen.die(1, 2, 2, 2, 2, 3, 3, 3, 3)));
      case 1 -> many(count, Written.rolled("d3ro>=2", () -> Fallen.die(1, 1, 1, 1, 1, 2, 2, 3, 3)));
      case 2 -> many(count, Written.rolled("d4rr3", () -> Fallen.die(1, 2, 4)));
      case 3 -> many(count, Written.rolled("d3max2", () -> Fallen.die(1, 2, 2)));
      case 4 -> Written.rolled("d4!", () -> exploding(d(4)));
      case 5 -> Written.rolled("d4!!", () -> exploding(d(4)).map(Fallen::merged));
      case 6 -> Written.rolled("(d2) d3", () -> d(2).then(n -> roll(n.sum(), d(3))));
      case 7 -> Written.rolled("2d(d2 + 1)", () -> d(2).then(n -> roll(2, d(n.sum() + 1))));
      case 8 -> Written.rolled("bonus d3", () -> roll(2, d(3)));
      case 10 -> Written.rolled("d4!p", () -> exploding(d(4)).map(RandomExpressions::penetrated));
      case 9 ->
          new Written<>(
              "(min(abs(y), 2) rounded down) d2",
              at -> roll(Math.min(floor(at.number("y").abs()), 2), d(2)));
      default -> many(upTo(4), die());
    };
  }

  private static Chances<Fallen> exploding(Chances<Fallen> d4) {
    return d4.then(first -> first.exploded(d4, 4, Long.MAX_VALUE));
  }

  /** All but the first of one die's rolls count one less; the first is the highest. */
  private static Fallen penetrated(Fallen rolls) {
    Fallen first = rolls.highest(1);
    return first.plus(Fallen.of(rolls.without(first).faces().stream().map(face -> face - 1)));
  }

  static Written<BigFraction> pairedOff(int sign, Written<Fallen> pool, Written<Fallen> other) {
    String form = "(" + List.of("losses", "ties", "wins").get(sign + 1) + " of %s against %s)";
    return pool.and(form, other, (mine, theirs) -> BigFraction.of(mine.pairs(theirs, sign)));
  }

  static Written<BigFraction> placed(Written<BigFraction> place, Written<Fallen> pool) {
    return place.and(
        "((%s)th highest of %s)", pool, (at, dice) -> BigFraction.of(dice.nthHighest(floor(at))));
  }

  Written<Fallen> pool(int depth) {
    int count = upTo(3);
    return switch (below(depth > 0 ? 13 : 5)) {
      case 0, 1 -> Written.pool(Position.ROLL);
      case 2 -> Written.pool("kept");
      case 3 -> dice();
      case 4 ->
          pick(
              Written.dice(3, 3).map("%skh2", dice -> dice.highest(2)),
              Written.dice(3, 3).map("best", dice -> dice.highest(2)),
              Written.dice(3, 4).map("%sdl1", dice -> dice.highest(2)),
              Written.dice(4, 2).map("%skl3", dice -> dice.lowest(3)),
              Written.dice(3, 3).map("%sdh1", dice -> dice.lowest(2)),
              Written.dice(0, 6));
      case 5, 6 -> pool(depth - 1).and("[%s, %s]", pool(depth - 1), Fallen::plus);
      case 7 -> pool(depth - 1).map("[%s, 2]", dice -> dice.plus(Fallen.of(2)));
      case 8 -> pool(depth - 1).and("(%s without %s)", pool(depth - 1), Fallen::without);
      case 9 -> pool(depth - 1).map("(distinct faces of %s)", Fallen::distinct);
      case 11 ->
          pool(depth - 1)
              .map("(set sizes of [%s, 1, 2])", dice -> dice.plus(Fallen.of(1, 2)).setSizes());
      case 10 -> pool(depth - 1).map("(highest " + count + " of %s)", dice -> dice.highest(count));
      default -> pool(depth - 1).map("(lowest " + count + " of %s)", dice -> dice.lowest(count));
    };
  }

  private static Written<LongPredicate> faces(String text, LongPredicate test) {
    return Written.fixed(text, at -> test);
  }

  private Written<LongPredicate> faces() {
    return pick(
        faces("1s", face -> face == 1),
        faces("2s", face -> face == 2),
        faces("(bonus)", face -> face == 2),
        faces("1 or 2", face -> face == 1 || face == 2),
        faces("1 to 2", face -> face == 1 || face == 2),
        faces("2 or more", face -> face >= 2),
        faces("1 or less", face -> face <= 1),
        faces("evens", face -> face % 2 == 0),
        faces("odds", face -> face % 2 != 0),
        Written.name("y").map("(floor(%s))", y -> face -> face == floor(y)),
        Written.pool("kept")
            .map("(highest of %s) or more", kept -> face -> face >= kept.nthHighest(1)),
        Written.d(3).map("(%s) or less", most -> face -> face <= floor(most)));
  }

  private Written<BigFraction> reading() {
    Written<Fallen> pool = pool(below(3));
    Written<Fallen> some = faces().and("%s in %s", pool, (faces, dice) -> dice.only(faces));
    return switch (below(10)) {
      case 0, 1 -> some.read("(count of %s)", Fallen::size);
      case 2 -> some.read("(sum of %s)", Fallen::sum);
      case 8 -> pairedOff(below(3) - 1, pool, pool(below(2)));
      case 9 -> placed(Written.d(3), pool);
      case 3 ->
          pick(
              pool.read("(count of pairs in %s)", dice -> dice.sets(2)),
              pool.read("(count of triples in %s)", dice -> dice.sets(3)),
              pool.read("(count of pairs of 2 in %s)", dice -> dice.count(2) / 2),
              pool.read(
                  "(count of sets of 2 1 or 2 in %s)",
                  dice -> dice.count(1) / 2 + dice.count(2) / 2));
      case 4 ->
          pick(
              pool.read("(largest set of %s)", Fallen::largestSet),
              pool.read("(longest straight of %s)", Fallen::longestStraight),
              pool.read("(most common of %s)", Fallen::mostCommon),
              pool.read("(size of %s)", Fallen::size));
      default ->
          pick(
              pool.read("(sum of %s)", Fallen::sum),
              pool.read("(total of %s)", Fallen::sum),
              pool.read("(highest of %s)", dice -> dice.nthHighest(1)),
              pool.read("(lowest of %s)", dice -> dice.nthLowest(1)),
              pool.read("(2nd highest of %s)", dice -> dice.nthHighest(2)),
              pool.read("(2nd lowest of %s)", dice -> dice.nthLowest(2)));
    };
  }

  private Written<BigFraction> simple() {
    return switch (below(9)) {
      case 0, 1, 2 -> reading();
      case 3, 4, 5 -> Written.name(name());
      case 6 -> Written.number(upTo(4));
      case 7 -> Written.pool(Position.ROLL).read("sum", Fallen::sum);
      default ->
          pick(
                  Written.dice(1, 3),
                  Written.dice(1, 3),
                  Written.dice(2, 2).map("weapon", dice -> dice),
                  Written.rolled("(sum of 2 Token)", () -> roll(2, Fallen.die(1, 2, -1))),
                  Written.rolled(
                      "(count of \"again\" in 2 Token)", () -> roll(2, Fallen.die(0, 1, 1))),
                  Written.rolled("2dF", () -> roll(2, Fallen.die(-1, 0, 1))),
                  Written.rolled("2d3min2", () -> roll(2, Fallen.die(2, 2, 3))),
                  Written.rolled("d4ro1!", () -> exploding(d(4).then(this::rerollingOne))))
              .read("%s", Fallen::sum);
    };
  }

  private Chances<Fallen> rerollingOne(Fallen first) {
    return first.sum() == 1 ? d(4) : Chances.of(first);
  }

  private static BigFraction over(BigFraction top, BigFraction bottom) {
    if (bottom.signum() == 0) {
      throw new Chances.Failure("division-by-zero");
    }
    return top.divide(bottom);
  }

  Written<BigFraction> number(int depth) {
    if (depth <= 0) {
      return simple();
    }
    Written<BigFraction> first = number(depth - 1);
    Written<BigFraction> second = number(depth - 1);
    int by = pick(2, 3, -2);
    return switch (below(15)) {
      case 0, 1 -> first.and("(%s + %s)", second, BigFraction::add);
      case 2 -> first.and("(%s - %s)", second, BigFraction::subtract);
      case 3 -> first.and("(%s * %s)", pick(Written.number(by), simple()), BigFraction::multiply);
      case 4 -> quotient(first);
      case 5 -> first.map("(%s mod (" + by + "))", n -> n.subtract(by * floor(n.divide(by))));
      case 6 -> first.and("min(%s, %s)", second, (a, b) -> order(a, b) < 0 ? a : b);
      case 7 -> first.and("max(%s, %s)", second, (a, b) -> order(a, b) > 0 ? a : b);
      case 8 ->
          pick(
              first.map("abs(%s)", BigFraction::abs),
              first.map("(%s * share)", n -> n.divide(4)),
              first.map("(%s * 1.1 ^ 20)", n -> n.multiply(BigFraction.of(11, 10).pow(20))),
              first.map("(-(%s))", BigFraction::negate),
              first.read("floor(%s)", Written::floor),
              first.read("ceil(%s)", n -> -floor(n.negate())));
      case 9 -> Written.choose("(if %s then %s otherwise %s)", truth(depth - 1), first, second);
      case 10 -> call(first);
      case 11 -> advantage(pick(Written.d(4), Written.dice(2, 2).read("%s", Fallen::sum)));
      case 12 -> truth(depth - 1).read("(%s + 0)", holds -> holds ? 1 : 0);
      default -> reading();
    };
  }

  private Written<BigFraction> quotient(Written<BigFraction> top) {
    Written<BigFraction> bottom =
        pick(
            Written.number(2),
            Written.number(3),
            Written.d(2),
            Written.d(4).map("(%s - 1)", n -> n.subtract(1)));
    Written<BigFraction> quotient = top.and("%s / %s", bottom, RandomExpressions::over);
    return pick(
        quotient.map("(%s)", n -> n),
        quotient.read("(%s rounded down)", Written::floor),
        quotient.read("(%s rounded up)", n -> -floor(n.negate())));
  }

  private Written<BigFraction> advantage(Written<BigFraction> roll) {
    return pick(
        roll.and("(%s with advantage)", roll, (a, b) -> order(a, b) > 0 ? a : b),
        roll.and("(%s with disadvantage)", roll, (a, b) -> order(a, b) < 0 ? a : b));
  }

  private Written<BigFraction> call(Written<BigFraction> argument) {
    return pick(
        argument.and("strike(%s)", Written.d(3), BigFraction::add),
        argument.read(
            "jump(floor(%s))",
            n -> floor(n) >= 5 ? 1 : Map.of(1L, 3L, 2L, 0L).getOrDefault(floor(n), floor(n))),
        Written.rolled("turn(d3 + 1)", () -> d(3).then(hold -> turn(0, hold.sum() + 1))),
        Written.d(3).and("(%s ^ %s)", Written.d(2), (base, power) -> base.pow(power.intValue())));
  }

  private static Chances<BigFraction> turn(long points, long hold) {
    return points >= hold
        ? Chances.of(BigFraction.of(points))
        : d(3).then(die -> die.sum() == 1 ? turn(0, 0) : turn(points + die.sum(), hold));
  }

  Written<Boolean> truth(int depth) {
    Written<Fallen> pool = pool(depth);
    return switch (below(depth > 0 ? 9 : 6)) {
      case 0, 1, 2 ->
          Written.compare(
              number(depth),
              pick("=", "!=", "<", "<=", ">", ">="),
              pick(Written.number(upTo(6)), Written.number(pick(-20, 0, 20)), simple(), simple()));
      case 3 ->
          pick(
              simple()
                  .map("(%s is between 2 and 4)", n -> floor(n) >= 2 && floor(n.negate()) >= -4),
              simple().map("(%s is at least 3)", n -> floor(n) >= 3),
              simple()
                  .map("(floor(%s) is 1, 3 or 4)", n -> List.of(1L, 3L, 4L).contains(floor(n))));
      case 4 -> quantity(pool);
      case 5 ->
          pick(
              pool.map("(two of a kind in %s)", dice -> dice.largestSet() >= 2),
              pool.map("(three of a kind in %s)", dice -> dice.largestSet() >= 3),
              pool.map("(straight of 2 in %s)", dice -> dice.longestStraight() >= 2),
              pool.map(
                  "(full house in %s)",
                  dice -> dice.setSizes().faces().containsAll(List.of(2L, 3L))));
      case 6 -> truth(depth - 1).map("(not %s)", holds -> !holds);
      case 7 ->
          Written.choose(
              "(%s and %s)", truth(depth - 1), truth(depth - 1), Written.fixed("", at -> false));
      default ->
          Written.choose(
              "(%s or %3$s)", truth(depth - 1), Written.fixed("", at -> true), truth(depth - 1));
    };
  }

  private Written<Boolean> quantity(Written<Fallen> pool) {
    Written<LongPredicate> faces = faces();
    Written<Long> count = faces.and("%s in %s", pool, (some, dice) -> dice.only(some).size());
    return pick(
        count.map("(two %s)", n -> n >= 2),
        count.map("(exactly one %s)", n -> n == 1),
        count.map("(no %s)", n -> n == 0),
        count.map("(any %s)", n -> n > 0),
        count.map("(at most two %s)", n -> n <= 2),
        faces.and("(all %s in %s)", pool, (some, dice) -> dice.only(some).equals(dice)));
  }
}
