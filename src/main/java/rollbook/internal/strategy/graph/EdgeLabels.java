package rollbook.internal.strategy.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.core.Ratio;

/** Numbers the pairs of a chance and a reward that edges carry, of which a game has few. */
public final class EdgeLabels {
  /** A sure step with no reward. */
  static final int CERTAIN = 0;

  /** What an edge carries. */
  public record Label(BigFraction chance, BigFraction reward) {}

  private final Interner<Label> labels;
  private final Map<Long, Integer> sums = new HashMap<>();
  private final Map<Ratio, Map<Integer, Integer>> rewarded = new HashMap<>();

  EdgeLabels(SearchBudget budget) {
    labels =
        new Interner<>(
            new Label(BigFraction.ONE, BigFraction.ZERO),
            budget,
            label -> 400 + label.chance().getDenominator().bitLength());
  }

  public List<Label> all() {
    return labels.all();
  }

  int of(BigFraction chance) {
    return labels.number(new Label(chance, BigFraction.ZERO));
  }

  int rewarding(int label, Ratio reward) {
    return reward.equals(Ratio.ZERO)
        ? label
        : rewarded
            .computeIfAbsent(reward, key -> new HashMap<>())
            .computeIfAbsent(
                label, key -> labels.number(new Label(labels.get(label).chance(), reward.toBig())));
  }

  /** One edge in place of two to the same state; its reward is their mean. */
  int merged(int first, int second) {
    return sums.computeIfAbsent(
        ((long) first << 32 | second) * 0x9E3779B97F4A7C15L,
        key -> {
          Label one = labels.get(first);
          Label other = labels.get(second);
          BigFraction chance = one.chance().add(other.chance());
          BigFraction total =
              one.chance().multiply(one.reward()).add(other.chance().multiply(other.reward()));
          return labels.number(new Label(chance, total.divide(chance)));
        });
  }
}
