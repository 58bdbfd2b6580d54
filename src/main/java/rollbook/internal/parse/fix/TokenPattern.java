package rollbook.internal.parse.fix;

import static rollbook.internal.parse.generated.RollbookLexer.AND;
import static rollbook.internal.parse.generated.RollbookLexer.AS;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.GIVEN;
import static rollbook.internal.parse.generated.RollbookLexer.IF;
import static rollbook.internal.parse.generated.RollbookLexer.NOT;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OR;
import static rollbook.internal.parse.generated.RollbookLexer.OTHERWISE;
import static rollbook.internal.parse.generated.RollbookLexer.SEMICOLON;
import static rollbook.internal.parse.generated.RollbookLexer.THEN;
import static rollbook.internal.parse.generated.RollbookLexer.UNTIL;
import static rollbook.internal.parse.generated.RollbookLexer.WHILE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;

/**
 * Finds some words, and the parts of a statement between them. Its items are parted by spaces:
 *
 * <ul>
 *   <li>{@code a|b_c} is "a" or "b c", and with {@code ?} after it may be missing. Such choices are
 *       numbered from 1. {@code BAR} and {@code AT} stand for those signs.
 *   <li>{@code <sum>} or {@code <sum2>} is a {@link Hole}, which takes all that it can.
 *   <li>{@code ^} and {@code $} are a statement's start and end, {@code @} and {@code ;} a
 *       condition's.
 * </ul>
 *
 * <p>The word "the" counts for nothing, as in the grammar.
 */
final class TokenPattern {
  private static final Pattern HOLE = Pattern.compile("<([a-z]+)\\d?>");
  private static final Set<String> ANCHORS = Set.of("^", "$", "@", ";");

  /** An anchor, a hole, or a choice of runs of words. */
  private record Item(String name, @Nullable Hole hole, List<List<String>> runs) {}

  /**
   * Where the pattern was found.
   *
   * @param end the index past its last token
   * @param parts what each hole and choice took
   */
  record Found(int start, int end, Map<String, String> parts) {}

  private final List<Item> items = new ArrayList<>();

  TokenPattern(String pattern) {
    int choices = 0;
    for (String item : pattern.split(" ", -1)) {
      Matcher hole = HOLE.matcher(item);
      if (hole.matches()) {
        items.add(new Item(item, Hole.labelled(hole.group(1)), List.of()));
      } else if (ANCHORS.contains(item)) {
        items.add(new Item(item, null, List.of()));
      } else {
        List<List<String>> runs = runs(item);
        items.add(new Item(runs.size() > 1 ? "<" + ++choices + ">" : "", null, runs));
      }
    }
  }

  private static List<List<String>> runs(String item) {
    boolean optional = item.length() > 1 && item.endsWith("?");
    List<List<String>> runs = new ArrayList<>();
    for (String run : item.substring(0, item.length() - (optional ? 1 : 0)).split("\\|", -1)) {
      String text = run.replace('_', ' ').replace("BAR", "|").replace("AT", "@");
      runs.add(Fragments.scan(text).stream().map(Lexeme::word).toList());
    }
    if (optional) {
      runs.add(List.of());
    }
    return runs;
  }

  /**
   * Each place where the pattern is, from the left; none overlap.
   *
   * @param tokens a statement's, without "the"
   */
  List<Found> findAll(List<Lexeme> tokens) {
    List<Found> all = new ArrayList<>();
    Set<String> words = tokens.stream().map(Lexeme::word).collect(Collectors.toSet());
    for (Item item : items) {
      if (!item.runs.isEmpty() && item.runs.stream().noneMatch(words::containsAll)) {
        return all;
      }
    }
    int start = 0;
    while (start < tokens.size()) {
      Map<String, String> parts = new HashMap<>();
      int end = match(0, tokens, start, parts);
      if (end > start) {
        all.add(new Found(start, end, parts));
      }
      start = Math.max(start + 1, end);
    }
    return all;
  }

  /** The index past the items from one on, if they match at an index; else -1. */
  private int match(int index, List<Lexeme> tokens, int at, Map<String, String> parts) {
    if (index == items.size()) {
      return at;
    }
    Item item = items.get(index);
    Hole hole = item.hole;
    if (hole != null) {
      int last = at;
      while (last < tokens.size()
          && !tokens.get(last).is(SEMICOLON)
          && (last == at || !hole.isOneToken())) {
        last++;
      }
      for (; last > at; last--) {
        // What follows is matched first, as that is cheaper than asking the grammar.
        int end = match(index + 1, tokens, last, parts);
        if (end >= 0 && hole.takes(tokens.subList(at, last))) {
          parts.put(item.name, hole.written(tokens.subList(at, last)));
          return end;
        }
      }
      return -1;
    } else if (item.runs.isEmpty()) {
      return isAnchored(item.name, tokens, at) ? match(index + 1, tokens, at, parts) : -1;
    }
    for (List<String> run : item.runs) {
      boolean there =
          IntStream.range(0, run.size()).allMatch(i -> Tokens.at(tokens, at + i).says(run.get(i)));
      int end = there ? match(index + 1, tokens, at + run.size(), parts) : -1;
      if (end >= 0) {
        parts.put(item.name, String.join(" ", run));
        return end;
      }
    }
    return -1;
  }

  private static boolean isAnchored(String anchor, List<Lexeme> tokens, int at) {
    Lexeme before = Tokens.at(tokens, at - 1);
    Lexeme next = Tokens.at(tokens, at);
    return switch (anchor) {
      case "^" -> before.is(Token.EOF, SEMICOLON, THEN, OTHERWISE);
      case "$" -> next.is(Token.EOF, SEMICOLON, IF, OTHERWISE);
      case "@" ->
          before.is(IF, UNTIL, WHILE, AND, OR, NOT, GIVEN, OPEN)
              || before.says("that")
              || (before.is(OF) && Tokens.at(tokens, at - 2).says("chance", "probability"))
              || (before.is(EQUALS) && at == 2 && tokens.get(0).canBeName());
      case ";" -> next.is(Token.EOF, SEMICOLON, IF, OTHERWISE, AND, OR, THEN, GIVEN, AS, CLOSE);
      default -> throw new IllegalArgumentException(anchor);
    };
  }
}
