package rollbook.internal.strategy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A small random game, as rule text and as a table from which every strategy can be tried. At each
 * place one side picks a move; a d3 then says what is scored and where play goes.
 */
final class TableGame {
  private static final int FACES = 3;
  private static final int OUT = -1;

  private record Fall(int score, int place) {}

  private final boolean highest;
  private final boolean chance;
  private final List<Boolean> opposed = new ArrayList<>();
  private final List<List<List<Fall>>> moves = new ArrayList<>();

  /** With one player some moves cannot end play; those never gain, so a best play ends. */
  TableGame(long seed) {
    Random random = new Random(seed * 7919);
    boolean alone = random.nextBoolean();
    chance = random.nextInt(3) == 0;
    highest = random.nextBoolean() || (alone && chance);
    int places = 2 + random.nextInt(4);
    for (int place = 0; place < places; place++) {
      opposed.add(!alone && random.nextBoolean());
      List<List<Fall>> own = new ArrayList<>();
      for (int left = 2 + random.nextInt(2); left > 0; left--) {
        boolean waits = alone && left > 1 && random.nextBoolean();
        List<Fall> falls = new ArrayList<>();
        for (int face = 0; face < FACES; face++) {
          int next =
              waits ? random.nextInt(places) : face == 0 ? OUT : random.nextInt(places + 1) - 1;
          int score =
              chance
                  ? (next == OUT ? random.nextInt(2) : 0)
                  : waits ? random.nextInt(2) * (highest ? -1 : 1) : random.nextInt(7) - 3;
          falls.add(new Fall(score, next));
        }
        own.add(falls);
      }
      moves.add(own);
    }
  }

  String text() {
    StringBuilder text = new StringBuilder("place = 0\nscore = 0\nrepeat until place < 0\n");
    for (int place = 0; place < moves.size(); place++) {
      text.append(place == 0 ? "" : "otherwise ").append("if place = ").append(place).append('\n');
      text.append(opposed.get(place) ? "opponent chooses" : "choose")
          .append(" move from 1 to ")
          .append(moves.get(place).size())
          .append("\nk = 3 * move + d3\n");
      int key = FACES;
      for (List<Fall> falls : moves.get(place)) {
        for (Fall fall : falls) {
          key++;
          text.append(
              "add %d to score if k = %d\nplace = %d if k = %d\n"
                  .formatted(fall.score(), key, fall.place(), key));
        }
      }
    }
    String question = chance ? "chance of score > 0" : "mean of score";
    // The second question is the aim in other words, which the exact engine answers by playing.
    return text
        + "end\nend\naim for the "
        + (highest ? "highest " : "lowest ")
        + question
        + "\nshow "
        + question
        + "\nshow mean of 0 + score\n";
  }

  /** The best of the player's strategies that end, each against the opponent's best reply. */
  double bruteForce() {
    Map<List<Integer>, Double> worst = new HashMap<>();
    int sign = highest ? 1 : -1;
    int count = moves.stream().mapToInt(List::size).reduce(1, (a, b) -> a * b);
    for (int number = 0; number < count; number++) {
      int[] picks = new int[moves.size()];
      List<Integer> own = new ArrayList<>();
      int rest = number;
      for (int place = 0; place < picks.length; place++) {
        picks[place] = rest % moves.get(place).size();
        rest /= moves.get(place).size();
        own.add(opposed.get(place) ? -1 : picks[place]);
      }
      double value = played(picks);
      if (!Double.isNaN(value)) {
        worst.merge(own, sign * value, Math::min);
      }
    }
    return sign * Collections.max(worst.values());
  }

  /** The mean score, by following the chances move by move; no number if play does not end. */
  private double played(int[] picks) {
    double[] at = new double[picks.length];
    at[0] = 1;
    double mean = 0;
    for (int move = 0; move < 20_000; move++) {
      double[] next = new double[at.length];
      for (int place = 0; place < at.length; place++) {
        for (Fall fall : moves.get(place).get(picks[place])) {
          mean += at[place] / FACES * fall.score();
          if (fall.place() != OUT) {
            next[fall.place()] += at[place] / FACES;
          }
        }
      }
      at = next;
      if (Arrays.stream(at).sum() < 1e-13) {
        return mean;
      }
    }
    return Double.NaN;
  }
}
