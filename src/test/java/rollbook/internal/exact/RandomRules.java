package rollbook.internal.exact;

import java.util.Random;
import java.util.SplittableRandom;

/**
 * Writes small random rule files, which between them use every construct of the language. A seed
 * always gives the same text. The checker refuses a few of them, and trials of some others fail.
 */
public final class RandomRules {
  private static final String PRELUDE =
      """
      input bonus = 2
      die Loaded = 1 to 2, 3 weight 2.5
      die Stat = 2d2kh1, 3 weight 2
      die Sign = blank, "hit" weight 2, "hit" + "hit", "miss"
      deck Bag = 1 to 3 weight 3
      deck Urn = "red" weight 4, "blue" weight 3, "green"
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
      x = 0
      y = 1
      tally = 0
      """;

  private final Random random;
  private final StringBuilder text = new StringBuilder(PRELUDE);
  private int loops;

  private RandomRules(long seed) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** The text of a rule file with a few questions, none of which needs a simulation. */
  public static String text(long seed) {
    return new RandomRules(seed).file();
  }

  private String file() {
    line("roll " + (random.nextInt(6) == 0 ? pick("12d3", "13d2", "12d4", "12 Loaded") : dice()));
    line("kept = " + pick("d2", "2d2", "[1, 3]"));
    if (random.nextInt(3) == 0) {
      change();
    }
    for (int left = random.nextInt(4); left > 0; left--) {
      statement(0);
    }
    line(pick("", "", "win if " + truth(1), "outcome \"odd\" if " + truth(1)));
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      line(question());
    }
    return text.toString();
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private int upTo(int most) {
    return 1 + random.nextInt(most);
  }

  private String name() {
    return pick("x", "y", "tally");
  }

  private String question() {
    String value = random.nextBoolean() ? name() : number(2);
    String given = random.nextInt(4) == 0 ? " given " + truth(1) : "";
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> "show chance of " + truth(2) + given;
      case 3, 4 -> "show mean of " + value + given;
      case 5 -> "show " + pick("variance", "standard deviation") + " of " + value + given;
      case 6 -> "show " + pick("median", "mode", "percentile 30") + " of " + value + given;
      case 7 -> "compare " + truth(1) + " versus " + truth(1);
      case 8 -> "show distribution of " + name() + ", " + truth(0) + given;
      default -> "show distribution of " + value + given;
    };
  }

  private void block(int depth) {
    for (int left = upTo(2); left > 0; left--) {
      statement(depth + 1);
    }
  }

  private void statement(int depth) {
    switch (random.nextInt(depth < 2 ? 16 : 11)) {
      case 0, 1 -> line(name() + " = " + number(2));
      case 2 -> line("add " + number(1) + " to " + name() + pick("", " if " + truth(1)));
      case 3 -> line("subtract " + number(1) + " from " + name());
      case 4 -> line("kept = " + pool(2));
      case 5 -> {
        line("roll " + dice());
        change();
      }
      case 6 -> scoring();
      case 7 -> line("roll " + dice() + ", " + dice());
      case 8 -> cards();
      case 9 -> line(pick("win", "lose", "stop", loops > 0 ? "break" : "tie") + " if " + truth(1));
      case 10 ->
          line(pick("keep highest 2", "drop lowest", "drop 1s", "keep 2 or more", "keep lowest 1"));
      case 11, 12 -> {
        line("if " + truth(1));
        block(depth);
        if (random.nextBoolean()) {
          line(pick("otherwise", "otherwise if " + truth(0)));
          block(depth);
        }
        line("end");
      }
      default -> loop(depth);
    }
  }

  private void change() {
    line(
        pick(
            "reroll 1s once",
            "reroll 1s until none",
            "reroll lowest",
            "reroll all but most common",
            "explode 2s up to 2 times",
            "explode 2s up to 1 times",
            "explode 2s",
            "explode 2s into the same die",
            "drop highest",
            "keep highest 2"));
  }

  private void scoring() {
    line("roll " + pick(dice(), dice(), "12d3", "14d2"));
    line(
        pick("each 2", "pairs of 2", "pairs", "each odd")
            + " scores "
            + pick("1", "3", "d2", "0.5")
            + " tally");
    line(
        pick(
            "",
            "at least two 1s score 2 x",
            "otherwise each 1 scores 1 tally",
            "each 1 scores -1 y"));
    line(pick("", "any 1 cancels", "three 1s cancel tally"));
  }

  private void cards() {
    switch (random.nextInt(4)) {
      case 0 -> {
        line("draw " + pick("1", "2", "d2") + " from Bag");
        line(pick("", "", "shuffle Bag"));
      }
      case 1 -> {
        line("draw 2 from Urn");
        line("add count of \"red\" to " + name());
        line("roll d3");
      }
      case 2 -> line("add count of \"hit\" in 2 Sign to " + name());
      default -> {
        line("flip 3 coins");
        line("add heads to " + name());
        line("roll 2d2");
      }
    }
  }

  private void loop(int depth) {
    loops++;
    switch (random.nextInt(7)) {
      case 0, 1 -> {
        line("repeat " + pick("2", "3", "(d2)") + " times");
        block(depth);
        line("end");
      }
      case 2 -> {
        line("for step" + depth + " from 1 to " + upTo(3));
        line("add " + pick("step" + depth, "count of (step" + depth + ")") + " to " + name());
        block(depth);
        line("end");
      }
      case 3 -> {
        line("repeat");
        line(pick("add 1 to tally", "add d2 to tally", "x = d3", "y = (y + d2) mod 4", "roll 2d2"));
        line(pick("", "add 1 to x if d2 = 1", "tally = 0 if d3 = 1", "win if d4 = 1"));
        line("until " + pick("d4 > 1", "d2 = 1", "d3 > 1 or y = 2"));
      }
      case 4 -> {
        line("y = " + upTo(3));
        line("while y is between 1 and " + upTo(3));
        line("add " + pick("d3 - 2", "d4 - 2", "2 * d2 - 3") + " to y");
        line(pick("", "add 1 to tally", "add 2 to x if y = 1"));
        line("end");
      }
      case 5 -> {
        line("x = 0");
        line("repeat until x >= " + upTo(5));
        line("roll 2d3");
        line("add 1 to tally if " + pick("highest = lowest", "highest > highest of 2d2"));
        line("add " + pick("lowest", "d2", "1") + " to x");
        line("end");
      }
      default -> {
        line("repeat");
        line("kept = distinct faces of [kept, d3]");
        line("add 1 to tally");
        line("until size of kept >= 2");
      }
    }
    loops--;
  }

  private String dice() {
    return switch (random.nextInt(10)) {
      case 0 -> upTo(2) + " " + pick("Loaded", "Stat");
      case 1 -> upTo(3) + "d3" + pick("ro1", "rr1", "min2", "max2", "ro>=2");
      case 2 -> pick("d4!", "d4!!", "2d4!kh1", "d4ro1!");
      case 3 ->
          pick("(d2) d3", "2d(d2 + 1)", "bonus d3", "(min(abs(y), 2) rounded down) d2", "2dF");
      default -> upTo(4) + "d" + (1 + upTo(3));
    };
  }

  private String pool(int depth) {
    return switch (random.nextInt(depth > 0 ? 11 : 5)) {
      case 0, 1 -> "the roll";
      case 2 -> "kept";
      case 3 -> dice();
      case 4 -> pick("3d3kh2", "3d4dl1", "4d2kl3", "3d3dh1", "best", "0d6");
      case 5, 6 -> "[" + pool(depth - 1) + ", " + pick(pool(depth - 1), "2", "d2") + "]";
      case 7 -> "(" + pool(depth - 1) + " without " + pool(depth - 1) + ")";
      case 8 -> "(distinct faces of " + pool(depth - 1) + ")";
      default -> "(" + pick("highest ", "lowest ") + upTo(3) + " of " + pool(depth - 1) + ")";
    };
  }

  private String faces() {
    return pick(
        "1s",
        "2s",
        "1 or 2",
        "2 or more",
        "1 or less",
        "1 to 2",
        "evens",
        "odds",
        "(bonus)",
        "(floor(y))");
  }

  private String reading() {
    String pool = pool(random.nextInt(3));
    return switch (random.nextInt(8)) {
      case 0, 1 -> "count of " + faces() + " in " + pool;
      case 2 -> "sum of " + faces() + " in " + pool;
      case 3 ->
          "count of " + pick("pairs", "triples", "pairs of 2", "sets of 2 1 or 2") + " in " + pool;
      case 4 -> pick("largest set", "longest straight", "most common", "size") + " of " + pool;
      default ->
          pick("sum", "sum", "highest", "lowest", "2nd highest", "2nd lowest") + " of " + pool;
    };
  }

  private String number(int depth) {
    if (depth <= 0) {
      return random.nextInt(3) == 0
          ? "(" + reading() + ")"
          : pick(name(), name(), "" + upTo(4), "d3", "sum");
    }
    String first = number(depth - 1);
    return "("
        + switch (random.nextInt(14)) {
          case 0, 1, 2 -> first + pick(" + ", " + ", " - ") + number(depth - 1);
          case 3 -> first + " * " + pick("2", "3", "-1", number(0));
          case 4 ->
              first
                  + " / "
                  + pick("2", "3", "d2", "(d4 - 1)")
                  + pick("", " rounded down", " rounded up");
          case 5 -> first + " mod " + pick("2", "3", "(-2)");
          case 6 -> pick("min", "max") + "(" + first + ", " + number(depth - 1) + ")";
          case 7 -> pick("abs", "floor", "ceil", "-") + "(" + first + ")";
          case 8 -> "if " + truth(depth - 1) + " then " + first + " otherwise " + number(depth - 1);
          case 9 ->
              pick(
                  "strike(" + first + ")", "jump(floor(" + first + "))", "turn(d3 + 1)", "d3 ^ d2");
          case 10 -> pick("d4", "2d2", "(d3 + 1)") + " with " + pick("advantage", "disadvantage");
          case 11 -> truth(depth - 1);
          default -> reading();
        }
        + ")";
  }

  private String truth(int depth) {
    return "("
        + switch (random.nextInt(depth > 0 ? 9 : 6)) {
          case 0, 1, 2 ->
              number(depth)
                  + pick(" = ", " != ", " < ", " <= ", " > ", " >= ")
                  + pick("" + upTo(6), number(0));
          case 3 -> number(0) + pick(" is between 2 and 4", " is 1, 3 or 4", " is at least 3");
          case 4 ->
              pick("two ", "exactly one ", "no ", "any ", "all ", "at most two ")
                  + faces()
                  + " in "
                  + pool(depth);
          case 5 ->
              pick("two of a kind", "three of a kind", "straight of 2", "full house")
                  + " in "
                  + pool(depth);
          case 6 -> "not " + truth(depth - 1);
          default -> truth(depth - 1) + pick(" and ", " or ") + truth(depth - 1);
        }
        + ")";
  }
}
