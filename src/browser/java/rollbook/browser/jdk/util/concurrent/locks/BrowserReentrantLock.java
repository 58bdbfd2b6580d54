package rollbook.browser.jdk.util.concurrent.locks;

/** The twin of the lock that Commons CSV and Jackson take. With one thread, it is always free. */
public final class BrowserReentrantLock {
  public void lock() {}

  public boolean tryLock() {
    return true;
  }

  public void unlock() {}
}
