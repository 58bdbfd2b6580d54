package rollbook.internal.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import rollbook.internal.classroom.mark.StudentProgram;
import rollbook.internal.source.Refusal;

/**
 * A student's program as a process of this computer. It is limited in time and output, and no more.
 */
final class ChildProcess implements StudentProgram {
  /** Starts a process group, by which even an orphan can be ended. Linux has it. */
  private static final Path SETSID = Path.of("/usr/bin/setsid");

  private static final long CENSUS_NANOS = 50_000_000;

  private final List<String> command;
  private final Path folder;
  private final int seconds;
  private final boolean grouped = Files.isExecutable(SETSID);

  ChildProcess(List<String> command, Path folder, int seconds) {
    this.command = command;
    this.folder = folder.toAbsolutePath();
    this.seconds = seconds;
  }

  /** Throws a {@link Refusal} if the command cannot be started. */
  @Override
  public Execution run(String input) {
    Process process = start();
    Set<ProcessHandle> family = ConcurrentHashMap.newKeySet();
    Thread onInterrupt = new Thread(() -> end(process, family));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try {
      type(process, input);
      Execution run = watch(process, family);
      if (grouped
          && run.exitCode() >= 126
          && run.output().isEmpty()
          && run.errors().startsWith("setsid: ")) {
        throw cannotStart();
      }
      return run;
    } catch (IOException e) {
      throw Refusal.of("unreadable", "The program's output cannot be read: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Refusal.of("interrupted", "The marking was interrupted.");
    } finally {
      end(process, family);
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    }
  }

  private Process start() {
    List<String> words = new ArrayList<>(grouped ? List.of(SETSID.toString(), "--") : List.of());
    words.addAll(command);
    try {
      return new ProcessBuilder(words).directory(folder.toFile()).start();
    } catch (IOException e) {
      throw cannotStart();
    }
  }

  private Refusal cannotStart() {
    return Refusal.of(
        "no-program",
        "`" + command.get(0) + "` cannot be started.",
        "After `--`, write the command as you would type it: `python3 koffing.py`.");
  }

  private static void type(Process process, String input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(StandardCharsets.UTF_8));
    } catch (IOException endedWithoutReading) {
      // What it printed says what is wrong with it.
      return;
    }
  }

  /** Polls, since a read would wait for as long as any stray process holds the pipe. */
  private Execution watch(Process process, Set<ProcessHandle> family)
      throws IOException, InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    long start = System.nanoTime();
    long census = start;
    Ending ending = null;
    while (ending == null) {
      boolean over = !process.isAlive();
      int read = drain(process.getInputStream(), out) + drain(process.getErrorStream(), err);
      long now = System.nanoTime();
      if (out.size() + err.size() > MOST_BYTES) {
        ending = Ending.TOO_MUCH_OUTPUT;
      } else if (over) {
        ending = process.exitValue() == 0 ? Ending.FINISHED : Ending.FAILED;
      } else if (now - start > TimeUnit.SECONDS.toNanos(seconds)) {
        ending = Ending.OUT_OF_TIME;
      } else if (now - census > CENSUS_NANOS) {
        process.descendants().forEach(family::add);
        census = System.nanoTime();
      } else if (read == 0) {
        process.waitFor(2, TimeUnit.MILLISECONDS);
      }
    }
    return new Execution(
        ending,
        ending == Ending.FAILED ? process.exitValue() : 0,
        out.toString(StandardCharsets.UTF_8),
        err.toString(StandardCharsets.UTF_8));
  }

  private static int drain(InputStream from, ByteArrayOutputStream to) throws IOException {
    byte[] waiting = from.readNBytes(from.available());
    to.write(waiting);
    return waiting.length;
  }

  private void end(Process process, Set<ProcessHandle> family) {
    if (process.isAlive()) {
      process.descendants().forEach(family::add);
    }
    process.destroyForcibly();
    family.forEach(ProcessHandle::destroyForcibly);
    if (grouped) {
      try {
        // Java cannot signal a group. A group's number is not used again while it has a member.
        new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + process.pid())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start()
            .onExit()
            .join();
      } catch (IOException e) {
        throw Refusal.of(
            "no-program", "The program's processes cannot be ended: " + e.getMessage());
      }
    }
  }
}
