package rollbook.internal.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * Runs some typical commands in silence, so that the launcher can save the classes that they load
 * and later start faster.
 */
public final class Rehearsal {
  private static final String GAME =
      """
      roll 3d6
      n = 0
      repeat
        add 1 to n
      until d6 = 6 or n > 3
      show mean of n; show distribution of sum
      """;

  private static final String SENTENCES =
      "A bag has 3 red and 5 blue balls. Take 2 balls. Find the probability that both are red.";

  private Rehearsal() {}

  /** Takes the path of a rule file. */
  public static void main(String[] args) {
    Main.prepare();
    Terminal.ofProcess();
    OutputStream nowhere = OutputStream.nullOutputStream();
    Terminal silent =
        new Terminal(InputStream.nullInputStream(), nowhere, nowhere, Terminal.Screens.NONE);
    for (List<String> command :
        List.of(
            List.of("run", args[0]),
            List.of("run", "koffing", "dice=5..6", "--trials", "2e6", "--format", "json"),
            List.of("run", "galileo"),
            List.of("run", "-e", GAME),
            List.of("run", "-e", SENTENCES),
            List.of("odds", "4d6kh3", "3d6"),
            List.of("roll", "koffing"),
            List.of("check", "koffing"),
            List.of("check", "-e", "roll 3d6; show chance of dammage"))) {
      Main.run(command, silent);
    }
  }
}
