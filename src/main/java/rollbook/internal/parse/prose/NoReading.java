package rollbook.internal.parse.prose;

import org.jspecify.annotations.Nullable;

/**
 * Thrown for a sentence that fits the grammar, but speaks of something that the file does not have.
 */
final class NoReading extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NoReading() {
    super(null, null, false, false);
  }

  static void unless(boolean holds) {
    if (!holds) {
      throw new NoReading();
    }
  }

  static <T> T ifNull(@Nullable T value) {
    if (value == null) {
      throw new NoReading();
    }
    return value;
  }
}
