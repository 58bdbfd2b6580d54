package rollbook.internal.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Collection;
import rollbook.internal.source.Refusal;

/** A file that a command writes: whole or not at all, and never over one that it read. */
final class OutputFile {
  private final Path name;
  private final Path target;

  private OutputFile(Path name, Path target) {
    this.name = name;
    this.target = target;
  }

  /**
   * Refuses now, before any long work, a place that cannot or must not be written.
   *
   * @param inputs every file that the command read, under any name or link
   */
  static OutputFile at(Path path, Collection<Path> inputs) {
    try {
      Path folder = path.toAbsolutePath().getParent();
      if (folder == null || Files.isDirectory(path)) {
        throw Refusal.of("output", path + " is a folder.", "Name a file inside it.");
      }
      if (!Files.isDirectory(folder)) {
        throw Refusal.of(
            "output",
            "There is no folder " + path.getParent() + " to write " + path.getFileName() + " in.",
            "Make the folder first.");
      }
      if (!Files.exists(path)) {
        return writable(path, folder.toRealPath().resolve(path.getFileName()));
      }
      for (Path input : inputs) {
        if (Files.exists(input) && Files.isSameFile(input, path)) {
          throw Refusal.of(
              "output",
              "Writing " + path + " would destroy " + input + ", which this command reads.",
              "Choose another name.");
        }
      }
      if (!Files.isRegularFile(path)) {
        throw Refusal.of("output", path + " is not an ordinary file.", "Choose another name.");
      }
      return writable(path, path.toRealPath());
    } catch (IOException e) {
      throw failed(path, e);
    }
  }

  private static OutputFile writable(Path name, Path target) throws AccessDeniedException {
    if (!Files.isWritable(target.resolveSibling("."))
        || (Files.exists(target) && !Files.isWritable(target))) {
      throw new AccessDeniedException(name.toString());
    }
    return new OutputFile(name, target);
  }

  /** Whether both would write the same file. */
  boolean collidesWith(OutputFile other) {
    return target.equals(other.target);
  }

  /** Writes the file, in place of any that is there. */
  void write(byte[] content) {
    put(content, StandardCopyOption.ATOMIC_MOVE);
  }

  void write(String text) {
    write(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes the file only if nothing has its name. */
  void create(String text) {
    if (Files.exists(name, LinkOption.NOFOLLOW_LINKS)) {
      throw failed(name, new FileAlreadyExistsException(name.toString()));
    }
    put(text.getBytes(StandardCharsets.UTF_8));
  }

  private void put(byte[] content, StandardCopyOption... how) {
    Path draft = target.resolveSibling(".rollbook-" + Long.toHexString(System.nanoTime()) + ".tmp");
    try {
      try {
        Files.write(draft, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        if (Files.exists(target)
            && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        Files.move(draft, target, how);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failed(name, e);
    }
  }

  private static Refusal failed(Path path, IOException cause) {
    if (cause instanceof FileAlreadyExistsException) {
      return Refusal.of("output", path + " already exists.", "Choose another name.");
    }
    if (cause instanceof AccessDeniedException) {
      return Refusal.of("output", "You do not have permission to write " + path + ".");
    }
    String reason =
        cause instanceof FileSystemException known ? known.getReason() : cause.getMessage();
    return Refusal.of(
        "output", path + " cannot be written" + (reason == null ? "." : ": " + reason + "."));
  }
}
