package rollbook.internal.check.types;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Interval;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Idiom;

/**
 * What a pool may hold, going by the dice as written: inputs count as unknown.
 *
 * @param most the most dice that it can have, or {@link #MANY}
 * @param die null unless all its dice are of one kind that can be rolled again
 * @param written how messages name the dice
 */
public record Contents(
    NumberSet numbers,
    Set<WordFace> words,
    long most,
    @Nullable DieKind die,
    String written,
    Layout layout) {
  /**
   * What is sure about the number and the order of the dice. Each says more than the one before.
   */
  public enum Layout {
    LOOSE,
    SIZED,
    ORDERED
  }

  public static final long MANY = Integer.MAX_VALUE;
  private static final String SEVERAL_KINDS = "these dice";
  static final Contents EMPTY = new Contents(NumberSet.NONE, Set.of(), 0, null, SEVERAL_KINDS);

  Contents(
      NumberSet numbers, Set<WordFace> words, long most, @Nullable DieKind die, String written) {
    this(numbers, words, most, die, written, Layout.LOOSE);
  }

  Contents laidOut(Layout other) {
    return new Contents(numbers, words, most, die, written, other);
  }

  /** With no more sure than the other layout says. */
  Contents atMost(Layout other) {
    return laidOut(Collections.min(List.of(layout, other)));
  }

  Contents loose() {
    return laidOut(Layout.LOOSE);
  }

  /** The number of dice, if that is sure; else -1. */
  public long size() {
    return layout == Layout.LOOSE || most == MANY ? -1 : most;
  }

  boolean isPack() {
    return written.equals("`" + Idiom.STANDARD_PACK + "`");
  }

  boolean isPartlyUnstated() {
    return words.contains(WordFace.of(Idiom.UNSTATED));
  }

  static Contents ofWords(Set<WordFace> words) {
    return new Contents(NumberSet.NONE, words, 1, null, SEVERAL_KINDS);
  }

  static Contents ofNumbers(NumberSet numbers) {
    return new Contents(numbers, Set.of(), 1, null, SEVERAL_KINDS);
  }

  /** The most dice that a count can be, going by the text alone. */
  public static long mostOf(@Nullable Expression count) {
    if (count instanceof Literal literal) {
      return literal.value().min(BigDecimal.valueOf(MANY)).longValue();
    }
    return count == null || count instanceof Expression.Article ? 1 : MANY;
  }

  /** Whether no die at all is known to be here. */
  boolean isBlank() {
    return numbers.isEmpty() && words.isEmpty();
  }

  /** Whether some face has words and no number, so that the dice have no sum and no order. */
  boolean hasWordsAlone() {
    return words.stream().anyMatch(face -> face.number() == null);
  }

  /** Whether faces have words, and each has a number as well. */
  public boolean isNumbered() {
    return !words.isEmpty() && !hasWordsAlone();
  }

  /** The same dice, with their words left out. */
  Contents numbersOnly() {
    return words.isEmpty() ? this : new Contents(numbers, Set.of(), most, null, written);
  }

  /** Refuses a change that would have to choose among faces with one number and different words. */
  void requireNoWordsBesideNumbers(Span span) {
    if (words.stream().anyMatch(face -> face.number() != null)) {
      throw Refusal.at(
          "type",
          span,
          "Faces here have a number and words, so it is unclear which are higher, or the same.",
          "Choose them by a face, as in `drop 1s`, or read their numbers: `highest 2 of the roll`,"
              + " `largest set`.");
    }
  }

  /** Each word on its faces. */
  public Set<String> vocabulary() {
    Set<String> all = new LinkedHashSet<>();
    words.forEach(face -> all.addAll(face.words()));
    return all;
  }

  /** One or the other. Different sizes give an unknown one, so that loops settle. */
  Contents or(Contents other) {
    Contents either = merged(other, most == other.most ? most : most + other.most <= 1 ? 1 : MANY);
    return most == other.most ? either.laidOut(layout).atMost(other.layout) : either.loose();
  }

  /** Both together. */
  Contents and(Contents other) {
    Contents both = merged(other, Math.min(most + other.most, MANY));
    return isBlank() ? both : both.laidOut(layout).atMost(other.layout);
  }

  private Contents merged(Contents other, long dice) {
    if (isBlank() || other.isBlank() || equals(other)) {
      return isBlank() ? other : other.isBlank() ? this : holding(dice);
    }
    Set<WordFace> all = new LinkedHashSet<>(words);
    all.addAll(other.words);
    return new Contents(
        numbers.or(other.numbers),
        all,
        dice,
        Objects.equals(die, other.die) ? die : null,
        written.equals(other.written) ? written : SEVERAL_KINDS);
  }

  Contents holding(long dice) {
    return new Contents(numbers, words, Math.min(dice, MANY), die, written);
  }

  /** When so many dice are kept or dropped; a count that is not known is {@link #MANY}. */
  Contents keeping(long count, boolean drop) {
    return holding(
            !drop
                ? Math.min(most, count)
                : most == MANY || count == MANY ? most : Math.max(most - count, 0))
        .laidOut(count == MANY || most == MANY ? Layout.LOOSE : layout)
        .atMost(Layout.SIZED);
  }

  Contents showing(NumberSet faces) {
    return new Contents(faces, words, most, die, written, layout);
  }

  Contents rolledBy(@Nullable DieKind kind) {
    return new Contents(numbers, words, most, kind, written, layout);
  }

  /** As they are once they are passed on to another name or routine. */
  Contents passedOn() {
    return (die == null || die.constant() ? this : rolledBy(null)).atMost(Layout.SIZED);
  }

  /** The type of one die's face; refuses dice that may show either a word or a number. */
  ValueType face(Span span) {
    if (!numbers.isEmpty()) {
      requireNumbers(span);
    }
    return hasWordsAlone() ? ValueType.word(words) : ValueType.WHOLE;
  }

  /** Refuses a phrase that needs an order or a sum. */
  void requireNumbers(Span span) {
    if (hasWordsAlone()) {
      throw Refusal.at(
          "type",
          span,
          "Words have no order and no sum, so this cannot read dice with words.",
          "Count a word instead: `count of \"word\"`.");
    }
  }

  /** Refuses numbers of which none can show. */
  void requireShown(Interval wanted, String face, Span span) {
    if (!isBlank() && !numbers.meets(wanted)) {
      throw Refusal.at(
          "no-such-face",
          span,
          "No die here can show " + face + ": that is no face of " + written + ".",
          "Change the face, or the dice. To test the total of the dice, use `sum`, as in `sum ="
              + " 7`.");
    }
  }

  /** Refuses a word that none of the faces has. */
  void requireShown(String word, Span span) {
    Set<String> all = vocabulary();
    if (!all.contains(word)) {
      String otherwise =
          all.isEmpty()
              ? "Only numbers can come up here. Make dice with words with `die Coin = \"heads\","
                  + " \"tails\"`."
              : all.stream()
                  .limit(12)
                  .collect(Collectors.joining("\", \"", "What can come up is \"", "\"."));
      throw Refusal.at(
          "no-such-face",
          span,
          "\"" + word + "\" can never come up here.",
          Spelling.nearest(word, all)
              .map(near -> "Did you mean `\"" + near + "\"`?")
              .orElse(otherwise));
    }
  }

  /** Refuses to treat as one word a face that may have several. */
  void requireSingleWords(Span span) {
    for (WordFace face : words) {
      if (face.words().size() > 1 || face.number() != null) {
        throw Refusal.at(
            "type",
            span,
            "Some of these faces have several words, so they cannot be matched with one.",
            "Look for the word itself: `any \"" + face.words().get(0) + "\" in ...`.");
      }
    }
  }
}
