package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import rollbook.internal.check.Sentence;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Reports every mistake in some files, and says back the rules of those that have none. */
final class CheckCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "FILE...",
            "FILE is a .dice or .yaml file, the name of a shipped game, or - for standard input.")
        .option("-e", "TEXT", "Take the rules from TEXT, in place of FILE.")
        .examples("koffing", "-e 'roll 6d6; pairs of 5 deal 4; three 1s cancel'");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<Supplier<Source>> files = new ArrayList<>();
    String inline = arguments.text("-e");
    if (inline != null) {
      files.add(() -> Source.of(GameFiles.INLINE, inline));
    }
    for (String name : arguments.plain()) {
      files.add(() -> GameFiles.read(name, terminal));
    }
    if (files.isEmpty()) {
      throw arguments.wrong("Say which file to check.");
    }
    int code = DONE;
    String gap = "";
    for (Supplier<Source> file : files) {
      try {
        terminal.print(gap + check(file.get(), terminal));
        gap = "\n";
      } catch (Refusal refusal) {
        terminal.report(refusal.diagnostics());
        code = REFUSED;
      }
    }
    return code;
  }

  private static String check(Source source, Terminal terminal) {
    Ink ink = terminal.ink();
    if (!Experiment.isNamed(source.name())) {
      Rules rules = Rules.load(source, Rules.Reach.FILES, Limits.STANDARD);
      terminal.report(rules.warnings());
      return readBack(source.name() + ": " + rules.title(), rules, ink);
    }
    Experiment experiment = Experiment.load(source, Rules.Reach.FILES, Limits.STANDARD);
    terminal.report(experiment.warnings());
    StringBuilder text =
        new StringBuilder(
            readBack(source.name() + ": " + experiment.rules().title(), experiment.rules(), ink));
    experiment
        .variants()
        .forEach(
            (name, rules) -> text.append('\n').append(readBack("Variant: " + name, rules, ink)));
    return text.toString();
  }

  private static String readBack(String heading, Rules rules, Ink ink) {
    StringBuilder text = new StringBuilder(ink.bold(Printable.of(heading))).append('\n');
    Sentence.Topic topic = null;
    for (Sentence sentence : rules.readBack(Map.of())) {
      text.append(sentence.topic() == topic ? "" : "\n");
      topic = sentence.topic();
      text.append("  ".repeat(1 + sentence.depth()))
          .append(Printable.of(sentence.text()))
          .append('\n');
    }
    return text.toString();
  }
}
