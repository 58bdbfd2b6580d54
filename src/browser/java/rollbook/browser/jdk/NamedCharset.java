package rollbook.browser.jdk;

import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;

/** A charset that TeaVM lacks. It can only be named, to the browser's decoder. */
final class NamedCharset extends Charset {
  NamedCharset(String name) {
    super(name, new String[0]);
  }

  @Override
  public boolean contains(Charset other) {
    return equals(other);
  }

  @Override
  public CharsetDecoder newDecoder() {
    throw new UnsupportedOperationException(name());
  }

  @Override
  public CharsetEncoder newEncoder() {
    throw new UnsupportedOperationException(name());
  }
}
