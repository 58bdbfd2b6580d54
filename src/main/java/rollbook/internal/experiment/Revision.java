package rollbook.internal.experiment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rollbook.internal.experiment.Patched.Patch;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/**
 * Changes to a rule file, made to its text so that the result is loaded like any other rules. The
 * statements to replace or remove must be the script's own.
 */
public final class Revision {
  private static final Pattern SEPARATOR = Pattern.compile("[ \\t]*[;.?]");

  private final Script script;
  private final Limits limits;
  private final List<Statement> all;
  private final IdentityHashMap<Statement, Statement.If> oneLineIfs = new IdentityHashMap<>();
  private final NavigableMap<Integer, Patch> changes = new TreeMap<>();

  /** What takes the place of nothing: added sentences, and the rest of a long replacement. */
  private final List<Patch> following = new ArrayList<>();

  private final List<Written> additions = new ArrayList<>();
  private final Map<String, List<Statement>> byWording = new HashMap<>();

  /**
   * A statement that is not in the script.
   *
   * @param origin where a user is sent to mend it
   */
  public record Written(Statement statement, Span origin) {
    /** Parses one or more statements, or throws a {@link Refusal} that points at the origin. */
    public static List<Written> parse(String text, Span origin, Limits limits) {
      return parse(text, origin, "", limits);
    }

    /** Likewise, as lines at the end of a game, whose bags, coins and names they may speak of. */
    public static List<Written> parse(String text, Span origin, Script game, Limits limits) {
      return parse(text, origin, game.source().text() + "\n", limits);
    }

    private static List<Written> parse(String text, Span origin, String before, Limits limits) {
      int from = before.length();
      UnaryOperator<Span> back =
          span ->
              Patched.within(
                  origin, text, Math.max(0, span.start() - from), Math.max(0, span.end() - from));
      Script parsed;
      try {
        parsed = RuleParser.read(Source.of(origin.source().name(), before + text), limits);
        List<Diagnostic> own =
            parsed.mistakes().stream()
                .filter(one -> one.span() == null || one.span().start() >= from)
                .toList();
        if (!own.isEmpty()) {
          throw Refusal.of(own);
        }
      } catch (Refusal refusal) {
        throw refusal.map(one -> moved(one, back));
      }
      List<Written> written =
          parsed.statements().stream()
              .filter(s -> s.span().start() >= from)
              .map(s -> new Written(s, back.apply(s.span())))
              .toList();
      if (written.isEmpty()) {
        throw Refusal.at("variant", origin, "There is no statement here.");
      }
      return written;
    }
  }

  /**
   * The changed rules.
   *
   * @param origin takes a span of them to where it was written: the old file, or a new statement's
   *     origin
   */
  public record Revised(Source source, UnaryOperator<Span> origin) {
    public Diagnostic traced(Diagnostic diagnostic) {
      return moved(diagnostic, origin);
    }
  }

  public Revision(Script script, Limits limits) {
    this.script = script;
    this.limits = limits;
    this.all = Walk.statements(script.statements());
    for (Statement statement : all) {
      if (statement instanceof Statement.If branch && !branch.block()) {
        Walk.blocks(branch).forEach(block -> block.forEach(s -> oneLineIfs.put(s, branch)));
      }
    }
  }

  /** The script's statements, nested ones too, that parse the same as this one. */
  List<Statement> matching(Statement like) {
    if (byWording.isEmpty()) {
      all.forEach(s -> byWording.computeIfAbsent(Wording.of(s), w -> new ArrayList<>()).add(s));
    }
    return byWording.getOrDefault(Wording.of(like), List.of());
  }

  /** Puts other statements in one's place, or throws a {@link Refusal} that has no place. */
  public Revision replace(Statement old, List<Written> replacements) {
    if (replacements.size() > 1 && oneLineIfs.containsKey(old)) {
      throw partOfALine("only one statement can take its place");
    }
    return replace(
        old.span(),
        replacements.stream()
            .map(one -> new Passage(one.statement().span().text(), one.origin()))
            .toList());
  }

  /** Puts sentences in place of whole ones, or throws a {@link Refusal} that has no place. */
  Revision replace(Span old, List<Passage> passages) {
    Passage first = passages.get(0);
    change(new Patch(old.start(), old.end(), first.text(), first.origin()));
    for (Passage next : passages.subList(1, passages.size())) {
      following.add(new Patch(old.end(), old.end(), "\n", next.origin()));
      following.add(new Patch(old.end(), old.end(), next.text(), next.origin()));
    }
    return this;
  }

  /** Puts rule text in place of any stretch of the script, such as an expression. */
  public Revision replace(Span old, String text) {
    change(new Patch(old.start(), old.end(), text, old));
    return this;
  }

  /**
   * Takes a statement out, with a one-line {@code if} that holds nothing else, or throws a {@link
   * Refusal} that has no place.
   */
  public Revision remove(Statement old) {
    Statement.If around = oneLineIfs.get(old);
    Span span = old.span();
    if (around == null) {
      remove(span);
    } else if (around.otherwise().isEmpty()) {
      remove(around);
    } else if (span.start() >= around.then().get(0).span().end()) {
      change(new Patch(around.then().get(0).span().end(), span.end(), "", span));
    } else {
      throw partOfALine("its `otherwise` cannot stand alone");
    }
    return this;
  }

  /** Takes whole statements or sentences out, with the mark that ends them. */
  Revision remove(Span old) {
    String text = script.source().text();
    Matcher separator = SEPARATOR.matcher(text).region(old.end(), text.length());
    int end = separator.lookingAt() ? separator.end() : old.end();
    // The line ends stay, so that messages which name a line name the file's own.
    change(new Patch(old.start(), end, old.text().replaceAll("[^\\n]", ""), old));
    return this;
  }

  /** Adds sentences above the questions that end the file, since nothing may happen after those. */
  void add(Passage passage) {
    int played =
        all.stream()
            .filter(one -> !(one instanceof Declaration.Asking))
            .mapToInt(one -> one.span().end())
            .max()
            .orElse(0);
    int at =
        RuleParser.sentences(script.source()).stream()
            .mapToInt(Span::start)
            .filter(start -> start >= played)
            .findFirst()
            .orElse(script.source().text().length());
    for (String text : List.of("\n", passage.text(), "\n")) {
      following.add(new Patch(at, at, text, passage.origin()));
    }
  }

  /** Adds a statement: a scoring rule after those of the last roll, and anything else last. */
  public Revision add(Written statement) {
    additions.add(statement);
    return this;
  }

  /** The rules with every change so far, as a source of the given name. */
  public Revised apply(String name) {
    Patched changed = new Patched(script.source(), name, patches());
    int end = changed.source().text().length();
    int afterRules = end;
    if (additions.stream().anyMatch(Revision::isScoring)) {
      afterRules =
          RulePlace.in(RuleParser.parse(changed.source(), limits).statements()).orElse(end);
    }
    List<Patch> added = new ArrayList<>();
    for (Written addition : additions) {
      int at = isScoring(addition) ? afterRules : end;
      added.add(new Patch(at, at, "\n", addition.origin()));
      added.add(new Patch(at, at, addition.statement().span().text(), addition.origin()));
    }
    Patched whole = new Patched(changed.source(), name, added);
    return new Revised(whole.source(), span -> changed.origin(whole.origin(span)));
  }

  private static boolean isScoring(Written written) {
    return written.statement() instanceof Statement.Rule;
  }

  private List<Patch> patches() {
    return Stream.concat(following.stream(), changes.values().stream()).toList();
  }

  private void change(Patch patch) {
    Map.Entry<Integer, Patch> near = changes.lowerEntry(patch.end());
    if (near != null && near.getValue().end() > patch.start()) {
      throw Refusal.of(
          "variant",
          "This statement, or one inside or around it, is already replaced or removed.",
          "Keep one of the two changes.");
    }
    changes.put(patch.start(), patch);
  }

  private static Refusal partOfALine(String why) {
    return Refusal.of(
        "variant",
        "This is part of a one-line `if`, and " + why + ".",
        "Replace the whole `if` instead.");
  }

  private static Diagnostic moved(Diagnostic one, UnaryOperator<Span> move) {
    return one.span() == null ? one : one.at(move.apply(one.span()));
  }
}
