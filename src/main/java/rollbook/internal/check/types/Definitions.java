package rollbook.internal.check.types;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;

/**
 * Types each definition and table once for each list of types that it is called with
 * (monomorphisation).
 */
final class Definitions {
  private static final int MOST_VERSIONS = 100_000;

  private record Version(String name, List<ValueType> arguments) {}

  private final TypeChecker checker;
  private final Map<String, ResolvedBody> resolved = new HashMap<>();
  private final Map<Version, TypedBody> instances = new HashMap<>();

  Definitions(TypeChecker checker) {
    this.checker = checker;
  }

  /** Finds the mistakes of a definition or table that nothing calls. */
  void checkIfUnused(Declaration.Callable declared, Site site) {

    if (!resolved.containsKey(declared.name().key())) {
      site.findings.uses.add(
          instance(
              declared,
              Collections.nCopies(declared.parameters().size(), ValueType.UNKNOWN),
              declared.span()));
    }
  }

  TypedBody instance(Declaration.Callable declared, List<ValueType> arguments, Span use) {
    Version version = new Version(declared.name().key(), arguments);
    TypedBody instance = instances.get(version);
    if (instance == null) {
      if (instances.size() >= MOST_VERSIONS) {
        throw Refusal.at(
            "limit",
            use,
            "Definitions are used with more kinds of dice than the limit of "
                + Limits.grouped(MOST_VERSIONS)
                + ".");
      }
      instance = checker.once(declared, use, () -> check(declared, arguments));
      instances.put(version, instance);
    }
    return instance;
  }

  private TypedBody check(Declaration.Callable declared, List<ValueType> arguments) {
    Name name = declared.name();
    List<Name> parameters = declared.parameters();
    if (parameters.stream().map(Name::key).distinct().count() < parameters.size()) {
      throw Refusal.at(
          "name-taken",
          name.span(),
          "Two of the names in the brackets of `" + name.text() + "` are the same.",
          "Give each its own.");
    }
    ResolvedBody body =
        resolved.computeIfAbsent(
            name.key(),
            key ->
                ResolvedBody.definition(
                    checker.file(),
                    parameters,
                    declared instanceof Declaration.Define define ? define.body() : List.of()));
    TypeInference inference = new TypeInference(checker, body, declared, arguments);
    inference.atEnd(
        site -> {
          if (declared instanceof Declaration.Table table) {
            rows(table, site);
          } else if (body.graph().runsOut() && !site.file.hasUnreadText()) {
            throw Refusal.at(
                "no-give",
                name.span(),
                "`" + name.text() + "` can reach its `end` without giving a value.",
                "Add a last line with no `if`, such as `give 0`.");
          }
        });
    return inference.finish();
  }

  private void rows(Declaration.Table table, Site site) {
    ValueType subject = widened(site.type(table.parameter()), table);
    Consumer<Expression> give =
        value -> site.give(site.scope.result(), site.type(value), value, value.span());
    for (Declaration.Row row : table.rows()) {
      site.attempt(
          () -> {
            new FaceChecker(site).test(subject, row.faces(), table.parameter().span());
            give.accept(row.value());
          });
    }
    if (table.otherwise() != null) {
      give.accept(table.otherwise());
    } else {
      subject.requireOneValue(table.name().span());
    }
  }

  /**
   * A table's argument, taken to show also the words that other calls may bring. Where dice are
   * looked up, a row for a word that no die of the file has is still a mistake.
   */
  private ValueType widened(ValueType given, Declaration.Table table) {
    if (!given.hasWords()) {
      return given;
    }
    Set<String> onDice = DeclaredDice.vocabulary(checker.file());
    Set<WordFace> words = new LinkedHashSet<>();
    table.rows().stream()
        .flatMap(row -> row.faces().stream())
        .map(Face::word)
        .filter(word -> word != null && (!given.isPool() || onDice.contains(word)))
        .forEach(word -> words.add(WordFace.of(word)));
    return new ValueType(given.sort(), given.contents().or(Contents.ofWords(words)));
  }
}
