package rollbook.internal.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Script;

/**
 * A rule file that has been checked. Inputs are passed under their declared names. Its methods
 * recurse as deeply as the file's longest sum is long, so they need a deep stack.
 */
public final class Rulebook {
  private final Outline outline;
  private final Limits limits;
  private final List<Example> examples = new ArrayList<>();
  private final List<Diagnostic> warnings = new ArrayList<>();

  private boolean mayEndUndecided;

  private Rulebook(Outline outline, Limits limits) {
    this.outline = outline;
    this.limits = limits;
    for (Declaration.ExampleLine line : outline.examples) {
      examples.add(
          new Example(line.span(), settings(line), line.faces(), line.claim().span().text()));
    }
  }

  /** Checks a script with its standard inputs, or throws a {@link Refusal} with all its errors. */
  public static Rulebook check(Script script, Imports imports, Limits limits) {
    Outline outline = new Outline(script, imports, limits);
    Rulebook book = new Rulebook(outline, limits);
    List<Diagnostic> errors = new ArrayList<>(outline.mistakes);
    Trial trial = new Trial(outline, Map.of(), false, limits);
    for (Diagnostic diagnostic : trial.check()) {
      (diagnostic.isError() ? errors : book.warnings).add(diagnostic);
    }
    book.mayEndUndecided = trial.mayEndUndecided();
    Comparator<Diagnostic> byPlace =
        Comparator.comparing(
            diagnostic -> Objects.requireNonNull(diagnostic.span()),
            Comparator.comparing(
                    (Span span) ->
                        span.source().equals(script.source()) ? "" : span.source().name())
                .thenComparingInt(Span::start));
    if (!errors.isEmpty()) {
      errors.sort(byPlace);
      throw Refusal.of(errors);
    }
    book.warnings.sort(byPlace);
    return book;
  }

  private Map<String, Long> settings(Declaration.ExampleLine line) {
    Map<String, Long> settings = new LinkedHashMap<>();
    for (Declaration.Setting setting : line.inputs()) {
      Expression.Name name = setting.name();
      Declaration.InputLine input = outline.inputs.get(name.key());
      if (input == null && !outline.doubts(name.key())) {
        List<String> names = inputs().stream().map(Input::name).toList();
        outline.mistakes.add(
            Diagnostic.error(
                "unknown-name",
                name.span(),
                "An example can set only inputs, and `" + name.text() + "` is none.",
                Spelling.didYouMean(
                    name.text(),
                    names,
                    "Declare it with `input " + name.text() + " = " + setting.value() + "`.")));
      } else if (input != null) {
        outline.checkRange(input, setting.value(), name.span());
        if (settings.put(input.name().text(), setting.value()) != null) {
          outline.mistakes.add(
              Diagnostic.error(
                  "twice",
                  name.span(),
                  "This example sets `" + name.text() + "` twice.",
                  "Remove one of them."));
        }
      }
    }
    return settings;
  }

  public @Nullable String title() {
    return outline.title == null ? null : outline.title.text();
  }

  public List<Input> inputs() {
    List<Input> inputs = new ArrayList<>();
    for (Declaration.InputLine line : outline.inputs.values()) {
      inputs.add(
          new Input(line.name().text(), line.standard(), line.least(), line.most(), line.prompt()));
    }
    return inputs;
  }

  /** The number on the file's trials line, or the default. */
  public long trials() {
    return outline.trials == null ? Outline.STANDARD_TRIALS : outline.trials.count();
  }

  public List<Diagnostic> warnings() {
    return List.copyOf(warnings);
  }

  /** What was assumed for the file, which a report must say. */
  public List<String> notes() {
    return List.copyOf(outline.notes);
  }

  public List<Example> examples() {
    return List.copyOf(examples);
  }

  /** Throws a {@link Refusal} if these inputs make the rules faulty. */
  public Lowered lower(Map<String, Long> inputs) {
    return new Trial(outline, inputs, false, limits).lower();
  }

  /** Lowers one trial to be told; with an example, also its claim. */
  public Narration narrate(Map<String, Long> inputs, @Nullable Example example) {
    return new Trial(outline, inputs, true, limits)
        .narrate(example == null ? null : outline.examples.get(examples.indexOf(example)).claim());
  }

  /** Says the rules back, with a value in place of each of the given inputs. */
  public List<Sentence> readBack(Map<String, Long> inputs) {
    return ReadBack.of(outline, inputs, mayEndUndecided);
  }
}
