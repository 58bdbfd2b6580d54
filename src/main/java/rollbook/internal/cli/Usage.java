package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Spelling;

/**
 * What one command accepts. It is declared in code because reading picocli's annotations would take
 * longer than a small run does.
 */
final class Usage {
  /** Anything else that starts with a dash is an expression, such as -1d6 or -dF. */
  private static final Pattern FLAG =
      Pattern.compile("(?s)(--|–|—)\\p{L}.*|-(?!dF?$)\\p{L}[\\p{L}-]*(=.*)?");

  private static final int HELP_WIDTH = 100;

  private final String word;
  private final CommandSpec spec = CommandSpec.create();

  Usage(String word, String summary) {
    this.word = word;
    spec.name("rollbook " + word);
    spec.usageMessage().description(summary, "").sortOptions(false).width(HELP_WIDTH);
    spec.parser()
        .expandAtFiles(false)
        .posixClusteredShortOptionsAllowed(false)
        .unmatchedOptionsArePositionalParams(true);
    spec.interpolateVariables(false);
    spec.addOption(OptionSpec.builder("--help", "-h").usageHelp(true).hidden(true).build());
  }

  /** Declares the arguments that are not flags, such as "FILE [NAME=VALUE...]". */
  Usage arguments(String synopsis, String... description) {
    spec.usageMessage().customSynopsis(spec.name() + " " + synopsis + " [FLAG...]");
    List<String> lines = new ArrayList<>(List.of(spec.usageMessage().description()));
    for (String line : description) {
      lines.add(literal(line));
    }
    lines.add("");
    spec.usageMessage().description(lines.toArray(new String[0]));
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0..*")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .hidden(true)
            .build());
    return this;
  }

  Usage flag(String name, String description) {
    spec.addOption(OptionSpec.builder(name).arity("0").description(description).build());
    return this;
  }

  /** Declares a flag that takes a value; the choices are only what a shell offers for it. */
  Usage option(String name, String label, String description, String... choices) {
    spec.addOption(
        OptionSpec.builder(name)
            .paramLabel(label)
            .type(String.class)
            .completionCandidates(choices.length == 0 ? null : List.of(choices))
            .description(description)
            .build());
    return this;
  }

  /** Each is what follows the command's word. */
  Usage examples(String... examples) {
    List<String> lines =
        new ArrayList<>(List.of("", examples.length == 1 ? "Example:" : "Examples:"));
    for (String example : examples) {
      lines.add(literal(("  " + spec.name() + " " + example).stripTrailing()));
    }
    spec.usageMessage().footer(lines.toArray(new String[0]));
    return this;
  }

  List<OptionSpec> options() {
    return spec.options();
  }

  String help() {
    return new CommandLine(spec)
        .setSeparator(" ")
        .getUsageMessage(CommandLine.Help.Ansi.OFF)
        .replace(System.lineSeparator(), "\n")
        .replaceAll("\n{3,}", "\n\n");
  }

  Arguments parse(List<String> args) {
    CommandLine.ParseResult parsed;
    try {
      parsed = new CommandLine(spec).parseArgs(args.toArray(new String[0]));
    } catch (CommandLine.OverwrittenOptionException e) {
      throw wrong("`" + ((OptionSpec) e.getOverwritten()).longestName() + "` is given twice.");
    } catch (CommandLine.MissingParameterException e) {
      OptionSpec option = (OptionSpec) e.getMissing().get(0);
      throw wrong(
          "`"
              + option.longestName()
              + "` needs a value: `"
              + option.longestName()
              + " "
              + option.paramLabel()
              + "`.");
    } catch (CommandLine.UnmatchedArgumentException e) {
      throw wrong("`" + spec.name() + "` has no use for `" + e.getUnmatched().get(0) + "`.");
    } catch (CommandLine.ParameterException e) {
      throw wrong(e.getMessage() + ".");
    }
    Map<String, String> flags = new LinkedHashMap<>();
    for (OptionSpec option : parsed.matchedOptions()) {
      flags.put(option.longestName(), String.valueOf(option.<Object>getValue()));
    }
    List<String> plain = parsed.matchedPositionalValue(0, List.of());
    int literalFrom = args.contains("--") ? args.size() - 1 - args.indexOf("--") : 0;
    for (String argument : plain.subList(0, Math.max(0, plain.size() - literalFrom))) {
      if (!argument.isEmpty()
          && "-–—".indexOf(argument.charAt(0)) >= 0
          && FLAG.matcher(argument).matches()) {
        throw unknownFlag(argument);
      }
    }
    return new Arguments(word, plain, flags);
  }

  private Refusal unknownFlag(String argument) {
    String typed = argument.replaceFirst("(?s)=.*", "");
    String plain = typed.replaceFirst("^[-–—]+", "--");
    Set<String> names = spec.optionsMap().keySet();
    String input =
        word.equals("run") || word.equals("roll")
            ? " An input is set with no dashes: `" + plain.substring(2) + "=8`."
            : "";
    String begun = names.stream().filter(name -> name.startsWith(plain)).findFirst().orElse(null);
    return Refusal.of(
        "usage",
        "`" + spec.name() + "` has no flag `" + typed + "`.",
        begun != null
            ? "Did you mean `" + begun + "`?"
            : Spelling.didYouMean(
                plain, names, "`" + spec.name() + " --help` lists its flags." + input));
  }

  private Refusal wrong(String message) {
    return Refusal.of("usage", message, "`" + spec.name() + " --help` has examples.");
  }

  /** picocli reads headings and footers as format strings. */
  private static String literal(String text) {
    return text.replace("%", "%%");
  }
}
