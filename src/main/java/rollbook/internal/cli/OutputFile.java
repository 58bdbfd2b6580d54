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
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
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

  /** Writes each file its content, and changes none until every content is on the disk. */
  static void writeTogether(List<OutputFile> files, List<byte[]> contents) {
    put(files, contents, StandardCopyOption.ATOMIC_MOVE);
  }

  private void put(byte[] content, StandardCopyOption... how) {
    put(List.of(this), List.of(content), how);
  }

  private static void put(
      List<OutputFile> files, List<byte[]> contents, StandardCopyOption... how) {
    OutputFile file = files.get(0);
    List<Path> drafts = new ArrayList<>();
    try {
      try {
        for (int at = 0; at < files.size(); at++) {
          file = files.get(at);
          Path target = file.target;
          Path draft =
              target.resolveSibling(
                  ".rollbook-" + Long.toHexString(System.nanoTime()) + at + ".tmp");
          drafts.add(draft);
          Files.write(
              draft, contents.get(at), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
          if (Files.exists(target)
              && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
          }
        }
        for (int at = 0; at < files.size(); at++) {
          file = files.get(at);
          Files.move(drafts.get(at), file.target, how);
        }
      } finally {
        for (Path draft : drafts) {
          Files.deleteIfExists(draft);
        }
      }
    } catch (IOException e) {
      throw failed(file.name, e);
    }
  }

  static Refusal failed(Path path, IOException cause) {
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
