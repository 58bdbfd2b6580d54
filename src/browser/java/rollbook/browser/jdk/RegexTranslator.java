package rollbook.browser.jdk;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Rewrites a Java regular expression as JavaScript's with the flag {@code v}. TeaVM's own engine
 * misreads repeated groups, and recurses as deep as its text is long. Java's group N is named gN,
 * since a possessive quantifier needs a group of its own. What cannot be rewritten, such as a flag
 * in mid-pattern, the browser refuses.
 */
public final class RegexTranslator {
  private static final String LINE_END = "[\\n\\r\\u0085\\u2028\\u2029]";
  private static final String END = "(?![\\s\\S])";
  private static final String LAST_LINE_END = "(?=(?:\\r\\n|" + LINE_END + ")?" + END + ")";
  private static final String WORD = "[\\p{L}\\p{Nd}\\p{Mn}_]";
  private static final String BOUNDARY =
      "(?:(?<=" + WORD + ")(?!" + WORD + ")|(?<!" + WORD + ")(?=" + WORD + "))";

  /** Java's classes, under their escapes' small letters or their POSIX names. */
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          entry("d", "0-9"),
          entry("w", "\\w"),
          entry("s", " \\t-\\r"),
          entry("h", "\\t\\u180E\\p{Zs}"),
          entry("v", "\\n-\\r\\u0085\\u2028\\u2029"),
          entry("Alpha", "a-zA-Z"),
          entry("Alnum", "a-zA-Z0-9"),
          entry("Upper", "A-Z"),
          entry("Lower", "a-z"),
          entry("Digit", "0-9"),
          entry("Cntrl", "\\x00-\\x1F\\x7F"),
          entry("Punct", "\\x21-\\x2F\\x3A-\\x40\\x5B-\\x60\\x7B-\\x7E"));

  private static final Map<String, String> UNICODE_CLASSES =
      Map.of("d", "\\p{Nd}", "w", "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}", "s", "\\p{White_Space}");

  private final String java;
  private final List<String> groups = new ArrayList<>();
  private String modes;
  private int at;
  private int atomics;

  /**
   * A pattern as JavaScript takes it.
   *
   * @param groups the name in Java of each group from the first, or else ""
   */
  public record Translation(String source, boolean ignoresCase, List<String> groups) {}

  private RegexTranslator(String java, int flags) {
    this.java = java;
    this.modes =
        ((flags & Pattern.CASE_INSENSITIVE) != 0 ? "i" : "")
            + ((flags & Pattern.MULTILINE) != 0 ? "m" : "")
            + ((flags & Pattern.DOTALL) != 0 ? "s" : "")
            + ((flags & Pattern.COMMENTS) != 0 ? "x" : "")
            + ((flags & Pattern.UNICODE_CHARACTER_CLASS) != 0 ? "U" : "");
  }

  public static Translation translate(String java, int flags) {
    RegexTranslator translator = new RegexTranslator(java, flags);
    if (java.startsWith("(?")) {
      String lead = java.substring(2, java.indexOf(')'));
      if (lead.chars().allMatch(Character::isLetter)) {
        translator.modes += lead;
        translator.at = lead.length() + 3;
      }
    }
    return new Translation(translator.sequence(), translator.has("i"), translator.groups);
  }

  private boolean has(String mode) {
    return modes.contains(mode);
  }

  private boolean takes(String next) {
    boolean found = java.startsWith(next, at);
    at += found ? next.length() : 0;
    return found;
  }

  private String until(String end) {
    int stop = java.indexOf(end, at) < 0 ? java.length() : java.indexOf(end, at);
    String text = java.substring(at, stop);
    at = Math.min(java.length(), stop + end.length());
    return text;
  }

  /** Alternatives, up to the end or past a closing bracket. */
  private String sequence() {
    StringBuilder script = new StringBuilder();
    while (at < java.length() && !takes(")")) {
      if (has("x") && (takes(" ") || takes("\n"))) {
        continue;
      }
      script.append(takes("|") ? "|" : quantified(atom()));
    }
    return script.toString();
  }

  private String quantified(String atom) {
    String quantifier =
        takes("*")
            ? "*"
            : takes("+") ? "+" : takes("?") ? "?" : takes("{") ? "{" + until("}") + "}" : "";
    if (quantifier.isEmpty()) {
      return atom;
    }
    return takes("+") ? atomic(atom + quantifier) : atom + quantifier + (takes("?") ? "?" : "");
  }

  /** A lookahead is never tried again, so what it matched can be taken whole. */
  private String atomic(String script) {
    String name = "a" + atomics++;
    return "(?:(?=(?<" + name + ">" + script + "))\\k<" + name + ">)";
  }

  private String atom() {
    if (takes("(")) {
      return group();
    } else if (takes(".")) {
      return has("s") ? "[\\s\\S]" : "[^" + LINE_END + "]";
    } else if (takes("^")) {
      return has("m") ? "(?<=^|" + LINE_END + ")(?=[\\s\\S])" : "^";
    } else if (takes("$")) {
      return has("m") ? "(?=" + LINE_END + "|" + END + ")" : LAST_LINE_END;
    }
    return member();
  }

  private String group() {
    for (String opening : List.of("?:", "?=", "?!", "?<=", "?<!", "?i:")) {
      if (takes(opening)) {
        return "(" + opening + sequence() + ")";
      }
    }
    if (takes("?s:")) {
      String outer = modes;
      modes += "s";
      String script = "(?:" + sequence() + ")";
      modes = outer;
      return script;
    }
    if (takes("?>")) {
      return atomic(sequence());
    }
    String name = takes("?<") ? until(">") : "";
    if (takes("?")) {
      throw new IllegalArgumentException("a flag in mid-pattern: " + java);
    }
    groups.add(name);
    return "(?<g" + groups.size() + ">" + sequence() + ")";
  }

  /** What may stand in a class as well as outside one. */
  private String member() {
    if (takes("[")) {
      return characterClass();
    }
    return takes("\\") ? escape() : literal(next());
  }

  private int next() {
    int point = java.codePointAt(at);
    at += Character.charCount(point);
    return point;
  }

  private static String literal(int point) {
    return "\\u{" + Integer.toHexString(point) + "}";
  }

  private String characterClass() {
    StringBuilder script = new StringBuilder(takes("^") ? "[^[" : "[[");
    do {
      script.append(takes("&&") ? "]&&[" : "");
      String member = member();
      boolean range = member.startsWith("\\u") && !java.startsWith("-]", at) && takes("-");
      script.append(range ? member + "-" + member() : member);
    } while (!takes("]"));
    return script.append("]]").toString();
  }

  private String escape() {
    int letter = next();
    String small = String.valueOf((char) Character.toLowerCase(letter));
    String not = Character.isUpperCase(letter) ? "[^" : "[";
    if (CLASSES.containsKey(small)) {
      return not
          + (has("U") ? UNICODE_CLASSES : CLASSES).getOrDefault(small, CLASSES.get(small))
          + "]";
    }
    if (letter >= '1' && letter <= '9') {
      return "\\k<g" + (letter - '0') + ">";
    }
    return switch (letter) {
      case 'p', 'P' -> {
        String name = takes("{") ? until("}") : String.valueOf((char) next());
        String property = "\\p{" + (name.startsWith("Is") ? name.substring(2) : name) + "}";
        yield not + CLASSES.getOrDefault(name, property) + "]";
      }
      case 'Q' ->
          String.join("", until("\\E").codePoints().mapToObj(RegexTranslator::literal).toList());
      case 'x' -> literal(takes("{") ? Integer.parseInt(until("}"), 16) : digits(2));
      case 'u' -> literal(digits(4));
      case 'k' -> "\\k<g" + (groups.indexOf(until(">").substring(1)) + 1) + ">";
      case 'R' -> "(?:\\r\\n|[" + CLASSES.get("v") + "])";
      case 'b' -> BOUNDARY;
      case 'B' -> "(?!" + BOUNDARY + ")";
      case 'A' -> "^";
      case 'z' -> END;
      case 'Z' -> LAST_LINE_END;
      case 't', 'n', 'r', 'f' -> literal("\t\n\r\f".charAt("tnrf".indexOf(letter)));
      default -> Character.isLetterOrDigit(letter) ? "\\" + (char) letter : literal(letter);
    };
  }

  private int digits(int count) {
    at += count;
    return Integer.parseInt(java.substring(at - count, at), 16);
  }
}
