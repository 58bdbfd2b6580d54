package rollbook.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import rollbook.internal.engine.Shipped;

/** Writes the completion script for bash and zsh. The build runs this; it is no command. */
public final class Completion {
  private Completion() {}

  /** Takes the file to write. */
  public static void main(String[] args) throws IOException {
    Files.writeString(Path.of(args[0]), script());
  }

  static String script() {
    CommandSpec all = CommandSpec.create().name("rollbook");
    all.addOption(OptionSpec.builder("--help").build());
    all.addOption(OptionSpec.builder("--version").build());
    List<String> shipped = Shipped.names();
    for (Commands command : Commands.values()) {
      CommandSpec one = CommandSpec.create().name(command.word());
      for (OptionSpec option : command.usage(command.create()).options()) {
        one.addOption(OptionSpec.builder(option).hidden(false).build());
      }
      if (!Set.of(Commands.ODDS, Commands.LIST, Commands.NEW).contains(command)) {
        // The shell offers files when no shipped game fits.
        one.addPositional(
            PositionalParamSpec.builder().index("0").completionCandidates(shipped).build());
      }
      all.addSubcommand(command.word(), one);
    }
    return AutoComplete.bash("rollbook", new CommandLine(all));
  }
}
