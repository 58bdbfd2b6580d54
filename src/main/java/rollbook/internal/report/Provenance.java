package rollbook.internal.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Results;
import rollbook.internal.check.Sentence;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Walk;

/**
 * Where some results came from, as a handout shows it: the rules, but not a file's tests or the
 * templates of its {@code say} lines.
 *
 * @param readBack the inputs and the rules, said back
 * @param command the whole command line that gives the same results, with its seed
 */
public record Provenance(List<Sentence> readBack, List<File> files, String command) {
  /** What rules that were typed, not read from a file, are called. */
  public static final String TYPED = "rules.dice";

  /** A file's text under its name, without the folders that lead to it. */
  public record File(String name, String text) {}

  /**
   * The provenance of results.
   *
   * @param played the rules as written, and then any other games that they were compared with; none
   *     for bare expressions
   * @param experiments the YAML file, if there was one
   */
  public static Provenance of(
      Results results, List<Rules> played, List<Source> experiments, String command) {
    List<File> files = new ArrayList<>();
    for (Rules rules : played) {
      rules.scripts().forEach(script -> files.add(file(script.source(), rulesOf(script))));
    }
    experiments.forEach(yaml -> files.add(file(yaml, yaml.text())));
    return new Provenance(
        played.isEmpty() ? List.of() : readBack(played.get(0), results),
        files.stream().distinct().toList(),
        command);
  }

  private static List<Sentence> readBack(Rules rules, Results results) {
    var fixed = new HashMap<>(results.sharedInputs());
    fixed.keySet().retainAll(rules.inputs(Map.of()).keySet());
    return rules.readBack(fixed).stream()
        .filter(sentence -> sentence.topic() != Sentence.Topic.QUESTION)
        .toList();
  }

  private static File file(Source source, String text) {
    Path path = source.path();
    String name = path == null ? source.name() : String.valueOf(path.getFileName());
    return new File(name.startsWith("<") ? TYPED : name, text.strip());
  }

  /** The text without tests and {@code say} lines, or paragraphs that hold nothing else. */
  private static String rulesOf(Script script) {
    char[] text = script.source().text().toCharArray();
    // No source holds this character, so it can mark what is cut.
    char cut = '\0';
    for (Class<? extends Declaration> form :
        List.of(Declaration.Expect.class, Declaration.ExampleLine.class, Declaration.Say.class)) {
      for (Declaration line : Walk.only(script.statements(), form)) {
        Arrays.fill(text, line.span().start(), line.span().end(), cut);
      }
    }
    List<String> paragraphs = new ArrayList<>();
    for (String paragraph : new String(text).split("\n[ \t]*+\n", -1)) {
      List<String> lines = new ArrayList<>();
      for (String line : paragraph.split("\n", -1)) {
        String rest = line.replaceAll(cut + "++[ \t]*+[;.]?+[ \t]*+(#.*+)?+", "");
        if (rest.equals(line) || !rest.isBlank()) {
          lines.add(rest);
        }
      }
      if (paragraph.indexOf(cut) < 0
          || lines.stream().anyMatch(line -> !line.isBlank() && !line.strip().startsWith("#"))) {
        paragraphs.add(String.join("\n", lines));
      }
    }
    return String.join("\n\n", paragraphs);
  }
}
