package rollbook.internal.exact;

import java.util.SplittableRandom;

/**
 * Writes small games in which a few rolled names are read, changed or left alone by loops, in every
 * combination, and are asked about afterwards. The names stay small, so each game can be
 * enumerated.
 */
final class RandomLoops {
  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder("p = d3\nq = d2\nr = 1\ntally = 0\n");

  private RandomLoops(long seed) {
    random = new SplittableRandom(seed);
  }

  static String text(long seed) {
    RandomLoops game = new RandomLoops(seed);
    for (int left = 1 + game.random.nextInt(2); left > 0; left--) {
      game.loop(0);
      game.step(false);
    }
    game.line("win if " + game.truth());
    for (int left = 2; left > 0; left--) {
      game.line(
          "show "
              + game.question()
              + (game.random.nextInt(4) == 0 ? " given " + game.truth() : ""));
    }
    return game.text.toString();
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String name() {
    return pick("p", "q", "r");
  }

  private String truth() {
    return pick(name(), name(), "d3")
        + pick(" = ", " != ", " < ", " >= ")
        + pick(name(), "2", "d3");
  }

  private String question() {
    return pick(
        "chance of win",
        "chance of " + truth(),
        "distribution of " + name() + ", " + name(),
        "mean of " + name() + " + " + name(),
        "mean of tally",
        "variance of tally + " + name(),
        "mean of tally * " + name(),
        "chance of tally > " + name());
  }

  private void step(boolean inLoop) {
    line(
        switch (random.nextInt(7)) {
          case 0, 1 ->
              name()
                  + " = "
                  + pick("d2", "d3", name(), "(" + name() + " + d2) mod 3 + 1")
                  + pick("", " if " + truth());
          case 2 -> "add " + pick("1", name(), "d2") + " to tally" + pick("", " if " + truth());
          case 3 -> pick("win", "lose", inLoop ? "break" : "stop") + " if " + truth();
          case 4 -> name() + " = highest of (" + name() + ") d2";
          default -> "";
        });
  }

  private void loop(int depth) {
    String header =
        pick(
            "repeat",
            "repeat",
            "repeat 2 times",
            "repeat " + name() + " times",
            "while d4 = 1 and " + truth());
    line(header);
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      if (depth == 0 && random.nextInt(6) == 0) {
        loop(1);
      } else {
        step(true);
      }
    }
    line(
        header.equals("repeat")
            ? "until " + pick("d4 != " + name(), "d4 > 1 or " + truth())
            : "end");
  }
}
