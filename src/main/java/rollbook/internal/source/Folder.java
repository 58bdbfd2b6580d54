package rollbook.internal.source;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Map;

/**
 * Where the files that a text names are found: beside it on the {@link Disk}, or among those that
 * were handed over with it. Its methods throw a {@link Refusal} for a file that cannot be read.
 */
public interface Folder {
  boolean has(String name);

  /** The caller closes the stream. */
  InputStream open(String name);

  /** The file as UTF-8 text, which finds the files that it names in its own folder. */
  Source read(String name, Limits limits);

  /** What a message calls the file. */
  String describe(String name);

  /** A folder that holds just these files, and never reaches the disk. */
  static Folder of(Map<String, byte[]> files) {
    return new Folder() {
      @Override
      public boolean has(String name) {
        return files.containsKey(name);
      }

      @Override
      public InputStream open(String name) {
        byte[] bytes = files.get(name);
        if (bytes == null) {
          throw Refusal.of("no-file", "There is no file " + name + ".");
        }
        return new ByteArrayInputStream(bytes);
      }

      @Override
      public Source read(String name, Limits limits) {
        return Source.read(name, open(name), limits).in(this);
      }

      @Override
      public String describe(String name) {
        return name;
      }
    };
  }
}
