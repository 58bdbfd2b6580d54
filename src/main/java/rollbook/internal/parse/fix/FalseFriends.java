package rollbook.internal.parse.fix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * Finds the lines of a program that mean something else in the language. Fixes take away the words
 * that show which language a file is in, so these lines are looked for before any fix is offered.
 */
public final class FalseFriends {
  private static final String DICE = "\\b\\d*d\\d+";
  private static final Pattern SETTING =
      Pattern.compile("^(?:(?:" + Scopes.DECLARING + ") +)?([A-Za-z_]\\w*) *[-+*/]?=(?!=)");
  private static final Pattern POOL_READ =
      Pattern.compile("\\[(?:count [^\\[\\]]* in|(?:highest|lowest) \\w+ of) +([^\\]]*)\\]");

  private final Source source;
  private final List<String> lines;
  private final List<Diagnostic> found = new ArrayList<>();

  private FalseFriends(Source source, List<String> lines) {
    this.source = source;
    this.lines = lines;
  }

  /** An error, with no edit, for the first such line of each kind. */
  public static List<Diagnostic> in(Source source) {
    FalseFriends search = new FalseFriends(source, new BlockLayout(source).code());
    boolean likeC = search.any("[;{]$|^(" + Scopes.DECLARING + ") +\\w+ *=|===");
    search.signs(likeC);
    search.wholeNumbers();
    search.bareBlocks();
    if (likeC || search.any("^(for|if|while|def)\\b.*:$|^import\\b|\\+=|\\brandint\\(")) {
      search.names();
      search.loops();
    }
    if (search.any("^output\\b")) {
      search.anyDice();
    } else {
      search.labelledDice();
    }
    return search.found;
  }

  private static Predicate<String> has(String pattern) {
    Pattern compiled = Pattern.compile(pattern);
    return line -> compiled.matcher(line).find();
  }

  private boolean any(String pattern) {
    return lines.stream().anyMatch(has(pattern));
  }

  private void report(Predicate<String> isFalse, String message, String... advice) {
    for (int at = 0; at < lines.size(); at++) {
      if (isFalse.test(lines.get(at))) {
        report(at, message, advice);
        return;
      }
    }
  }

  private void report(int line, String message, String... advice) {
    String text = source.text();
    int start = 0;
    for (int at = 0; at < line; at++) {
      start = text.indexOf('\n', start) + 1;
    }
    String whole = text.substring(start, (text + "\n").indexOf('\n', start));
    start += whole.length() - whole.stripLeading().length();
    found.add(
        Diagnostic.error(
            "two-readings",
            new Span(source, start, start + whole.strip().length()),
            message,
            advice));
  }

  private void signs(boolean likeC) {
    report(
        line -> line.contains("//") && !line.contains("//=") && !divides(line, likeC),
        "This `//` could start a comment, or divide.",
        "For a comment, write `#`.",
        "To divide, write as in `a / b rounded down`.");
    report(
        has("(^|[^-\\w)])--[A-Za-z_]"),
        "Two minus signs before a name leave it as it is.",
        "To take 1 from it, write `subtract 1 from` and the name, on a line of its own.",
        "For a comment, write `#`.");
    if (likeC && any("-")) {
      report(
          has("[\\w)] *% *\\w+\\b(?! *[!=]==? *0\\b)").and(has("\\d% +\\w").negate()),
          "A program's `%` of a negative number is negative, and `mod` is not.",
          "If that changes nothing here, write `mod`.");
    }
    report(
        has("\\bd\\d+d\\d+"),
        "This could roll for the number of dice, or drop some of them.",
        "To roll for their number, write as in `(d4) d6`.",
        "To drop some, say how many are rolled, as in `4d6dl1`.");
  }

  private boolean divides(String line, boolean likeC) {
    Matcher divisor =
        Pattern.compile(
                "// *(\\d+|[A-Za-z_]\\w*|\\(.*\\))"
                    + "( *$| *[;:),\\]=<>]| +[-+*/!%] | *!=| +(if|else|and|or|then|given|is)\\b)")
            .matcher(line);
    boolean computed = has("// *(\\w+\\(|(size|count|sum) of )").test(line);
    boolean setApart = has("\\S {2,}//").test(line);
    return (!likeC || line.matches(".*[;{)]"))
        && !setApart
        && (computed
            || (divisor.find()
                && (!Character.isLetter(divisor.group(1).charAt(0)) || isSet(divisor.group(1)))));
  }

  private boolean isSet(String name) {
    return any("\\b" + name + " *(=(?!=)|in\\b)|^def\\w* .*[(,] *" + name + " *[,)]");
  }

  private void wholeNumbers() {
    if (any("(^|\\()(int|long) +\\w+ *=")) {
      Predicate<String> said =
          has("^(show|expect)\\b|\\bfloor\\(|\\brounded\\b|^(int|long) \\w+ *= *\\w+ */ *\\w+;?$");
      report(
          has("(^|[^/])/([^/]|$)|^((int|long) +)?\\w+ *[-+*]?=.*\\d\\.\\d").and(said.negate()),
          "With `int`, a program drops the fraction here, and Rollbook keeps it.",
          "To round down, as the program does with a positive number, write as in `floor(a / b)`.",
          "To keep the fraction, leave out every `int`.");
    }
  }

  /** A program's block without braces holds one statement, however many are indented. */
  private void bareBlocks() {
    List<Integer> indents =
        source.text().lines().map(line -> line.length() - line.stripLeading().length()).toList();
    int[] said = IntStream.range(0, lines.size()).filter(at -> !lines.get(at).isEmpty()).toArray();
    for (int at = 0; at + 2 < said.length; at++) {
      int margin = indents.get(said[at]);
      if (lines.get(said[at]).matches("((else +)?if|for|while) *\\(.*\\)|else")
          && lines.get(said[at + 1]).matches("[^{]*;")
          && indents.get(said[at + 2]) > margin
          && !lines.get(said[at + 2]).matches("(else\\b|}).*")
          && Arrays.stream(said, at + 2, said.length)
              .filter(below -> indents.get(below) <= margin)
              .limit(1)
              .noneMatch(
                  below -> lines.get(below).matches("(?i)(end|else|otherwise|until)\\b.*"))) {
        report(
            said[at + 2],
            "This is indented, but with no braces a program leaves it outside the block above.",
            "If it is inside, put braces round the block.",
            "If it is outside, move it to the left.");
        return;
      }
    }
  }

  private void names() {
    Map<String, String> spelt = new HashMap<>();
    report(
        line -> {
          Matcher set = SETTING.matcher(line);
          if (!set.find()) {
            return false;
          }
          String before = spelt.put(set.group(1).toLowerCase(Locale.ROOT), set.group(1));
          return before != null && !before.equals(set.group(1));
        },
        "Capitals make no difference, so this is a name that is set above.",
        "If it is another, give it another name. If it is the same, spell it in the same way.");
    Scopes.Clash clash = Scopes.firstClash(lines);
    if (clash != null && clash.inFunction()) {
      report(
          clash.line(),
          "A definition cannot change `" + clash.name() + "`, which is set outside it.",
          "Pass it in, and hand back its new value with `give`.");
    } else if (clash != null) {
      report(
          clash.line(),
          "A block has no names of its own, so this would change the `" + clash.name() + "` above.",
          "Give it another name.");
    }
  }

  private void loops() {
    Predicate<String> ordered = any("^break\\b|[:;{] *break\\b") ? line -> true : has("\\bin *\\[");
    report(
        has("^for +\\w+ +in +(?!range\\b).*[:{]").and(ordered),
        "`for … in` takes the highest first, not the first that is listed.",
        "If the order does not matter, leave out the `:` or the braces, and close with `end`.",
        "If it does, write out each pass, or count with `for i from 1 to 3`.");
  }

  private void anyDice() {
    report(
        has("^\\w+ *:.*/").and(has("\\bfloor\\(|\\brounded\\b").negate()),
        "AnyDice drops the fraction here, and Rollbook keeps it.",
        "To round down, as AnyDice does with a positive number, write as in `floor(d6 / 2)`.",
        "To keep the fraction, write as in `define X = d6 / 2`.");
    report(
        has("\\b\\d*d *\\([^)]*[A-Za-z]|\\dd *\\[|\\b\\d+d\\d+d\\d"),
        "AnyDice rolls the whole of one roll again and again here, which Rollbook does not.",
        "Add the rolls up in a loop: `repeat 2 times`, `add d4 to points`, `end`.");
    report(
        has("(^output|[^\\w)\\]} ]) *- *(\\w+|\\([^()]*\\)) *\\^"),
        "This minus sign could come before the power, or after it.",
        "Say which with brackets: `(-2)^2` is 4, and `0 - 2^2` is -4.");
    report(
        this::readsASum,
        "AnyDice adds these dice up before it counts or picks, and Rollbook does not.",
        "To read each die, write as in `count of 6s in [2d6, d8]`.",
        "To read their total, give it a name, and compare that.");
  }

  /** Only plain dice, or a name for them, stay a pool in AnyDice. */
  private boolean readsASum(String line) {
    Matcher read = POOL_READ.matcher(line);
    while (read.find()) {
      String operand = read.group(1).strip();
      boolean plain =
          operand.matches("\\w+")
              ? !any("^" + operand + " *:(?! *\\w*d\\w+$)")
              : !has("[-+*/\\[]").test(operand);
      if (!plain) {
        return true;
      }
    }
    return false;
  }

  /** With no sign of AnyDice, `Damage: 2d6` may be rolled once. */
  private void labelledDice() {
    report(
        line -> {
          String name = line.replaceFirst(" *:.*", "");
          return line.matches("\\w+ *:(?!=).*" + DICE + ".*")
              && String.join(" ", lines).split("(?i)\\b" + name + "\\b", -1).length > 3;
        },
        "These dice could be rolled once, or anew at each use of their name.",
        "To roll them once, write `=` for the `:`.",
        "To roll them anew, write as in `define damage = 2d6`.");
  }
}
