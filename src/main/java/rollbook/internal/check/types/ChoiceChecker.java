package rollbook.internal.check.types;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** Checks choices, and the aim that they serve. */
record ChoiceChecker(Site site) {
  void choose(Statement.Choose node) {
    Variable variable = site.scope.target(node.name());
    site.findings.dicePlaces++;
    site.give(variable, options(node), null, node.span());
  }

  private ValueType options(Statement.Choose node) {
    Expression first = node.options().get(0);
    Expression last = node.last();
    if (last != null) {
      site.attempt(
          () ->
              Site.requireAscending(
                  first,
                  last,
                  first.span().to(last.span()),
                  "The options count upward, so there is nothing to choose from.",
                  "from %s to %s"));
      site.attempt(() -> site.whole(first));
      site.attempt(() -> site.whole(last));
      return ValueType.WHOLE;
    } else if (node.picksDice()) {
      ValueType pool = site.type(first);
      if (!pool.isPool() && !pool.isUnknown()) {
        throw Refusal.at(
            "choice",
            first.span(),
            "A choice needs several options, or dice to pick from.",
            "Write a range, `from 1 to 6`; a list, `from \"roll\", \"hold\"`; or a pool, `from the"
                + " roll`.");
      }
      site.findings.facesRead.add(first);
      return pool.passedOn();
    }
    ValueType all = ValueType.UNKNOWN;
    for (Expression option : node.options()) {
      ValueType type = site.type(option);
      if (type.isPool() && site.typed.dicePlaces(option) > 0) {
        throw Refusal.at(
            "choice",
            option.span(),
            "Dice in a list of options would be rolled before the choice, and the chooser would see"
                + " them.",
            "To choose which dice to roll, choose a word or a number, and roll under an `if`.",
            "To choose among dice that have been seen, give each roll a name first.");
      }
      type.requireOneValue(option.span());
      all =
          all.or(
              !type.isPool()
                  ? type
                  : type.hasWords() ? ValueType.word(type.contents().words()) : ValueType.WHOLE);
    }
    if (all.isClash()) {
      throw Refusal.at(
          "type",
          node.span(),
          "Some of these options are words and some are numbers.",
          "Make them all words, or all numbers.");
    }
    return all;
  }

  static void checkAim(Declaration.Aim aim) {
    Query query = aim.query();
    if (query.kind() != Query.Kind.CHANCE && query.kind() != Query.Kind.MEAN) {
      throw Refusal.at(
          "aim",
          query.span(),
          "An aim is a chance or a mean.",
          "Write `chance of` and a condition, or `mean of` and a number.");
    } else if (query.given() != null) {
      throw Refusal.at(
          "aim",
          query.given().span(),
          "An aim takes no `given`: the player must play every trial.",
          "Put the `given` on a `show` line, where it only picks which trials to count.");
    }
  }

  /** Refuses choices with no aim or several, and an aim with no choice. */
  void checkFile() {
    Statement.Choose first =
        firstChoice(
            site.file.steps(),
            site.typed.findings().stream().flatMap(found -> found.uses.stream()).toList());
    List<Declaration.Aim> aims = Walk.only(site.file.questions(), Declaration.Aim.class);
    if (first != null && aims.isEmpty() && !site.file.hasUnreadText()) {
      site.report(
          Diagnostic.error(
              "aim",
              first.span(),
              "Rollbook makes the best choice, so it needs an aim.",
              "Add a line such as `aim for the highest chance of win` or `aim for the lowest mean"
                  + " of turns`."));
    }
    for (Declaration.Asking line : site.file.questions()) {
      if (first == null
          && !site.file.hasUnreadText()
          && (line instanceof Declaration.Aim || line instanceof Declaration.BestChoices)) {
        site.report(
            Diagnostic.error(
                "aim",
                line.span(),
                "The game has no choice to make.",
                "Add one where the player decides, such as `choose move from \"roll\","
                    + " \"hold\"`."));
      }
    }
    aims.stream()
        .skip(1)
        .forEach(
            aim ->
                site.report(
                    Diagnostic.error(
                        "twice",
                        aim.span(),
                        "There is already an aim, on line " + aims.get(0).span().line() + ".",
                        "Keep one, and `show` the other under that play.")));
  }

  /** Refuses a choice in anything that has been used here, where the trial is over. */
  void checkNoChoice(Span span) {
    Statement.Choose choice = firstChoice(List.of(), site.findings.uses);
    if (choice != null) {
      // It is reported once, at the first line that uses it.
      site.findings.uses.removeIf(used -> firstChoice(List.of(), List.of(used)) != null);
      throw Refusal.at(
          "choice",
          span,
          "This uses a definition that makes a choice, on line "
              + choice.span().line()
              + ", but it is asked when the trial is over.",
          "Use the definition in the rules, give its result a name, and ask about that name.");
    }
  }

  private static Statement.@Nullable Choose firstChoice(List<Statement> own, List<TypedBody> used) {
    return Stream.concat(
            Stream.of(own),
            used.stream()
                .distinct()
                .flatMap(body -> body.withAllUsed().stream())
                .distinct()
                .map(body -> body.resolved().statements()))
        .flatMap(block -> Walk.statements(block, Statement.Choose.class).stream())
        .findFirst()
        .orElse(null);
  }
}
