package rollbook.internal.parse.fix;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows the names of a program with braces. There a block may have names of its own, and a
 * function may change those outside it; in the language neither is so.
 */
final class Scopes {
  static final String DECLARING = "let|const|var|int|long|float|double|bool|boolean";

  private static final Pattern EVENT =
      Pattern.compile(
          "[{}]|\\bfunction +\\w+ *\\(([^)]*)\\)|\\bfor *\\([^;]*;[^;]*;[^)]*\\)|\\b(?:"
              + DECLARING
              + ") +(\\w+) *[=;]|\\b([A-Za-z_]\\w*) *(?:[-+*/%]?=(?!=)|\\+\\+|--)");

  /** A name that is declared again in an inner block, or is changed from inside a function. */
  record Clash(int line, String name, boolean inFunction) {}

  private record Scope(Set<String> names, boolean function) {}

  private Scopes() {}

  static @Nullable Clash firstClash(List<String> lines) {
    List<Scope> open = new ArrayList<>(List.of(new Scope(new HashSet<>(), false)));
    Scope next = new Scope(new HashSet<>(), false);
    for (int line = 0; line < lines.size(); line++) {
      Matcher event = EVENT.matcher(lines.get(line));
      while (event.find()) {
        if (event.group().equals("{")) {
          open.add(next);
          next = new Scope(new HashSet<>(), false);
        } else if (event.group().equals("}") && open.size() > 1) {
          open.remove(open.size() - 1);
        } else if (event.group(1) != null) {
          next = new Scope(new HashSet<>(List.of(event.group(1).split("\\W+", -1))), true);
        } else if (event.group(2) != null) {
          int owner = owner(open, event.group(2));
          if (owner >= 0 && owner < open.size() - 1 && !isInFunction(open, owner)) {
            return new Clash(line, event.group(2), false);
          }
          open.get(open.size() - 1).names.add(event.group(2));
        } else if (event.group(3) != null) {
          int owner = owner(open, event.group(3));
          if (owner < 0) {
            open.get(open.size() - 1).names.add(event.group(3));
          } else if (isInFunction(open, owner)) {
            return new Clash(line, event.group(3), true);
          }
        }
      }
    }
    return null;
  }

  /** The innermost scope that has a name; -1 if none has. */
  private static int owner(List<Scope> open, String name) {
    int at = open.size() - 1;
    while (at >= 0 && !open.get(at).names.contains(name)) {
      at--;
    }
    return at;
  }

  /** Whether a function has begun since a scope did. */
  private static boolean isInFunction(List<Scope> open, int scope) {
    return open.stream().skip(scope + 1L).anyMatch(Scope::function);
  }
}
