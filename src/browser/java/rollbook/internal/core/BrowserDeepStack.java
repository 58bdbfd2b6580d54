package rollbook.internal.core;

import java.util.function.Supplier;

/**
 * The twin of {@link DeepStack}. A worker has one stack, and worker.js refuses what overflows it.
 */
public final class BrowserDeepStack {
  private BrowserDeepStack() {}

  public static <T> T call(Supplier<T> work) {
    return work.get();
  }
}
