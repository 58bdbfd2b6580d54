package rollbook.internal.check.resolve;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.Imports;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.Piece;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Suffixes;
import rollbook.internal.syntax.Walk;

/** A file's statements, sorted by their part, with those that it borrows. No input changes it. */
public final class FileSymbols {
  private static final long STANDARD_TRIALS = 100_000;
  private static final List<String> ROLLING_WORDS = List.of("roll", "rolls", "flip", "draw");

  private final Script script;
  private final List<Statement> steps = new ArrayList<>();
  private final List<Declaration.Asking> questions = new ArrayList<>();
  private final List<Declaration.ExampleLine> examples = new ArrayList<>();
  private final Map<String, Declaration.InputLine> inputs = new LinkedHashMap<>();
  private final Map<String, Declaration.Named> declared = new LinkedHashMap<>();

  private final Map<String, Span> outcomes = new LinkedHashMap<>();

  private final List<Diagnostic> mistakes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private Declaration.@Nullable Title title;
  private Declaration.@Nullable Trials trials;

  private final Map<Source, Map<String, Declaration.InputLine>> borrowedInputs = new HashMap<>();
  private final Set<String> doubtedWords = new HashSet<>();
  private final Set<String> usedFiles = new HashSet<>();
  private final Set<String> modifiers = new HashSet<>();
  private boolean missingFile;
  private boolean listsWays;

  public FileSymbols(Script script, Imports imports, Limits limits) {
    this.script = script;
    survey(script);
    for (Statement statement : script.statements()) {
      sort(statement);
    }
    borrow(script, imports, new ArrayList<>(List.of(script.source().name())), limits);
    List<Statement> all = Walk.statements(steps);
    for (Statement.Finish finish : Walk.only(all, Statement.Finish.class)) {
      outcomes.putIfAbsent(finish.outcome(), finish.span());
    }
    supplyRoll(all);
    findModifiers(Walk.statements(script.statements()));
    for (Declaration.InputLine input : inputs.values()) {
      attemptName(input.name(), declared.get(input.name().key()));
    }
    examples.forEach(this::checkSettings);
    if (script.statements().isEmpty()) {
      mistakes.add(
          Diagnostic.error(
              "empty",
              new Span(script.source(), 0, 0),
              "There are no rules here.",
              "Start with a line such as `roll 2d6`."));
    }
  }

  private void attemptName(Name name, Declaration.@Nullable Named other) {
    if (other != null && standsAlone(other)) {
      mistakes.add(taken(name, other));
    }
  }

  /** Whether its bare name is a value, which a name spelled the same would hide. */
  static boolean standsAlone(Declaration.Named named) {
    return (named instanceof Declaration.OwnDie die && !die.deck())
        || (named instanceof Declaration.Define define && define.parameters().isEmpty());
  }

  static Diagnostic taken(Name name, Declaration other) {
    Span there = other.span();
    String file = there.source().equals(name.span().source()) ? "" : " of " + there.source().name();
    return Diagnostic.error(
        "name-taken",
        name.span(),
        "`"
            + name.text()
            + "` is already declared on line "
            + there.line()
            + file
            + "; capitals make no difference.",
        "Give one of them another name.");
  }

  private void survey(Script file) {
    mistakes.addAll(file.mistakes());
    for (Statement statement : Walk.statements(file.statements())) {
      if (statement instanceof Statement.Broken broken) {
        doubtedWords.addAll(broken.words());
        doubtedWords.addAll(List.of("damage", "score", "payout"));
      }
    }
  }

  private void sort(Statement statement) {
    if (statement instanceof Declaration.Title line) {
      checkOnce(title, line, "game");
      title = line;
    } else if (statement instanceof Declaration.Trials line) {
      checkOnce(trials, line, "trials");
      trials = line;
      if (line.count() < 1) {
        mistakes.add(
            Diagnostic.error(
                "trials",
                line.span(),
                "At least one trial is needed.",
                "Write, for example, `trials 1000`."));
      }
    } else if (statement instanceof Declaration.InputLine input) {
      declareInput(input);
    } else if (statement instanceof Declaration.ExampleLine example) {
      examples.add(example);
    } else if (!(statement instanceof Declaration)) {
      steps.add(statement);
    } else if (statement instanceof Declaration.Asking question) {
      questions.add(question);
      listsWays |=
          question instanceof Declaration.Show show && show.query().kind() == Query.Kind.WAYS;
    }
  }

  private void checkOnce(@Nullable Declaration earlier, Declaration line, String word) {
    if (earlier != null) {
      mistakes.add(
          Diagnostic.error(
              "twice",
              line.span(),
              "There is already a `" + word + "` line, on line " + earlier.span().line() + ".",
              "Remove one of them."));
    }
  }

  private void declareInput(Declaration.InputLine input) {
    Declaration.InputLine earlier = inputs.putIfAbsent(input.name().key(), input);
    if (earlier != null) {
      mistakes.add(taken(input.name(), earlier));
    }
    checkRange(input, input.standard(), input.span());
  }

  private void checkRange(Declaration.InputLine input, InputValue value, Span span) {
    InputValue least = input.least();
    InputValue most = input.most();
    if (least != null && most != null && !value.isWithin(least, most)) {
      mistakes.add(
          Diagnostic.error(
              "input-range",
              span,
              "`"
                  + input.name().text()
                  + "` is "
                  + value
                  + " here, but its range is from "
                  + least
                  + " to "
                  + most
                  + ".",
              least.compareTo(most) > 0
                  ? "Put the lower end first: `from " + most + " to " + least + "`."
                  : "Change the value, or widen the range."));
    }
  }

  /** Takes the dice, decks, tables and definitions of a file and of those that it uses. */
  private void borrow(Script file, Imports imports, List<String> chain, Limits limits) {
    Map<String, Declaration.InputLine> own = new HashMap<>();
    borrowedInputs.put(file.source(), own);
    for (Statement statement : file.statements()) {
      if (statement instanceof Declaration.InputLine input) {
        own.put(input.name().key(), input);
      } else if (statement instanceof Declaration.Named named) {
        Declaration.Named earlier = declared.putIfAbsent(named.name().key(), named);
        if (earlier != null) {
          mistakes.add(taken(named.name(), earlier));
        }
      } else if (statement instanceof Declaration.Use use) {
        try {
          use(use, imports, chain, limits);
        } catch (Refusal refusal) {
          missingFile = true;
          for (Diagnostic why : refusal.diagnostics()) {
            mistakes.add(why.span() != null ? why : why.at(use.span()));
          }
        }
      }
    }
  }

  private void use(Declaration.Use use, Imports imports, List<String> chain, Limits limits) {
    if (chain.size() > limits.nesting()) {
      throw Refusal.at(
          "limit",
          use.span(),
          "Files use one another here in a chain longer than the limit of "
              + limits.nesting()
              + ".");
    }
    Script used = imports.load(use.file(), use.span().source());
    String name = used.source().name();
    if (chain.contains(name)) {
      throw Refusal.at(
          "use-cycle",
          use.span(),
          "These files use one another in a cycle: "
              + String.join(" uses ", chain)
              + " uses "
              + name
              + ".",
          "Move what they share into a file of its own, which uses none of them.");
    }
    if (usedFiles.add(name)) {
      survey(used);
      chain.add(name);
      borrow(used, imports, chain, limits);
      chain.remove(chain.size() - 1);
    }
  }

  /** Gives scoring rules that have no roll their six dice. */
  private void supplyRoll(List<Statement> all) {
    Statement.Rule first = null;
    for (Statement statement : all) {
      if (statement instanceof Statement.Roll
          || statement instanceof Statement.Draw
          || (statement instanceof Statement.Broken broken && mayRoll(broken))) {
        return;
      } else if (first == null
          && statement instanceof Statement.Rule rule
          && ScoringRule.readsTheRoll(rule)) {
        first = rule;
      }
    }
    if (first != null) {
      Span span = new Span(first.span().source(), first.span().start(), first.span().start());
      Name dice = new Name("dice", span);
      boolean own =
          inputs.putIfAbsent(
                  "dice", new Declaration.InputLine(dice, InputValue.of(6), null, null, null, span))
              != null;
      steps.add(
          0,
          new Statement.Roll(
              List.of(
                  new Expression.Dice(dice, Expression.Literal.of(6, span), Suffixes.NONE, span)),
              null,
              span));
      notes.add(
          "The rules roll no dice, so they start with "
              + (own ? "" : "`input dice = 6` and ")
              + "`roll dice d6`.");
    }
  }

  static boolean mayRoll(Statement.Broken broken) {
    return !Collections.disjoint(broken.words(), ROLLING_WORDS)
        || broken.words().stream().anyMatch(word -> word.matches("\\d*d\\d+.*"));
  }

  /** The input that a name means where it stands. The main file's hides that of a used file. */
  public Declaration.@Nullable InputLine input(Name name) {
    Declaration.InputLine input = inputs.get(name.key());
    return input != null
        ? input
        : borrowedInputs.getOrDefault(name.span().source(), Map.of()).get(name.key());
  }

  /** Whether text that could not be read may have declared or set this. */
  public boolean doubts(String key) {
    return missingFile || doubtedWords.contains(key);
  }

  public boolean hasUnreadText() {
    return !doubtedWords.isEmpty();
  }

  public boolean listsWays() {
    return listsWays;
  }

  /** Whether the name after a count is a kind of die. */
  public boolean namesDice(Name name) {
    Declaration.Named named = declared.get(name.key());
    return named != null
        ? named instanceof Declaration.OwnDie die && !die.deck()
        : List.of("die", "dice").contains(name.key());
  }

  /** The outcome of a trial that ends undecided. */
  public String undecided() {
    boolean win = outcomes.containsKey("win");
    boolean lose = outcomes.containsKey("lose");
    return win && lose ? "tie" : win ? "lose" : lose ? "win" : "other";
  }

  private void checkSettings(Declaration.ExampleLine line) {
    Set<String> seen = new HashSet<>();
    for (Declaration.Setting setting : line.inputs()) {
      Name name = setting.name();
      Declaration.InputLine input = inputs.get(name.key());
      if (input == null && !doubts(name.key())) {
        mistakes.add(
            Diagnostic.error(
                "unknown-name",
                name.span(),
                "An example can set only inputs, and `" + name.text() + "` is none.",
                Spelling.didYouMean(
                    name.text(),
                    inputNames(),
                    "Declare it with `input " + name.text() + " = " + setting.value() + "`.")));
      } else if (input != null) {
        checkRange(input, setting.value(), name.span());
        if (!seen.add(name.key())) {
          mistakes.add(
              Diagnostic.error(
                  "twice",
                  name.span(),
                  "This example sets `" + name.text() + "` twice.",
                  "Remove one of them."));
        }
      }
    }
  }

  public Span start() {
    return new Span(script.source(), 0, 0);
  }

  public @Nullable String title() {
    return title == null ? null : title.text();
  }

  public long trials() {
    return trials == null ? STANDARD_TRIALS : trials.count();
  }

  /** The statements of a trial. */
  public List<Statement> steps() {
    return steps;
  }

  /** The lines that ask, say or expect. */
  public List<Declaration.Asking> questions() {
    return questions;
  }

  public List<Declaration.ExampleLine> examples() {
    return examples;
  }

  /** The main file's inputs, by key. */
  public Map<String, Declaration.InputLine> inputs() {
    return inputs;
  }

  public List<String> inputNames() {
    return inputs.values().stream().map(input -> input.name().text()).toList();
  }

  public Collection<Declaration.Named> declared() {
    return declared.values();
  }

  public Declaration.@Nullable Named declared(Name name) {
    return declared.get(name.key());
  }

  public List<String> declaredNames() {
    return declared.values().stream().map(named -> named.name().text()).toList();
  }

  /** Where each outcome is first named. */
  public Map<String, Span> outcomes() {
    return outcomes;
  }

  public List<Diagnostic> mistakes() {
    return mistakes;
  }

  /** What was assumed for the file. */
  public List<String> notes() {
    return notes;
  }

  /** Whether the word after an amount is {@code extra} or {@code instead}, and no tally. */
  boolean isModifier(Name name) {
    return modifiers.contains(name.key());
  }

  /**
   * Those words are tallies in a file that shows its tallies, or that uses them in any other way.
   */
  private void findModifiers(List<Statement> all) {
    for (Rule rule : asks() || !outcomes.isEmpty() ? Walk.only(all, Rule.class) : List.<Rule>of()) {
      if (rule.tally() != null && List.of("extra", Instead.WORD).contains(rule.tally().key())) {
        modifiers.add(rule.tally().key());
      }
    }
    if (!modifiers.isEmpty()) {
      modifiers.removeAll(declared.keySet());
      modifiers.removeAll(inputs.keySet());
      for (Statement statement : all) {
        Walk.namesRead(statement).forEach(name -> modifiers.remove(name.key()));
        Name other =
            statement instanceof Statement.Setter set
                ? set.name()
                : statement instanceof Rule rule && rule.amount() == null ? rule.tally() : null;
        modifiers.remove(other == null ? "" : other.key());
      }
    }
  }

  /** Whether the file asks anything that {@code run} answers. */
  public boolean asks() {
    return questions.stream()
        .anyMatch(
            line ->
                line instanceof Declaration.Say say
                    ? !Walk.only(say.pieces(), Piece.Figure.class).isEmpty()
                    : !(line instanceof Declaration.Expect || line instanceof Declaration.Aim));
  }
}
