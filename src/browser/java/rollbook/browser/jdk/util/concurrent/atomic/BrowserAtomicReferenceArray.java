package rollbook.browser.jdk.util.concurrent.atomic;

/** The twin of {@link java.util.concurrent.atomic.AtomicReferenceArray}, for Jackson's buffers. */
public final class BrowserAtomicReferenceArray {
  private final Object[] values;

  public BrowserAtomicReferenceArray(int length) {
    values = new Object[length];
  }

  public Object get(int at) {
    return values[at];
  }

  public void set(int at, Object value) {
    values[at] = value;
  }

  public Object getAndSet(int at, Object value) {
    Object old = values[at];
    values[at] = value;
    return old;
  }
}
