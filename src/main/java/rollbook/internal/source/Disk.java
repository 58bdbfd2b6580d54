package rollbook.internal.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A folder of the computer's own. No other class of the kernel reads a user's files. */
public final class Disk implements Folder {
  private final @Nullable Path neighbour;

  /** The folder that holds a file; for null, the working folder. */
  Disk(@Nullable Path neighbour) {
    this.neighbour = neighbour;
  }

  private Path path(String name) {
    try {
      return neighbour == null ? Path.of(name) : neighbour.resolveSibling(name);
    } catch (InvalidPathException e) {
      throw Refusal.of("no-file", "`" + name + "` cannot be the name of a file here.");
    }
  }

  @Override
  public boolean has(String name) {
    Path path = path(name);
    return Files.exists(path) && !Files.isDirectory(path);
  }

  @Override
  public InputStream open(String name) {
    return open(path(name));
  }

  private static InputStream open(Path path) {
    if (Files.isDirectory(path)) {
      throw Refusal.of("folder", path + " is a folder.", "Name a file inside it.");
    }
    try {
      return Files.newInputStream(path);
    } catch (NoSuchFileException e) {
      throw Refusal.of("no-file", "There is no file " + path + ".");
    } catch (AccessDeniedException e) {
      throw Refusal.of("unreadable", "You do not have permission to read " + path + ".");
    } catch (IOException e) {
      throw Source.unreadable(path.toString(), e);
    }
  }

  @Override
  public Source read(String name, Limits limits) {
    return read(path(name), limits);
  }

  static Source read(Path path, Limits limits) {
    try (InputStream in = open(path)) {
      return Source.read(path.toString(), in, limits).at(path);
    } catch (IOException e) {
      throw Source.unreadable(path.toString(), e);
    }
  }

  @Override
  public String describe(String name) {
    return path(name).toString();
  }

  /** The same for a file, however it is reached. */
  public static Path identity(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      // A pipe, such as the shell's <(...), has no real path.
      return path;
    }
  }
}
