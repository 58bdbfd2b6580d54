package rollbook.internal.check;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;

/**
 * What a pool may hold, going by the dice as written: inputs count as unknown.
 *
 * @param words the codes of its faces with words
 * @param most the most dice that it can have, or {@link #MANY}
 * @param die null unless all its dice are of one kind that can be rolled again
 * @param written how messages name the dice
 */
record Contents(
    Intervals numbers, Set<Long> words, long most, @Nullable OneDie die, String written) {
  static final long MANY = Integer.MAX_VALUE;
  private static final String SEVERAL_KINDS = "these dice";
  static final Contents EMPTY = new Contents(Intervals.NONE, Set.of(), 0, null, SEVERAL_KINDS);

  /**
   * A kind of die, equal to another that is written the same.
   *
   * @param constant false if its sides are read from a slot, which holds only for the name first
   *     given the dice
   */
  record OneDie(String key, Die die, boolean constant) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof OneDie that && key.equals(that.key);
    }

    @Override
    public int hashCode() {
      return key.hashCode();
    }
  }

  static Contents ofWords(Set<Long> codes) {
    return new Contents(Intervals.NONE, codes, 1, null, SEVERAL_KINDS);
  }

  static Contents ofNumbers(Intervals numbers) {
    return new Contents(numbers, Set.of(), 1, null, SEVERAL_KINDS);
  }

  /** Whether no die at all is known to be here. */
  boolean isBlank() {
    return numbers.isEmpty() && words.isEmpty();
  }

  /** One or the other. Different sizes give an unknown one, so that loops settle. */
  Contents or(Contents other) {
    return merged(other, most == other.most ? most : most + other.most <= 1 ? 1 : MANY);
  }

  /** Both together. */
  Contents and(Contents other) {
    return merged(other, Math.min(most + other.most, MANY));
  }

  private Contents merged(Contents other, long dice) {
    if (isBlank() || other.isBlank() || equals(other)) {
      return isBlank() ? other : other.isBlank() ? this : holding(dice);
    }
    Set<Long> all = new TreeSet<>(words);
    all.addAll(other.words);
    return new Contents(
        Intervals.union(List.of(numbers, other.numbers)),
        all,
        dice,
        Objects.equals(die, other.die) ? die : null,
        written.equals(other.written) ? written : SEVERAL_KINDS);
  }

  Contents holding(long dice) {
    return new Contents(numbers, words, Math.min(dice, MANY), die, written);
  }

  Contents showing(Intervals faces) {
    return new Contents(faces, words, most, die, written);
  }

  Contents rolledBy(@Nullable OneDie kind) {
    return new Contents(numbers, words, most, kind, written);
  }

  /** As they are once they are passed on to another name or routine. */
  Contents passedOn() {
    return die == null || die.constant() ? this : rolledBy(null);
  }
}
