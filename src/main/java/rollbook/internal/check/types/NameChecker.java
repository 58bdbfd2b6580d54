package rollbook.internal.check.types;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import rollbook.internal.check.resolve.BareWords;
import rollbook.internal.check.resolve.NameErrors;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Phrase;

/** Types what is read by name: variables, inputs, the roll and the outcome. */
record NameChecker(Site site) {
  ValueType name(Name name) {
    boolean doubted = site.file.doubts(name.key());
    return switch (site.scope.meaning(name)) {
      case VARIABLE -> variable(name, site.scope.target(name));
      case INPUT -> input(name, Objects.requireNonNull(site.checker.constants().input(name)));
      case DIE ->
          site.means(name, new Phrase.Several(Literal.of(1, name.span()), name, null, name.span()));
      case DEFINITION -> site.means(name, new Expression.Call(name, List.of(), name.span()));
      case PHRASE ->
          doubted && rolls().isEmpty()
              ? ValueType.UNKNOWN
              : site.means(name, Objects.requireNonNull(BareWords.phrase(name)));
      case UNKNOWN -> {
        if (!doubted) {
          throw site.checker.nameErrors.unknown(name, site.scope);
        }
        yield ValueType.UNKNOWN;
      }
    };
  }

  private ValueType input(Name name, InputValue value) {
    return value.isWhole()
        ? ValueType.WHOLE
        : site.means(name, InputExpressions.at(value, name.span()));
  }

  private List<Variable> rolls() {
    return site.typed.resolved().rollVariables(site.findings.node);
  }

  /** A name that is ever given a number holds numbers, even where it was last given dice. */
  private ValueType variable(Name name, Variable variable) {
    site.typed.variables.put(name, variable);
    site.findings.namesRead.add(variable);
    ValueType held = site.held(variable);
    if (held == null && !site.file.doubts(name.key())) {
      throw NameErrors.unset(name, site.typed.resolved().firstSet(variable));
    }
    ValueType all = site.typeOf(variable);
    return held == null || all.isClash() ? ValueType.UNKNOWN : all.isPool() ? held : all;
  }

  /** The one of {@code a d20}, unless that could be the name {@code a}. */
  ValueType article(Span span) {
    String text = span.text();
    if (site.scope.isSet(new Name(text, span))) {
      throw Refusal.at(
          "article",
          span,
          "`" + text + "` could mean one, or the name `" + text + "` that this file sets.",
          "For one, write `1` or `one`.",
          "For the name, write `(" + text + ")`.");
    }
    return ValueType.WHOLE;
  }

  /** The roll is dice as long as its variable was last given dice, whatever else that is given. */
  ValueType theRoll(Expression.TheRoll node) {
    List<Variable> rolls = rolls();
    if (rolls.isEmpty() && site.file.hasUnreadText()) {
      return ValueType.UNKNOWN;
    } else if (rolls.size() != 1) {
      throw NameErrors.whichRoll(rolls, node.span());
    }
    Variable variable = rolls.get(0);
    site.typed.variables.put(node, variable);
    ValueType held = Objects.requireNonNullElse(site.held(variable), ValueType.UNKNOWN);
    if (held.isClash() && variable.hidden()) {
      throw Refusal.at(
          "type",
          node.span(),
          "The latest roll here may be dice with words, or a number.",
          "Give each roll a name with `as`, and read the one that you mean.");
    } else if (held.isClash() || held.isUnknown()) {
      return ValueType.UNKNOWN;
    }
    return held.isPool() || held.hasWords() ? held : site.typeOf(variable);
  }

  ValueType outcome(Span span) {
    if (site.typed.declaration() != null
        || !site.findings.node.equals(site.typed.resolved().graph().end())) {
      throw Refusal.at(
          "only-in-question",
          span,
          "`" + span.text() + "` can be read only in a question, since it ends the trial.",
          "Give the condition a name, `won = sum >= 7`, and use that name here; then end with `win"
              + " if won`.");
    }
    site.variableReads++;
    Set<WordFace> words = new LinkedHashSet<>(List.of(WordFace.of(site.file.undecided())));
    site.file.outcomes().keySet().forEach(word -> words.add(WordFace.of(word)));
    return site.file.hasUnreadText() ? ValueType.UNKNOWN : ValueType.word(words);
  }

  ValueType endedIn(Expression.EndedIn node) {
    ValueType how = outcome(node.span());
    if (!how.isUnknown() && !how.contents().words().contains(WordFace.of(node.outcome()))) {
      throw Refusal.at(
          "no-such-outcome",
          node.span(),
          "No trial of this game can end in `" + node.outcome() + "`.",
          "Say when it does: `" + node.outcome() + " if sum >= 7`.");
    }
    return ValueType.TRUTH;
  }
}
