package rollbook.internal.check;

import java.util.Set;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;

/** What is known of a value before anything is rolled. */
record Kind(Sort sort, Contents contents) {
  /**
   * {@code UNKNOWN} is not yet known or already reported; {@code CLASH} is both a word and a
   * number.
   */
  enum Sort {
    UNKNOWN,
    TRUTH,
    WHOLE,
    FRACTION,
    WORD,
    POOL,
    CLASH
  }

  static final Kind UNKNOWN = new Kind(Sort.UNKNOWN, Contents.EMPTY);
  static final Kind TRUTH = new Kind(Sort.TRUTH, Contents.EMPTY);
  static final Kind WHOLE = new Kind(Sort.WHOLE, Contents.EMPTY);
  static final Kind FRACTION = new Kind(Sort.FRACTION, Contents.EMPTY);
  static final Kind CLASH = new Kind(Sort.CLASH, Contents.EMPTY);

  static Kind pool(Contents contents) {
    return new Kind(Sort.POOL, contents);
  }

  static Kind word(Set<Long> codes) {
    return new Kind(Sort.WORD, Contents.ofWords(codes));
  }

  boolean isUnknown() {
    return sort == Sort.UNKNOWN;
  }

  boolean isPool() {
    return sort == Sort.POOL;
  }

  boolean isTruth() {
    return sort == Sort.TRUTH;
  }

  /** Whether it is a word, or dice with words. */
  boolean hasWords() {
    return !contents.words().isEmpty();
  }

  /** The kind of a name that is given values of both kinds. */
  Kind or(Kind other) {
    if (isUnknown() || other.isUnknown() || equals(other)) {
      return isUnknown() ? other : this;
    } else if (isPool() && other.isPool()) {
      return pool(contents.or(other.contents));
    } else if (sort == Sort.CLASH || other.sort == Sort.CLASH || hasWords() != other.hasWords()) {
      return CLASH;
    } else if (hasWords()) {
      return word(contents.or(other.contents).words());
    }
    return sort == Sort.FRACTION || other.sort == Sort.FRACTION ? FRACTION : WHOLE;
  }

  /** As it is once its dice are passed on to another name or routine. */
  Kind passedOn() {
    return new Kind(sort, contents.passedOn());
  }

  Type type() {
    return sort == Sort.POOL ? Type.POOL : sort == Sort.FRACTION ? Type.FRACTION : Type.WHOLE;
  }

  Shown.Style style() {
    return hasWords() ? Shown.Style.WORD : isTruth() ? Shown.Style.TRUTH : Shown.Style.NUMBER;
  }
}
