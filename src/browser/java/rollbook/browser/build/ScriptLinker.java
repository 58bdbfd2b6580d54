package rollbook.browser.build;

import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Joins ES modules into one script, each in a function of its own. It knows the two forms that the
 * page uses, named imports and exported declarations, and refuses any other and any cycle.
 */
final class ScriptLinker {
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import \\{([\\w\\s,]+)} from '\\./([a-z-]+\\.js)';");
  private static final Pattern EXPORT =
      Pattern.compile("(?m)^export (?=(?:async function|function|const|class) (\\w+))");
  private static final Pattern LEFT_OVER = Pattern.compile("(?m)^(import|export)\\b.*");

  private final UnaryOperator<String> reader;
  private final StringBuilder script = new StringBuilder("const modules = {};\n");
  private final Set<String> begun = new HashSet<>();
  private final Set<String> linked = new HashSet<>();

  private ScriptLinker(UnaryOperator<String> reader) {
    this.reader = reader;
  }

  static String link(String main, UnaryOperator<String> reader) {
    ScriptLinker linker = new ScriptLinker(reader);
    linker.add(main);
    return linker.script.toString();
  }

  private void add(String name) {
    if (linked.contains(name)) {
      return;
    }
    if (!begun.add(name)) {
      throw new IllegalStateException(name + " imports itself, through others");
    }
    String text = reader.apply(name);
    IMPORT.matcher(text).results().forEach(found -> add(found.group(2)));
    String exports =
        EXPORT
            .matcher(text)
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.joining(", "));
    String body =
        EXPORT
            .matcher(IMPORT.matcher(text).replaceAll("const {$1} = modules['$2'];"))
            .replaceAll("");
    Matcher unknown = LEFT_OVER.matcher(body);
    if (unknown.find()) {
      throw new IllegalStateException(
          name + " has a form that cannot be linked: " + unknown.group());
    }
    script.append(
        "modules['%s'] = (() => {\n%s\nreturn { %s };\n})();\n".formatted(name, body, exports));
    linked.add(name);
  }
}
