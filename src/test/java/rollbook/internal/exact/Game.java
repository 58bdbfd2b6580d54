package rollbook.internal.exact;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** A rule file that is being written, with the chances of where its trial stands so far. */
final class Game {
  /**
   * A question and what it is about.
   *
   * @param kind how it starts, such as "mean"
   * @param tables the values in the trials that it keeps; "compare" has two tables
   */
  record Asked(String kind, List<Chances<List<BigFraction>>> tables) {}

  final List<Asked> questions = new ArrayList<>();
  private final StringBuilder text;
  private Chances<Position> trial;

  Game(String declarations) {
    Chances.allowMore();
    text = new StringBuilder(declarations);
    trial = Chances.of(new Position(Map.of(), Position.Going.ON));
  }

  String text() {
    return text.toString();
  }

  /** The first of the offers that is small enough to enumerate, if one of the first few is. */
  private static void attempt(int offers, Runnable offer) {
    for (int left = offers; left > 0; left--) {
      try {
        Chances.allowMore();
        offer.run();
        return;
      } catch (Chances.TooLarge e) {
        // Another is written in its place.
      }
    }
  }

  /** Adds a statement; one that must be there is offered until it fits. */
  void play(boolean needed, Supplier<Written<Position>> statements) {
    attempt(
        needed ? 100 : 2,
        () -> {
          Written<Position> statement = statements.get();
          Chances<Position> next =
              trial.then(at -> at.goesOn() ? statement.at(at) : Chances.of(at));
          if (next.shares.size() > 250) {
            throw new Chances.TooLarge();
          }
          trial = next;
          text.append(statement.text()).append('\n');
        });
  }

  void show(
      Supplier<String> kinds,
      Function<String, Written<List<BigFraction>>> values,
      Supplier<@Nullable Written<Boolean>> conditions) {
    attempt(
        100,
        () -> {
          String kind = kinds.get();
          Written<List<BigFraction>> value = values.apply(kind);
          if (kind.equals("compare")) {
            Written<List<BigFraction>> other = values.apply(kind);
            questions.add(new Asked(kind, List.of(trial.then(value::at), trial.then(other::at))));
            text.append("compare " + value.text() + " versus " + other.text() + "\n");
            return;
          }
          Written<Boolean> given = conditions.get();
          Chances<Position> kept =
              given == null
                  ? trial
                  : trial.then(at -> given.at(at).where(holds -> holds).map(holds -> at));
          questions.add(new Asked(kind, List.of(kept.then(value::at))));
          text.append("show " + kind + " of " + value.text());
          text.append(given == null ? "\n" : " given " + given.text() + "\n");
        });
  }

  static Written<List<BigFraction>> column(Written<BigFraction> number) {
    return number.map("%s", List::of);
  }

  static Written<BigFraction> asNumber(Written<Boolean> truth) {
    return truth.read("%s", holds -> holds ? 1 : 0);
  }
}
