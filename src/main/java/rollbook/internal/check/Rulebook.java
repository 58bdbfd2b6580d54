package rollbook.internal.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.lint.Conditions;
import rollbook.internal.check.lint.Lints;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.check.types.TypeChecker;
import rollbook.internal.check.types.TypedFile;
import rollbook.internal.explain.ReadBack;
import rollbook.internal.lower.ProgramLowerer;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Script;

/**
 * A rule file that has been checked. Inputs are passed under their declared names. Its methods
 * recurse as deeply as the file's longest sum is long, so they need a deep stack.
 */
public final class Rulebook {
  private final FileSymbols file;
  private final Limits limits;
  private final ResolvedBody trial;
  private final TypedFile standard;
  private final List<Diagnostic> warnings;

  private Rulebook(Script script, Imports imports, Limits limits) {
    this.limits = limits;
    file = new FileSymbols(script, imports, limits);
    trial = ResolvedBody.trial(file);
    standard =
        TypeChecker.check(
            trial,
            Map.of(),
            file.examples().stream().map(Declaration.ExampleLine::claim).toList(),
            limits);
    Set<Diagnostic> errors = new LinkedHashSet<>(file.mistakes());
    errors.addAll(standard.trial().errors());
    errors.addAll(ProgramLowerer.faultyDice(standard));
    errors.addAll(Lints.errors(standard));
    refuse(errors);
    if (file.listsWays()) {
      ProgramLowerer.lower(standard);
    }
    warnings = inOrder(Lints.warnings(standard));
  }

  /** Checks a script with its standard inputs, or throws a {@link Refusal} with all its errors. */
  public static Rulebook check(Script script, Imports imports, Limits limits) {
    return new Rulebook(script, imports, limits);
  }

  private void refuse(Set<Diagnostic> errors) {
    if (!errors.isEmpty()) {
      throw Refusal.of(inOrder(errors));
    }
  }

  private List<Diagnostic> inOrder(Set<Diagnostic> diagnostics) {
    Source main = file.start().source();
    Comparator<Span> byPlace =
        Comparator.comparing((Span span) -> span.source().equals(main) ? "" : span.source().name())
            .thenComparingInt(Span::start);
    return diagnostics.stream()
        .sorted(
            Comparator.comparing(diagnostic -> Objects.requireNonNull(diagnostic.span()), byPlace))
        .toList();
  }

  public @Nullable String title() {
    return file.title();
  }

  public List<Input> inputs() {
    return file.inputs().values().stream()
        .map(
            line ->
                new Input(
                    line.name().text(), line.standard(), line.least(), line.most(), line.prompt()))
        .toList();
  }

  /** The number on the file's trials line, or the default. */
  public long trials() {
    return file.trials();
  }

  public List<Diagnostic> warnings() {
    return warnings;
  }

  /** What was assumed for the file, which a report must say. */
  public List<String> notes() {
    return List.copyOf(file.notes());
  }

  public List<Example> examples() {
    List<Example> examples = new ArrayList<>();
    for (Declaration.ExampleLine line : file.examples()) {
      Map<String, InputValue> settings = new LinkedHashMap<>();
      line.inputs()
          .forEach(setting -> settings.put(trial.scope().spelled(setting.name()), setting.value()));
      examples.add(new Example(line.span(), settings, line.faces(), line.claim().span().text()));
    }
    return examples;
  }

  private TypedFile typed(Map<String, ?> inputs, List<Expression> claims) {
    TypedFile typed = TypeChecker.check(trial, InputValue.all(inputs), claims, limits);
    refuse(typed.trial().errors());
    return typed;
  }

  /** Throws a {@link Refusal} if these inputs make the rules faulty. */
  public Lowered lower(Map<String, ?> inputs) {
    return ProgramLowerer.lower(typed(inputs, List.of()));
  }

  /** Lowers the trial so as to settle the wanted ones of the warnings that need its odds. */
  public Probed probe(Map<String, InputValue> inputs, Predicate<Suspicion> wanted) {
    TypedFile typed = typed(inputs, List.of());
    return ProgramLowerer.probe(typed, Conditions.suspect(typed).stream().filter(wanted).toList());
  }

  /** The show and compare lines, in the order of their answers. */
  public List<Span> shownLines() {
    return file.questions().stream()
        .filter(line -> line instanceof Declaration.Show || line instanceof Declaration.Compare)
        .map(Declaration::span)
        .toList();
  }

  /** Lowers one trial to be told; with an example, also its claim. */
  public Narration narrate(Map<String, ?> inputs, @Nullable Example example) {
    List<Expression> claims =
        file.examples().stream()
            .filter(line -> example != null && line.span().equals(example.span()))
            .map(Declaration.ExampleLine::claim)
            .toList();
    return ProgramLowerer.narrate(typed(inputs, claims), claims.isEmpty() ? null : claims.get(0));
  }

  /** Says the rules back, with a value in place of each of the given inputs. */
  public List<Sentence> readBack(Map<String, ?> inputs) {
    return ReadBack.of(standard, InputValue.all(inputs));
  }
}
