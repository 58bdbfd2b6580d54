package rollbook.internal.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.Sentence.Topic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** Says a file's statements back as sentences. */
final class ReadBack {
  private final Outline outline;
  private final Map<String, Long> inputs;
  private final List<Sentence> sentences;
  private final English english;
  private final StepEnglish steps;

  private ReadBack(
      Outline outline,
      Map<String, Long> inputs,
      Map<String, String> names,
      List<Sentence> sentences) {
    this.outline = outline;
    this.inputs = inputs;
    this.sentences = sentences;
    this.english = new English(outline, inputs, names);
    this.steps = new StepEnglish(english, outline);
  }

  /**
   * Says the file back; {@code undecided} is whether a trial can end without naming its outcome.
   */
  static List<Sentence> of(Outline outline, Map<String, Long> given, boolean undecided) {
    Map<String, Long> inputs = new HashMap<>();
    given.forEach((name, value) -> inputs.put(name.toLowerCase(Locale.ROOT), value));
    ReadBack trial =
        new ReadBack(
            outline, inputs, outline.namesSetIn(outline.steps, List.of()), new ArrayList<>());
    outline.inputs.values().forEach(trial::input);
    outline.declared.values().forEach(trial::declared);
    trial.starts(outline.steps, List.of(), 0);
    trial.block(outline.steps, 0);
    if (!outline.outcomes.isEmpty() && undecided) {
      trial.say(
          Topic.RULE,
          0,
          null,
          "a trial that ends any other way is " + English.ended(outline.undecided()) + ".");
    }
    QuestionEnglish questions = new QuestionEnglish(trial.english);
    outline.questions.forEach(
        line -> trial.say(Topic.QUESTION, 0, line.span(), questions.of(line)));
    return trial.sentences;
  }

  private void say(Topic topic, int depth, @Nullable Span span, String text) {
    int line =
        span == null || span.start() == span.end() || !span.source().equals(outline.script.source())
            ? 0
            : span.line();
    sentences.add(
        new Sentence(
            topic, depth, line, Character.toUpperCase(text.charAt(0)) + text.substring(1)));
  }

  private void input(Declaration.InputLine input) {
    Long given = inputs.get(input.name().key());
    String range =
        input.least() == null ? "" : "; it may be from " + input.least() + " to " + input.most();
    say(
        Topic.INPUT,
        0,
        input.span(),
        "the input "
            + input.name().text()
            + " is "
            + (given != null ? given.toString() : input.standard() + " unless it is set")
            + range
            + ".");
  }

  private void declared(Declaration.Named declared) {
    String name = declared.name().text();
    if (declared instanceof Declaration.OwnDie die) {
      English plain = new English(outline, inputs, Map.of());
      List<String> sides = new ArrayList<>();
      for (Declaration.Side side : die.sides()) {
        String faces =
            plain.number(side.face(), Level.SUM)
                + (side.last() == null ? "" : " to " + plain.of(side.last()));
        String weight =
            side.weight() == null
                ? ""
                : die.deck()
                    ? plain.of(side.weight()) + " copies"
                    : "weight " + plain.of(side.weight());
        sides.add(
            faces
                + (weight.isEmpty() ? "" : " (" + weight + (side.last() == null ? ")" : " each)")));
      }
      boolean weighted = die.sides().stream().anyMatch(side -> side.weight() != null);
      String lead =
          die.deck()
              ? "the deck " + name + " starts each trial with these cards: "
              : "the die "
                  + name
                  + " has these faces, "
                  + (weighted
                      ? "each as likely as its weight (1 if none is given): "
                      : "all equally likely: ");
      say(Topic.RULE, 0, die.span(), lead + String.join("; ", sides) + ".");
    } else if (declared instanceof Declaration.Define define) {
      ReadBack inner =
          new ReadBack(
              outline, inputs, outline.namesSetIn(define.body(), define.parameters()), sentences);
      say(
          Topic.RULE,
          0,
          define.span(),
          "each use of "
              + name
              + (define.parameters().isEmpty()
                  ? ""
                  : "(" + inner.english.list(define.parameters(), ", ") + ")")
              + " is worked out anew, like this:");
      inner.starts(define.body(), define.parameters(), 1);
      inner.block(define.body(), 1);
    } else {
      Declaration.Table table = (Declaration.Table) declared;
      English inner =
          new English(outline, inputs, outline.namesSetIn(List.of(), List.of(table.parameter())));
      String rows =
          table.rows().stream()
              .map(row -> inner.faces(row.faces()) + " gives " + inner.of(row.value()))
              .collect(Collectors.joining("; "));
      String rest =
          table.otherwise() == null ? "" : "; anything else gives " + inner.of(table.otherwise());
      say(
          Topic.RULE,
          0,
          table.span(),
          "the table "
              + name
              + "("
              + table.parameter().text()
              + ") takes the first row that fits: "
              + rows
              + rest
              + ".");
    }
  }

  /** Says which names start at 0: those that are first added to, or first set inside a block. */
  private void starts(List<Statement> statements, List<Name> parameters, int depth) {
    Set<String> seen = new HashSet<>(parameters.stream().map(Name::key).toList());
    List<String> tallies = new ArrayList<>();
    boolean setInBlock = false;
    for (Statement top : statements) {
      for (Statement statement : Walk.statements(List.of(top))) {
        Name name = outline.nameSetBy(statement);
        if (name != null && seen.add(name.key())) {
          if (statement instanceof Statement.Add || statement instanceof Statement.Rule) {
            tallies.add(name.text());
          } else {
            setInBlock |=
                statement instanceof Statement.Assign && !statement.span().equals(top.span());
          }
        }
      }
    }
    if (!tallies.isEmpty() || setInBlock) {
      String others = setInBlock ? "a name that has not been set counts as 0, or as false." : "";
      say(
          Topic.RULE,
          depth,
          null,
          tallies.isEmpty()
              ? others
              : "start with "
                  + String.join(" and ", tallies)
                  + " at 0"
                  + (setInBlock ? "; " + others : "."));
    }
  }

  private void block(List<Statement> statements, int depth) {
    for (int at = 0; at < statements.size(); at++) {
      Statement statement = statements.get(at);
      if (Scoring.ruleOf(statement) == null) {
        statement(statement, depth, "");
        continue;
      }
      int first = at;
      while (at + 1 < statements.size() && Scoring.ruleOf(statements.get(at + 1)) != null) {
        at++;
      }
      List<Statement> rules = statements.subList(first, at + 1);
      boolean deals =
          rules.stream()
              .map(Scoring::ruleOf)
              .allMatch(
                  rule ->
                      rule == null || rule.amount() == null || rule.verb() == Statement.Verb.DEAL);
      for (Statement rule : rules) {
        String guard =
            rule instanceof Statement.If guarded
                ? "only if " + english.truth(guarded.condition()) + ": "
                : "";
        say(
            Topic.RULE,
            depth,
            rule.span(),
            guard
                + steps.rule(
                    Objects.requireNonNull(Scoring.ruleOf(rule)), deals ? "deals" : "scores")
                + ".");
      }
      if (rules.stream()
              .map(Scoring::ruleOf)
              .filter(rule -> rule != null && rule.amount() != null && !rule.otherwise())
              .count()
          > 1) {
        say(
            Topic.RULE,
            depth,
            null,
            "these rules add up, and one die may count for several of them.");
      }
    }
  }

  private void statement(Statement s, int depth, String lead) {
    if (s instanceof Statement.If branch) {
      arm(lead + "if " + english.truth(branch.condition()), branch.then(), s.span(), depth);
      List<Statement> otherwise = branch.otherwise();
      if (otherwise.size() == 1 && otherwise.get(0) instanceof Statement.If next) {
        statement(next, depth, "otherwise, ");
      } else if (!otherwise.isEmpty()) {
        arm("otherwise", otherwise, otherwise.get(0).span(), depth);
      }
    } else if (Walk.blocks(s).isEmpty()) {
      say(Topic.RULE, depth, s.span(), steps.step(s) + ".");
    } else {
      say(Topic.RULE, depth, s.span(), steps.loop(s) + ":");
      block(Walk.blocks(s).get(0), depth + 1);
      if (s instanceof Statement.Loop loop
          && loop.test() == Statement.Loop.Test.UNTIL_AFTER
          && loop.condition() != null) {
        say(
            Topic.RULE,
            depth + 1,
            loop.condition().span(),
            "if " + english.truth(loop.condition()) + ", stop repeating.");
      }
    }
  }

  private void arm(String lead, List<Statement> body, Span span, int depth) {
    boolean inline =
        body.size() == 1
            && Walk.blocks(body.get(0)).isEmpty()
            && !(body.get(0) instanceof Statement.Rule);
    say(
        Topic.RULE,
        depth,
        span,
        lead
            + (inline
                ? ", " + steps.step(body.get(0)) + "."
                : body.isEmpty() ? ", do nothing." : ":"));
    block(inline ? List.of() : body, depth + 1);
  }
}
