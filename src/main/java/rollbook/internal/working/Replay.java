package rollbook.internal.working;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import rollbook.internal.core.Die;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/**
 * Feeds one trial the options that have been picked for it, and stops it at the first stage past
 * those.
 */
final class Replay {
  /** The most ways that a game's dice may fall, and the most throws in one of them. */
  static final int MOST_WAYS = 200_000;

  static final int MOST_STAGES = 16;

  private static final long MOST_STEPS = 60_000_000;
  private static final long POLL_STEPS = 1 << 14;

  private final Span span;
  private final int[] picks = new int[MOST_STAGES];
  private final Monitor monitor;

  /** The sides of the user's own dice, which are listed once for all the replays. */
  final IdentityHashMap<Die, List<DieThrower.Side>> sides = new IdentityHashMap<>();

  private int picked;
  private int used;
  private long steps;

  /** The trial has come to a stage for which nothing is picked yet. */
  static final class Reached extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient Stage stage;

    Reached(Stage stage) {
      super(null, null, false, false);
      this.stage = stage;
    }
  }

  Replay(Span span, Monitor monitor) {
    this.span = span;
    this.monitor = monitor;
  }

  void rewind() {
    used = 0;
  }

  void push(int option) {
    if (picked == MOST_STAGES) {
      throw tooLarge(
          "one trial can throw more than the limit of " + MOST_STAGES + " dice or cards");
    }
    picks[picked++] = option;
  }

  void pop() {
    picked--;
  }

  /** The place of the option that comes up. */
  int pick(Supplier<Stage> stage) {
    if (used == picked) {
      throw new Reached(stage.get());
    }
    return picks[used++];
  }

  /** Counts work, so that a loop that throws nothing still ends. */
  void step() {
    if (++steps > MOST_STEPS) {
      throw tooLarge("its trials take too many steps");
    }
    if (steps % POLL_STEPS == 0 && monitor.cancelled()) {
      throw tooLarge("it was stopped before its end");
    }
  }

  Refusal tooLarge(String why) {
    return tooLarge(span, why);
  }

  static Refusal tooLarge(Span span, String why) {
    return Refusal.at(
        "limit",
        span,
        "This game is too large to set out by hand: " + why + ".",
        "Try it with fewer or smaller dice. `show chance of` and `show distribution of` have no"
            + " such limit.");
  }
}
