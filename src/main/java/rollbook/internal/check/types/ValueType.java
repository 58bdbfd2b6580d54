package rollbook.internal.check.types;

import java.util.Set;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/**
 * What is known of a value before anything is rolled. The types form a lattice under {@link #or}.
 */
public record ValueType(Sort sort, Contents contents) {
  /**
   * {@code UNKNOWN} is not yet known or already reported, and fits anywhere; {@code CLASH} is both
   * a word and a number.
   */
  public enum Sort {
    UNKNOWN,
    TRUTH,
    WHOLE,
    FRACTION,
    WORD,
    POOL,
    CLASH
  }

  public static final ValueType UNKNOWN = new ValueType(Sort.UNKNOWN, Contents.EMPTY);
  static final ValueType TRUTH = new ValueType(Sort.TRUTH, Contents.EMPTY);
  static final ValueType WHOLE = new ValueType(Sort.WHOLE, Contents.EMPTY);
  static final ValueType FRACTION = new ValueType(Sort.FRACTION, Contents.EMPTY);
  static final ValueType CLASH = new ValueType(Sort.CLASH, Contents.EMPTY);

  static ValueType pool(Contents contents) {
    return new ValueType(Sort.POOL, contents);
  }

  static ValueType word(Set<WordFace> words) {
    return new ValueType(Sort.WORD, Contents.ofWords(words));
  }

  public boolean isUnknown() {
    return sort == Sort.UNKNOWN;
  }

  public boolean isPool() {
    return sort == Sort.POOL;
  }

  public boolean isTruth() {
    return sort == Sort.TRUTH;
  }

  boolean isClash() {
    return sort == Sort.CLASH;
  }

  /** Whether it is a word, or dice with words in place of numbers. */
  public boolean hasWords() {
    return contents.hasWordsAlone();
  }

  /** Whether it is dice with any word on them, whose faces are then needed even for a sum. */
  public boolean showsWords() {
    return isPool() && !contents.words().isEmpty();
  }

  /** The type of a name that is given values of both types. */
  ValueType or(ValueType other) {
    if (isUnknown() || other.isUnknown() || equals(other)) {
      return isUnknown() ? other : this;
    } else if (isPool() && other.isPool()) {
      return pool(contents.or(other.contents));
    } else if (isClash() || other.isClash() || hasWords() != other.hasWords()) {
      return CLASH;
    } else if (hasWords()) {
      return word(contents.or(other.contents).words());
    }
    return sort == Sort.FRACTION || other.sort == Sort.FRACTION ? FRACTION : WHOLE;
  }

  /** As it is once its dice are passed on to another name or routine. */
  ValueType passedOn() {
    return new ValueType(sort, contents.passedOn());
  }

  /** As a number: a pool gives its sum, and a truth 1 or 0. Refuses words. */
  ValueType asNumber(Span span) {
    if (hasWords()) {
      throw Refusal.at(
          "type",
          span,
          isPool()
              ? "Dice with words have no sum."
              : "`" + span.text() + "` is a word, and a number is needed here.",
          isPool()
              ? "Count a word instead: `count of \"word\"`."
              : "Test it with `is`, or turn it into a number with a `table`.");
    }
    return sort == Sort.FRACTION ? FRACTION : WHOLE;
  }

  /** Refuses dice that are not one word or one number. */
  void requireOneValue(Span span) {
    if (isPool() && hasWords() && (contents.most() > 1 || !contents.numbers().isEmpty())) {
      throw Refusal.at(
          "type",
          span,
          contents.most() > 1
              ? "Several dice with words have no one value."
              : "A die with both words and numbers has no one kind of value.",
          "Count a word instead, `count of \"word\"`, or test for one: `any \"word\"`, `all"
              + " \"word\"`.");
    }
  }
}
