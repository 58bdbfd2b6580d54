package rollbook.internal.parse.fix;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * Turns a program's layout into the language's: comments after {@code //}, blocks in braces, and
 * blocks that a colon opens and indentation closes.
 */
public final class BlockLayout {
  private static final Pattern OPENER =
      Pattern.compile("(?i)(if|while|for|repeat|def|define|function|loop|do)\\b.*");
  private static final Pattern BRANCH =
      Pattern.compile("(?i)(else if|elif|otherwise if|else|otherwise)\\b *(.*)");
  private static final Pattern CLOSER = Pattern.compile("(?i)(end\\w*|until)\\b(?! *=).*");
  private static final Pattern STEP = Pattern.compile("(\\w)([-+])\\2$");
  private static final Pattern COUNTING =
      Pattern.compile(
          "for *\\((?:\\w+ +)?(\\w+) *= *([^;]+); *\\1 *<(=?) *([^;]+); *(?:\\1\\+\\+|\\+\\+\\1|\\1"
              + " *\\+= *1) *\\)");

  private static final String INDENTED =
      "Indentation means nothing, so every block needs its `end`.";

  /**
   * One line of text: its indentation, its statements, and its comment with the space before it.
   */
  private record Row(String indent, String code, String comment) {
    Row saying(String other) {
      return new Row(indent, other, comment);
    }
  }

  private final Set<String> reasons = new LinkedHashSet<>();
  private final Source source;
  private final List<Row> written;
  private final String text;

  public BlockLayout(Source source) {
    this.source = source;
    written = rows(source.text());
    List<Row> rows = closeBlocks(withoutBraces(written));
    text =
        rows.stream()
            .map(row -> row.indent + row.code + row.comment)
            .collect(Collectors.joining("\n"));
  }

  /** Each line of the source, without its indentation, its comment and its quoted text. */
  List<String> code() {
    return written.stream().map(row -> masked(row.code)).toList();
  }

  /** The one error that stands for the whole layout; null if it is the language's already. */
  public @Nullable Diagnostic offer(Diagnostic first) {
    if (reasons.isEmpty() || text.equals(source.text())) {
      return null;
    }
    boolean oneEnd =
        reasons.equals(Set.of(INDENTED))
            && first.code().equals("no-end")
            && text.lines().count() == source.text().lines().count() + 1;
    String advice = oneEnd ? first.fixes().get(0) : "Lay the whole file out in that way.";
    return (oneEnd ? first : Diagnostic.error("layout", first.span(), String.join(" ", reasons)))
        .offering(List.of(Fix.certain(advice, new Span(source, 0, source.text().length()), text)));
  }

  /** The code with a space for each character between quotes, so that no sign is found there. */
  private static String masked(String code) {
    char[] letters = Scanner.plain(code).toCharArray();
    boolean quoted = false;
    for (int at = 0; at < letters.length; at++) {
      quoted ^= letters[at] == '"';
      letters[at] = quoted ? ' ' : letters[at];
    }
    return new String(letters);
  }

  private List<Row> rows(String all) {
    boolean likeC = all.lines().anyMatch(line -> masked(line).matches("[^#]*[;{]\\s*(//.*)?"));
    List<Row> rows = new ArrayList<>();
    boolean inComment = false;
    for (String line : all.split("\n", -1)) {
      String body = line.stripLeading();
      String indent = line.substring(0, line.length() - body.length());
      int hash = masked(body + "#").indexOf('#');
      int slashes = masked(body).indexOf("//");
      boolean starred = inComment || body.startsWith("/*");
      inComment = starred && !body.contains("*/");
      if ((starred && (inComment || body.strip().endsWith("*/"))) || body.matches("\\\\.*\\\\ *")) {
        reasons.add("A comment starts with `#`.");
        rows.add(
            new Row(indent, "", "# " + body.replaceAll("^(/\\*|\\\\)|(\\*/|\\\\) *$", "").strip()));
        continue;
      }
      boolean slashed =
          slashes >= 0
              && (hash < 0 || slashes < hash)
              && isComment(
                  body.substring(0, slashes).strip(), body.substring(slashes + 2).strip(), likeC);
      int end = slashed ? slashes : hash < 0 ? body.length() : hash;
      String code = body.substring(0, end).stripTrailing();
      String comment = body.substring(code.length());
      if (slashed) {
        comment = comment.replaceFirst("//", "#");
        reasons.add("A comment starts with `#`.");
      }
      if (code.startsWith("if") && masked(code).matches("[^{]*; *else [^{]*")) {
        reasons.add("An `if` on one line has no `;` before its `else`.");
        code = code.replaceFirst("; *else ", " else ");
      }
      if (STEP.matcher(code).find()) {
        // A line that ends in a sign would run on into the next.
        reasons.add("A name is changed with `add` or `subtract`.");
      }

      rows.add(new Row(indent, STEP.matcher(code).replaceFirst("$1 $2= 1"), comment));
    }
    return rows;
  }

  /** Whether what follows two slashes is a comment, and no divisor. */
  private static boolean isComment(String before, String after, boolean likeC) {
    return before.matches("|.*[;{}]")
        || (likeC && opens(before) && before.endsWith(")") && !after.matches(".*[){]"))
        || after.matches(
            "(?!.*\\b(?:if|then|else|and|or|is|mod|of|to|times)\\b)[A-Za-z]+ [A-Za-z][A-Za-z"
                + " ,.']*");
  }

  /** Cuts lines at the braces of blocks, and closes each block with {@code end}. */
  private List<Row> withoutBraces(List<Row> rows) {
    Deque<Row> left = new ArrayDeque<>(rows);
    List<Row> done = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>();
    int closed = -1;
    int header = -1;
    while (!left.isEmpty()) {
      Row row = counting(left.pop(), left);
      String code = row.code;
      int brace = masked(code).indexOf('{');
      int close = open.isEmpty() ? -1 : masked(code).indexOf('}');
      if (closed >= 0 && BRANCH.matcher(code).matches()) {
        done.remove(closed);
      } else if (closed >= 0 && code.matches("while *\\(.*\\) *;")) {
        done.remove(closed);
        row = row.saying("until not " + code.substring("while".length()).strip());
      }
      closed = code.isEmpty() ? closed : -1;
      if (close >= 0 && (brace < 0 || close < brace)) {
        add(done, new Row(row.indent, code.substring(0, close).strip(), ""));
        closed = done.size();
        String rest = code.substring(close + 1).strip();
        done.add(new Row(open.peek(), "end", rest.isEmpty() ? row.comment : ""));
        push(left, new Row(open.pop(), rest, row.comment));
      } else if (brace >= 0 && (opens(code) || (brace == 0 && header >= 0))) {
        reasons.add("A block has no braces: it starts on the next line, and closes with `end`.");
        String start = code.substring(0, brace).strip();
        String rest = code.substring(brace + 1).strip();
        add(done, new Row(row.indent, start, rest.isEmpty() ? row.comment : ""));
        open.push(row.indent);
        push(left, new Row(row.indent + "  ", rest, row.comment));
      } else {
        done.add(row);
      }
      header = code.isEmpty() ? header : opens(code) && brace < 0 ? done.size() : -1;
    }
    return done;
  }

  private static void add(List<Row> rows, Row row) {
    if (!(row.code + row.comment).isEmpty()) {
      rows.add(row);
    }
  }

  private static void push(Deque<Row> rows, Row row) {
    if (!row.code.isEmpty()) {
      rows.push(row);
    }
  }

  private static boolean opens(String code) {
    return (OPENER.matcher(code).matches() || BRANCH.matcher(code).matches())
        && !code.matches("\\w+ *[-+*/]?=.*");
  }

  private Row counting(Row row, Collection<Row> below) {
    Matcher loop = COUNTING.matcher(row.code);
    if (!loop.lookingAt()) {
      return row;
    }
    String rest =
        row.code.substring(loop.end())
            + below.stream().map(next -> "\n" + masked(next.code)).collect(Collectors.joining());
    if (!CountingLoop.isFixed(loop.group(1), loop.group(4), rest)) {
      return row;
    }
    reasons.add("A loop counts with `for i from 1 to 10`.");
    String last = loop.group(4).strip() + (loop.group(3).isEmpty() ? " - 1" : "");
    return row.saying(
        "for "
            + loop.group(1)
            + " from "
            + loop.group(2)
            + " to "
            + last
            + row.code.substring(loop.end()));
  }

  /** Drops colons, and adds {@code end} where only the indentation closed a block. */
  private List<Row> closeBlocks(List<Row> rows) {
    List<Row> split = new ArrayList<>();
    for (Row row : rows) {
      int colon =
          opens(row.code) && !masked(row.code).contains("?") ? masked(row.code).indexOf(':') : -1;
      String start = colon < 0 ? row.code : row.code.substring(0, colon).stripTrailing();
      if (colon >= 0 || start.matches("(?i)elif\\b.*")) {
        reasons.add("A block has no colon: it starts on the next line, and closes with `end`.");
      }
      split.add(row.saying(start.replaceFirst("(?i)^elif\\b", "otherwise if")));
      if (colon >= 0) {
        add(split, new Row(row.indent + "    ", row.code.substring(colon + 1).strip(), ""));
      }
    }
    List<Row> done = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>();
    for (int at = 0; at < split.size(); at++) {
      Row row = split.get(at);
      if (!row.code.isEmpty()) {
        dedent(row, open, done);
        Row next =
            split.stream()
                .skip(at + 1L)
                .filter(below -> !below.code.isEmpty())
                .findFirst()
                .orElse(row);
        if (opensBlock(row.code) && next.indent.length() > row.indent.length()) {
          open.push(row.indent);
        }
      }
      done.add(row);
    }
    dedent(new Row("", "", ""), open, done);
    if (done.size() == split.size() || surplusEnds(done) > 0) {
      // The indentation says nothing new, or is no guide.
      return split;
    }
    reasons.add(INDENTED);
    return done;
  }

  private static int surplusEnds(List<Row> rows) {
    int surplus = 0;
    for (Row row : rows) {
      for (String part : masked(row.code).split(" *; *", -1)) {
        surplus +=
            CLOSER.matcher(part).matches()
                ? 1
                : opensBlock(part) && !BRANCH.matcher(part).matches() ? -1 : 0;
      }
    }
    return surplus;
  }

  private static boolean opensBlock(String code) {
    return opens(code) && !masked(code).matches("(?i).*\\bthen\\b.+|define\\b.*=.*");
  }

  private void dedent(Row row, Deque<String> open, List<Row> done) {
    while (!open.isEmpty() && row.indent.length() <= open.element().length()) {
      String indent = open.pop();
      boolean goesOn = CLOSER.matcher(row.code).matches() || BRANCH.matcher(row.code).matches();
      if (indent.length() == row.indent.length() && goesOn) {
        return;
      }

      int last = done.size();
      while (done.get(last - 1).code.isEmpty()) {
        last--;
      }
      done.add(last, new Row(indent, "end", ""));
    }
  }
}
