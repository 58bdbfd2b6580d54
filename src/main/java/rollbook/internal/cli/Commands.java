package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import rollbook.internal.engine.Shipped;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Spelling;

/** Every command, in the order of the help. Only the one that is run is loaded. */
enum Commands {
  RUN("Answer a rule file's questions, or run a YAML experiment."),
  ODDS("Show the distributions of dice expressions, side by side."),
  FIT("Test whether luck can explain how recorded rolls differ from the rules."),
  ROLL("Play one trial, and tell each die and each rule that fired."),
  CHECK("Find every mistake in a file, or say its rules back."),
  FIX("Mend a file wherever only one thing can have been meant."),
  TEST("Run the `expect` and `example` lines of rule files."),
  LIST("List the shipped games."),
  NEW("Start a rule file of your own."),
  WORKSHEET("Make a different sheet for each student, with a key and quiz files."),
  GRADE("Mark a class's answers to a worksheet."),
  MARK("Run a student's program, and mark the figures that it prints."),
  MISTAKES("Show which likely misreadings of the rules would go unnoticed."),
  SERVE("Open the playground, to write rules and see their odds in a browser.");

  private final String summary;

  Commands(String summary) {
    this.summary = summary;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  Command create() {
    return switch (this) {
      case RUN -> new RunCommand();
      case ODDS -> new OddsCommand();
      case FIT -> new FitCommand();
      case ROLL -> new RollCommand();
      case CHECK -> new CheckCommand();
      case FIX -> new FixCommand();
      case TEST -> new TestCommand();
      case LIST -> new ListCommand();
      case NEW -> new NewCommand();
      case WORKSHEET -> new WorksheetCommand();
      case GRADE -> new GradeCommand();
      case MARK -> new MarkCommand();
      case MISTAKES -> new MistakesCommand();
      case SERVE -> new ServeCommand();
    };
  }

  Usage usage(Command command) {
    Usage usage = new Usage(word(), summary);
    command.describe(usage);
    return usage;
  }

  static Commands named(String word) {
    List<String> words = new ArrayList<>(List.of("help", "--help", "--version"));
    for (Commands command : values()) {
      if (command.word().equalsIgnoreCase(word)) {
        return command;
      }
      words.add(command.word());
    }
    String otherwise = "`rollbook --help` lists the commands.";
    if (word.matches(".*\\.(dice|ya?ml)") || Shipped.find(word).isPresent()) {
      otherwise = "Did you mean `rollbook run " + Arguments.quoted(word) + "`?";
    } else if (GameFiles.looksLikeDice(word)) {
      otherwise = "Did you mean `rollbook odds " + Arguments.quoted(word) + "`?";
    } else if (word.startsWith("-")) {
      otherwise = "The command comes first, as in `rollbook run koffing --exact`.";
    }
    throw Refusal.of(
        "usage",
        "There is no command `" + word + "`.",
        Spelling.didYouMean(word, words, otherwise));
  }

  static String overview() {
    StringBuilder text =
        new StringBuilder(
            """
            Rollbook gives the odds of dice rules written in plain text, simulated and exact.

            Usage: rollbook COMMAND ...

            """);
    for (Commands command : values()) {
      text.append(String.format(Locale.ROOT, "  %-10s %s\n", command.word(), command.summary));
    }
    return text
        + """

        Examples:
          rollbook run koffing
          rollbook odds '4d6kh3' '3d6'
          rollbook new mygame

        `rollbook COMMAND --help` tells more, and `rollbook --version` gives the version.
        """;
  }
}
