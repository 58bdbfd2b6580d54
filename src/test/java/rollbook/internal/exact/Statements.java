package rollbook.internal.exact;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The statements of the language, each as text with its meaning. */
final class Statements {
  static final Written<Position> NOTHING = Written.fixed("", at -> at);

  private Statements() {}

  static Written<Position> set(String name, Written<?> value) {
    return value.step(name + " = %s", (at, held) -> at.with(name, held));
  }

  static Written<Position> add(Written<BigFraction> amount, String name) {
    return amount.step("add %s to " + name, (at, more) -> at.plus(name, more));
  }

  static Written<Position> roll(Written<Fallen> dice) {
    return dice.step("roll %s", (at, fallen) -> at.with(Position.ROLL, fallen));
  }

  /** One of break, stop, win, lose and tie. */
  static Written<Position> leave(String word) {
    return Written.fixed(
        word,
        at ->
            word.equals("break")
                ? at.then(Position.Going.OUT_OF_LOOP)
                : at.with(word, BigFraction.ONE).then(Position.Going.OVER));
  }

  static Written<Position> when(Written<Position> statement, Written<Boolean> test) {
    return Written.choose("%2$s if %1$s", test, statement, NOTHING);
  }

  @SafeVarargs
  static Written<Position> lines(Written<Position>... statements) {
    Written<Position> all = NOTHING;
    for (Written<Position> next : statements) {
      Written<Position> before = all;
      all =
          new Written<>(
              (before.text() + "\n" + next.text()).strip(),
              at -> before.at(at).then(now -> now.goesOn() ? next.at(now) : Chances.of(now)));
    }
    return all;
  }

  /** Leaves the loop if the test comes out so. It has no text of its own. */
  private static Written<Position> leaveOn(boolean outcome, Written<Boolean> test) {
    return test.step(
        "", (at, holds) -> holds == outcome ? at.then(Position.Going.OUT_OF_LOOP) : at);
  }

  private static Position afterLoop(Position at) {
    return at.going() == Position.Going.OUT_OF_LOOP ? at.then(Position.Going.ON) : at;
  }

  private static Written<Position> loop(String text, Written<Position> pass) {
    return new Written<>(
        text, at -> Chances.of(at).repeat(Position::goesOn, pass::at).map(Statements::afterLoop));
  }

  static Written<Position> repeatUntil(Written<Position> body, Written<Boolean> test) {
    return loop(
        "repeat\n" + body.text() + "\nuntil " + test.text(), lines(body, leaveOn(true, test)));
  }

  /** A loop that looks before each pass; the word is "while" or "repeat until". */
  static Written<Position> looking(String word, Written<Boolean> test, Written<Position> body) {
    return loop(
        word + " " + test.text() + "\n" + body.text() + "\nend",
        lines(leaveOn(!word.equals("while"), test), body));
  }

  /** A pass for each of some values, which are worked out once. */
  static Written<Position> each(Written<List<Long>> header, String name, Written<Position> body) {
    return new Written<>(
        header.text() + "\n" + body.text() + "\nend",
        at ->
            header
                .at(at)
                .then(
                    values -> {
                      Chances<Position> all = Chances.of(at);
                      for (long value : values) {
                        BigFraction held = BigFraction.of(value);
                        all =
                            all.then(
                                now ->
                                    now.goesOn() ? body.at(now.with(name, held)) : Chances.of(now));
                      }
                      return all.map(now -> afterLoop(now).with(name, BigFraction.ZERO));
                    }));
  }

  static Written<Position> forEach(String name, Written<Fallen> pool, Written<Position> body) {
    Function<Fallen, List<Long>> highestFirst =
        dice -> dice.faces().stream().sorted(Comparator.reverseOrder()).toList();
    return each(pool.map("for " + name + " in %s", highestFirst), name, body);
  }

  static List<Long> upTo(BigFraction last) {
    return LongStream.rangeClosed(1, Written.floor(last)).boxed().toList();
  }

  static Written<Position> times(Written<BigFraction> count, Written<Position> body) {
    return each(count.map("repeat (%s) times", Statements::upTo), "a pass", body);
  }

  /** Draws into the roll; what has been drawn is held under the deck's name. */
  static Written<Position> draw(Written<BigFraction> count, String deck, Fallen full) {
    Function<Position, Chances<Position>> card =
        at -> {
          List<Long> left = full.without(at.pool(deck)).faces();
          if (left.isEmpty()) {
            throw new Chances.Failure("empty-deck");
          }
          return Chances.oneOf(left)
              .map(face -> Fallen.of(face))
              .map(
                  one ->
                      at.with(deck, at.pool(deck).plus(one))
                          .with(Position.ROLL, at.pool(Position.ROLL).plus(one)));
        };
    return new Written<>(
        "draw " + count.text() + " from " + deck,
        at ->
            count
                .at(at)
                .then(
                    cards ->
                        Chances.of(at.with(Position.ROLL, Fallen.NONE))
                            .times(cards.longValue(), card)));
  }
}
