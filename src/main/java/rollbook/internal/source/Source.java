package rollbook.internal.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A text that a user wrote, under the name by which errors call it. */
public final class Source {
  private final String name;
  private final String text;
  private final @Nullable Path path;
  private final @Nullable Folder folder;
  private final int[] lineStarts;

  private Source(String name, String text, @Nullable Path path, @Nullable Folder folder) {
    this.name = name;
    this.text = text.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
    this.path = path;
    this.folder = folder;
    this.lineStarts = lineStarts(this.text);
  }

  /** A text that lies in no folder. Line ends become LF and byte-order marks are dropped. */
  public static Source of(String name, String text) {
    return new Source(name, text, null, null);
  }

  /** Reads a UTF-8 file, or throws a {@link Refusal} that says why it cannot. */
  public static Source read(Path path, Limits limits) {
    return Disk.read(path, limits);
  }

  /** Reads UTF-8 from a stream, which stays open. */
  public static Source read(String name, InputStream in, Limits limits) {
    try {
      return of(name, decode(name, in, limits));
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  static Refusal unreadable(String name, IOException cause) {
    return Refusal.of("unreadable", name + " cannot be read: " + cause.getMessage());
  }

  Source at(Path file) {
    return new Source(name, text, file, null);
  }

  /** The same text, which finds the files that it names in the given folder. */
  public Source in(Folder other) {
    return new Source(name, text, null, other);
  }

  /** Where the files that it names are; for a text that lies nowhere, the working folder. */
  public Folder folder() {
    return folder != null ? folder : new Disk(path);
  }

  /** Whether it came from a folder, on the disk or not. */
  public boolean isFile() {
    return path != null || folder != null;
  }

  private static String decode(String name, InputStream in, Limits limits) throws IOException {
    byte[] bytes = in.readNBytes(limits.fileBytes() + 1);
    if (bytes.length > limits.fileBytes()) {
      throw limits.fileTooLarge(name);
    }
    try {
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf('\0') >= 0) {
        throw notText(name);
      }
      return text;
    } catch (CharacterCodingException e) {
      throw notText(name);
    }
  }

  private static Refusal notText(String name) {
    return Refusal.of(
        "encoding",
        name + " is not plain UTF-8 text.",
        "Open it in your editor and save it as UTF-8.");
  }

  private static int[] lineStarts(String text) {
    return IntStream.rangeClosed(0, text.length())
        .filter(at -> at == 0 || text.charAt(at - 1) == '\n')
        .toArray();
  }

  /** The same file with another text, as a variant of its rules has. */
  public Source edited(String newName, String newText) {
    return new Source(newName, newText, path, folder);
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** Where the text was read from; null when it came from anywhere but a file. */
  public @Nullable Path path() {
    return path;
  }

  /** The line, counted from 1, that holds a character offset. */
  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The offset at which a line, counted from 1, starts. */
  public int lineStart(int line) {
    return lineStarts[Math.min(line, lineStarts.length) - 1];
  }

  /** The text of a line, counted from 1, without its line end. */
  public String line(int line) {
    return text.substring(
        lineStart(line), line < lineStarts.length ? lineStarts[line] - 1 : text.length());
  }
}
