package rollbook.internal.explain;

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
import rollbook.internal.check.Sentence;
import rollbook.internal.check.Sentence.Topic;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.ScoringRule;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.TypedFile;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Walk;

/** Says a file's statements back as sentences. */
public final class ReadBack {
  private final Map<String, InputValue> inputs;
  private final List<Sentence> sentences;
  private final TypedBody body;
  private final English english;
  private final StepEnglish steps;

  private ReadBack(TypedBody body, Map<String, InputValue> inputs, List<Sentence> sentences) {
    this.body = body;
    this.inputs = inputs;
    this.sentences = sentences;
    this.english = new English(body, inputs);
    this.steps = new StepEnglish(english);
  }

  /** Says the file back, with a value in place of each of the given inputs. */
  public static List<Sentence> of(TypedFile typed, Map<String, InputValue> given) {
    Map<String, InputValue> inputs = new HashMap<>();
    given.forEach((name, value) -> inputs.put(name.toLowerCase(Locale.ROOT), value));
    FileSymbols file = typed.symbols();
    ReadBack trial = new ReadBack(typed.trial(), inputs, new ArrayList<>());
    file.inputs().values().forEach(trial::input);
    Map<String, TypedBody> bodies = new HashMap<>();
    typed.trial().withAllUsed().stream()
        .skip(1)
        .forEach(
            body ->
                bodies.putIfAbsent(Objects.requireNonNull(body.declaration()).name().key(), body));
    for (Declaration.Named declared : file.declared()) {
      new ReadBack(
              Objects.requireNonNull(bodies.get(declared.name().key())), inputs, trial.sentences)
          .declared(declared);
    }
    trial.steps(List.of(), 0);
    boolean undecided =
        typed.trial().resolved().graph().runsOut()
            || !Walk.statements(file.steps(), Statement.Stop.class).isEmpty();
    if (!file.outcomes().isEmpty() && undecided) {
      trial.rule(
          0, null, "a trial that ends any other way is " + English.ended(file.undecided()) + ".");
    }
    file.questions()
        .forEach(
            line ->
                trial.say(
                    Topic.QUESTION,
                    0,
                    line.span(),
                    line.acceptAsking(new QuestionEnglish(trial.english))));
    return trial.sentences;
  }

  private void say(Topic topic, int depth, @Nullable Span span, String text) {
    int line =
        span == null
                || span.start() == span.end()
                || !span.source().equals(english.file.start().source())
            ? 0
            : span.line();
    sentences.add(
        new Sentence(
            topic, depth, line, Character.toUpperCase(text.charAt(0)) + text.substring(1)));
  }

  private void rule(int depth, @Nullable Span span, String text) {
    say(Topic.RULE, depth, span, text);
  }

  private void input(Declaration.InputLine input) {
    InputValue given = inputs.get(input.name().key());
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
            + (Objects.requireNonNullElse(given, input.standard()).number() == null
                ? "; it is rolled anew at each use"
                : "")
            + range
            + ".");
  }

  private void declared(Declaration.Named declared) {
    String name = declared.name().text();
    if (declared instanceof OwnDie die) {
      if (name.equals(Idiom.STANDARD_PACK)) {
        rule(
            0,
            die.span(),
            "the deck "
                + name
                + " starts each trial with 52 cards: ace, 2 to 10, jack, queen and king of each"
                + " suit. The picture cards are the jacks, queens and kings.");
        return;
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
      rule(
          0,
          die.span(),
          die.sides().stream()
              .map(side -> side(side, die.deck()))
              .collect(Collectors.joining("; ", lead, ".")));
    } else if (declared instanceof Declaration.Table table) {
      String rows =
          table.rows().stream()
              .map(row -> english.faces(row.faces()) + " gives " + english.of(row.value()))
              .collect(Collectors.joining("; "));
      String rest =
          table.otherwise() == null ? "" : "; anything else gives " + english.of(table.otherwise());
      rule(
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
    } else {
      List<Name> parameters = ((Declaration.Define) declared).parameters();
      rule(
          0,
          declared.span(),
          "each use of "
              + name
              + (parameters.isEmpty() ? "" : "(" + english.list(parameters, ", ") + ")")
              + " is worked out anew, like this:");
      steps(parameters, 1);
    }
  }

  private String side(Declaration.Side side, boolean card) {
    String faces =
        english.number(side.face(), Level.SUM)
            + (side.last() == null ? "" : " to " + english.of(side.last()));
    if (side.weight() == null) {
      return faces;
    }
    String weight = english.of(side.weight());
    return faces
        + " ("
        + (card ? weight + " copies" : "weight " + weight)
        + (side.last() == null ? ")" : " each)");
  }

  /**
   * First says which names start at 0: those that are first added to, or first set inside a block.
   */
  private void steps(List<Name> parameters, int depth) {
    Set<String> seen = new HashSet<>(parameters.stream().map(Name::key).toList());
    List<String> tallies = new ArrayList<>();
    boolean setInBlock = false;
    for (Statement top : body.resolved().statements()) {
      for (Statement statement : Walk.statements(List.of(top))) {
        Name name = body.scope().nameSetBy(statement);
        if (name != null && seen.add(name.key())) {
          if (statement instanceof Statement.Add || statement instanceof Rule) {
            tallies.add(name.text());
          }
          setInBlock |=
              statement instanceof Statement.Assign && !statement.span().equals(top.span());
        }
      }
    }
    String others = "a name that has not been set counts as 0, or as false.";
    if (!tallies.isEmpty()) {
      rule(
          depth,
          null,
          "start with "
              + String.join(" and ", tallies)
              + " at 0"
              + (setInBlock ? "; " + others : "."));
    } else if (setInBlock) {
      rule(depth, null, others);
    }
    block(body.resolved().statements(), depth);
  }

  private void block(List<Statement> statements, int depth) {
    body.resolved()
        .graph()
        .forEach(
            statements,
            statement -> statement(statement, depth, ""),
            rules -> scoring(rules, depth));
  }

  private void scoring(List<ScoringRule> rules, int depth) {
    List<Rule> adding =
        rules.stream().filter(rule -> rule.points() != null).map(ScoringRule::rule).toList();
    String verb =
        adding.stream().allMatch(rule -> rule.verb() == Statement.Verb.DEAL) ? "deals" : "scores";
    rules.forEach(rule -> rule(depth, rule.statement().span(), steps.rule(rule, verb) + "."));
    if (adding.stream().filter(rule -> !rule.otherwise()).count() > 1) {
      rule(depth, null, "these rules add up, and one die may count for several of them.");
    }
  }

  private void statement(Statement s, int depth, String lead) {
    String clause = lead + s.accept(steps);
    if (s instanceof Statement.If branch) {
      arm(clause, branch.then(), s.span(), depth);
      List<Statement> otherwise = branch.otherwise();
      if (otherwise.size() == 1
          && otherwise.get(0) instanceof Statement.If next
          && ScoringRule.of(next, english.file) == null) {
        statement(next, depth, "otherwise, ");
      } else if (!otherwise.isEmpty()) {
        arm("otherwise", otherwise, otherwise.get(0).span(), depth);
      }
      return;
    }
    List<List<Statement>> blocks = Walk.blocks(s);
    rule(depth, s.span(), clause + (blocks.isEmpty() ? "." : ":"));
    blocks.forEach(block -> block(block, depth + 1));
    if (s instanceof Statement.Loop loop
        && loop.test() == Statement.Loop.Test.UNTIL_AFTER
        && loop.condition() != null) {
      rule(
          depth + 1,
          loop.condition().span(),
          "if " + english.truth(loop.condition()) + ", stop repeating.");
    }
  }

  private void arm(String lead, List<Statement> block, Span span, int depth) {
    boolean inline =
        block.size() == 1 && Walk.blocks(block.get(0)).isEmpty() && !(block.get(0) instanceof Rule);
    rule(
        depth,
        span,
        lead
            + (inline
                ? ", " + block.get(0).accept(steps) + "."
                : block.isEmpty() ? ", do nothing." : ":"));
    block(inline ? List.of() : block, depth + 1);
  }
}
