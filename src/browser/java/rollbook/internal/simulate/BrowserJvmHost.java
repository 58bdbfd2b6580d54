package rollbook.internal.simulate;

/** The twin of {@link JvmHost}. */
final class BrowserJvmHost {
  private BrowserJvmHost() {}

  static Host get() {
    return Host.PORTABLE;
  }
}
