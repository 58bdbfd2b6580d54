package rollbook.browser.jdk.compress;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * The twin of the class through which a workbook is read. Commons Compress's brings a dozen codecs
 * with it, and a ZipInputStream cannot read the workbooks that give their sizes only at the end.
 */
public final class BrowserZipFile {
  private static final int END_OF_DIRECTORY = 0x06054b50;

  private final ByteBuffer zip;
  private final Map<String, BrowserZipArchiveEntry> entries = new LinkedHashMap<>();

  public BrowserZipFile(SeekableByteChannel channel) throws IOException {
    zip = ByteBuffer.allocate((int) channel.size()).order(ByteOrder.LITTLE_ENDIAN);
    channel.read(zip);
    try {
      int end = zip.capacity() - 22;
      while (zip.getInt(end) != END_OF_DIRECTORY) {
        end--;
      }
      int at = zip.getInt(end + 16);
      for (int left = zip.getChar(end + 10); left > 0; left--) {
        String name =
            new String(zip.array(), at + 46, zip.getChar(at + 28), StandardCharsets.UTF_8);
        int header = zip.getInt(at + 42);
        int start = header + 30 + zip.getChar(header + 26) + zip.getChar(header + 28);
        boolean deflated = zip.getChar(at + 10) != 0;
        entries.put(name, new BrowserZipArchiveEntry(name, start, zip.getInt(at + 20), deflated));
        at += 46 + zip.getChar(at + 28) + zip.getChar(at + 30) + zip.getChar(at + 32);
      }
    } catch (IndexOutOfBoundsException e) {
      throw new ZipException("no directory");
    }
  }

  public @Nullable BrowserZipArchiveEntry getEntry(String name) {
    return entries.get(name);
  }

  public Enumeration<BrowserZipArchiveEntry> getEntries() {
    return Collections.enumeration(entries.values());
  }

  public InputStream getInputStream(BrowserZipArchiveEntry entry) {
    // An inflater without a header reads a byte past its data.
    int length = entry.length() + (entry.deflated() ? 1 : 0);
    InputStream bytes = new ByteArrayInputStream(zip.array(), entry.start(), length);
    return entry.deflated() ? new InflaterInputStream(bytes, new Inflater(true)) : bytes;
  }

  public void close() {}
}
