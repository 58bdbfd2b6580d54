package rollbook.internal.engine;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.answer.Story;
import rollbook.internal.check.Input;
import rollbook.internal.check.Narration;
import rollbook.internal.check.Rulebook;
import rollbook.internal.check.Sentence;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.parse.Rewording;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.simulate.Narrator;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Script;

/**
 * A game that is ready to run. Its methods throw a {@link Refusal} for whatever a user must mend.
 */
public final class Rules {
  /** What {@code use} may read. */
  public enum Reach {
    FILES,
    SHIPPED_GAMES
  }

  /** The code of the refusal of an exact run that is past the exact engine's budget. */
  public static final String OVER_BUDGET = "over-budget";

  /** The code of the refusal of a forced roll that left some of its faces unused. */
  public static final String UNUSED_FACES = Narrator.UNUSED_FACES;

  private static final String ODDS = "Odds of ";

  private final Script script;
  private final UsedFiles files;
  private final Rulebook book;
  private final Limits limits;
  private final String untitled;

  private Rules(Script script, Reach reach, Limits limits, String untitled) {
    this.files = new UsedFiles(script, reach, limits);
    this.script = files.root();
    this.book = Rulebook.check(this.script, files, limits);
    this.limits = limits;
    this.untitled = untitled;
  }

  public static Rules load(Source source, Reach reach, Limits limits) {
    try {
      return DeepStack.call(
          () ->
              Rewording.read(
                  source,
                  text -> new Rules(RuleParser.read(text, limits), reach, limits, titleOf(text))));
    } catch (Refusal refusal) {
      throw Recipes.offeredIn(refusal, source);
    }
  }

  /** Rules that show the distribution of each expression. */
  public static Rules odds(List<Source> expressions, Limits limits) {
    return odds(expressions, List.of(), limits);
  }

  /** Likewise, after some lines that declare inputs. */
  public static Rules odds(List<Source> expressions, List<Source> inputs, Limits limits) {
    String title =
        ODDS + expressions.stream().map(Source::text).collect(Collectors.joining(" and "));
    return DeepStack.call(
        () -> {
          for (Source expression : expressions) {
            Rewording.read(expression, text -> RuleParser.odds(List.of(text), limits));
          }
          Script questions = RuleParser.odds(expressions, limits);
          Stream<Script> all =
              Stream.concat(
                  inputs.stream().map(line -> RuleParser.parse(line, limits)),
                  Stream.of(questions));
          Script script =
              new Script(
                  questions.source(),
                  all.flatMap(part -> part.statements().stream()).toList(),
                  List.of());
          return new Rules(script, Reach.SHIPPED_GAMES, limits, title);
        });
  }

  /**
   * The text as rules or, if it is only expressions on lines of their own, rules that compare
   * those.
   */
  public static Rules oddsOrRules(Source source, Reach reach, Limits limits) {
    try {
      return load(source, reach, limits);
    } catch (Refusal asRules) {
      return DeepStack.call(
          () -> {
            BareExpressions.Asking asking =
                BareExpressions.in(source, limits).orElseThrow(() -> asRules);
            try {
              return new Rules(
                  RuleParser.read(asking.source(), limits),
                  reach,
                  limits,
                  ODDS + String.join(" and ", asking.expressions()));
            } catch (Refusal asExpressions) {
              throw asRules;
            }
          });
    }
  }

  /** Rules that roll the text, if that is one expression; else the text as rules. */
  public static Rules expressionOrRules(Source source, Reach reach, Limits limits) {
    return DeepStack.call(
        () ->
            Rewording.read(
                source,
                text ->
                    new Rules(
                        RuleParser.expressionOrRules(text, limits), reach, limits, titleOf(text))));
  }

  /** A text that is no file has a name in angle brackets. */
  private static String titleOf(Source source) {
    return source.name().startsWith("<")
        ? "Dice rules"
        : source.name().replaceFirst("^.*[/\\\\]", "").replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  /** The file's title, or else its name without folder and ending. */
  public String title() {
    return Objects.requireNonNullElse(book.title(), untitled);
  }

  public Script script() {
    return script;
  }

  public Rulebook book() {
    return book;
  }

  /** The rule file, and then each file that it uses. */
  public List<Script> scripts() {
    return files.scripts();
  }

  /** The texts of {@link #scripts}. */
  public List<Source> sources() {
    return scripts().stream().map(Script::source).toList();
  }

  /** The input that has this name in any letter case. */
  public Input input(String name) {
    for (Input input : book.inputs()) {
      if (input.name().equals(name) || folded(input.name()).equals(folded(name))) {
        return input;
      }
    }
    List<String> names = book.inputs().stream().map(Input::name).toList();
    throw Refusal.of(
        "unknown-input",
        "These rules have no input called `" + name + "`.",
        Spelling.didYouMean(
            name,
            names,
            names.isEmpty()
                ? "To give them one, add a line such as `input " + name + " = 6`."
                : "They have " + String.join(", ", names) + "."));
  }

  private static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /**
   * Every input under its declared name, from some in any letter case; refuses unknown names and
   * values that an input does not take. A value is an {@link InputValue} or a whole number.
   */
  public Map<String, InputValue> inputs(Map<String, ?> given) {
    Map<String, InputValue> all = new LinkedHashMap<>();
    for (Input input : book.inputs()) {
      all.put(input.name(), input.standard());
    }
    Set<String> named = new HashSet<>();
    for (Map.Entry<String, InputValue> entry : InputValue.all(given).entrySet()) {
      Input input = input(entry.getKey());
      if (!named.add(input.name())) {
        throw Refusal.of("input-twice", "`" + input.name() + "` is set twice.", "Leave one out.");
      }
      all.put(input.name(), input.taking(entry.getValue()));
    }
    return all;
  }

  /**
   * One run for each set of inputs, sharing work; a cancelled monitor gives the runs so far. Every
   * run has the same seed, so that each can be repeated alone.
   */
  public Results run(List<? extends Map<String, ?>> inputs, Settings settings, Monitor monitor) {
    return run(inputs, settings, monitor, null);
  }

  /**
   * Runs likewise, and also looks for outcomes and conditions that can hold in none of the runs.
   *
   * @param warnings takes a warning for each; null to spare that work
   */
  public Results run(
      List<? extends Map<String, ?>> inputs,
      Settings settings,
      Monitor monitor,
      @Nullable List<Diagnostic> warnings) {
    List<Map<String, InputValue>> complete = new ArrayList<>();
    for (Map<String, ?> given : inputs) {
      complete.add(inputs(given));
    }
    return DeepStack.call(
        () -> {
          List<Run> runs = new Runner(book, settings, limits, monitor).run(complete);
          List<Diagnostic> all = new ArrayList<>(book.warnings());
          if (warnings != null && !runs.isEmpty() && runs.size() == complete.size()) {
            List<Diagnostic> settled =
                new Suspicions(book, limits, monitor).settle(complete, inputs(Map.of()));
            warnings.addAll(settled);
            all.addAll(settled);
          }
          List<Run.Warning> travelling =
              all.stream()
                  .map(warning -> Suspicions.travelling(warning, book.shownLines()))
                  .toList();
          return new Results(
              title(),
              runs.stream().map(run -> run.withWarnings(travelling)).toList(),
              Map.of(),
              untitled.startsWith(ODDS));
        });
  }

  /** The checker's warnings, and those that rest on the odds with the standard inputs. */
  public List<Diagnostic> warnings() {
    Map<String, InputValue> standard = inputs(Map.of());
    List<Diagnostic> all = new ArrayList<>(book.warnings());
    all.addAll(
        DeepStack.call(
            () -> new Suspicions(book, limits, Monitor.NONE).settle(List.of(standard), standard)));
    return all;
  }

  /** The rules said back, with a value in place of each of the given inputs. */
  public List<Sentence> readBack(Map<String, ?> inputs) {
    return DeepStack.call(() -> book.readBack(inputs));
  }

  /** Runs the file's {@code expect} and {@code example} lines, and gives them in its order. */
  public List<Claim> test() {
    return DeepStack.call(() -> new OwnTests(this, limits).run());
  }

  public Story roll(Map<String, ?> inputs, long seed) {
    return roll(inputs, seed, () -> {});
  }

  /** Likewise, running {@code poll} every few milliseconds; what that throws ends the trial. */
  public Story roll(Map<String, ?> inputs, long seed, Runnable poll) {
    return DeepStack.call(
        () -> {
          Narration narration = book.narrate(inputs(inputs), null);
          return TrialTeller.tell(
              narration,
              limits,
              poll,
              program -> Narrator.roll(program, narration.ending(), seed, limits, poll));
        });
  }

  public Story roll(Map<String, ?> inputs, List<String> faces) {
    return DeepStack.call(
        () -> {
          Narration narration = book.narrate(inputs(inputs), null);
          return TrialTeller.tell(
              narration,
              limits,
              () -> {},
              program -> Narrator.force(program, narration.ending(), faces, null, limits));
        });
  }
}
