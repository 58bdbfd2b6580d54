package rollbook.internal.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** Lowers a whole file for one purpose: to check it, to run it, or to tell one trial. */
final class Trial {
  private final Outline outline;
  private final Lowering lowering;
  private final Frame frame;
  private final Span start;
  private List<Stmt> body = List.of();
  private boolean mayEndUndecided;

  Trial(Outline outline, Map<String, Long> inputs, boolean narrating, Limits limits) {
    this.outline = outline;
    this.lowering = new Lowering(outline, inputs, narrating, limits);
    this.start = new Span(outline.script.source(), 0, 0);
    this.frame = new Frame(lowering, outline.namesSetIn(outline.steps, List.of()), narrating);
  }

  /** Every error and warning of the file. */
  List<Diagnostic> check() {
    frame.settle(
        start,
        () -> {
          Steps steps = steps();
          Set<Variable> asked = new LinkedHashSet<>();
          frame.values.names.asked = asked;
          new Questions(frame, body).lower(outline.questions);
          frame.values.names.asked = null;
          outline.examples.forEach(example -> frame.values.truth(example.claim()));
          for (Declaration.Named declared : outline.declared.values()) {
            frame.attempt(
                declared instanceof Declaration.OwnDie die
                    ? () -> lowering.ownDice.die(die, die.span(), frame)
                    : () -> lowering.routines.checkIfUnused(declared, frame));
          }
          Oversights.endedBeforeSet(asked, steps.finishes, frame);
          Oversights.likelySlips(frame);
          if (asks() || !outline.outcomes.isEmpty()) {
            Oversights.unread(frame);
          } else {
            new Questions(frame, body).lower(standardQuestions());
          }
          return steps;
        });
    return frame.diagnostics();
  }

  boolean mayEndUndecided() {
    return mayEndUndecided;
  }

  Lowered lower() {
    Questions questions =
        frame.settle(
            start,
            () -> {
              steps();
              List<Declaration> lines = new ArrayList<>(asks() ? List.of() : standardQuestions());
              lines.addAll(outline.questions);
              Questions lowered = new Questions(frame, body);
              lowered.lower(lines);
              return lowered;
            });
    Lowered.Outcomes outcomes =
        outline.outcomes.isEmpty()
            ? null
            : new Lowered.Outcomes(
                questions.question(table(new Expression.TheOutcome(start)).query(), null),
                outline.outcomes);
    return new Lowered(
        program(questions.all),
        questions.shown,
        questions.sayings,
        questions.expectations,
        outcomes);
  }

  Narration narrate(@Nullable Expression claim) {
    List<Shown> ending =
        frame.settle(
            start,
            () -> {
              steps();
              List<Shown> shown = new ArrayList<>();
              for (Variable variable : frame.variables()) {
                if (!variable.hidden) {
                  shown.add(new Shown(variable.name, variable.load(), variable.kind.style()));
                }
              }
              Variable roll = frame.flow.rolls.size() == 1 ? frame.flow.rolls.get(0) : null;
              Kind held = roll == null ? null : frame.flow.get(roll);
              if (roll != null
                  && held != null
                  && shown.size() == (roll.hidden ? 0 : 1)
                  && !held.hasWords()
                  && held.sort() != Kind.Sort.CLASH
                  && (roll.hidden || held.isPool())) {
                shown.add(frame.read(roll, held, start).shown("sum", start));
              }
              if (!outline.outcomes.isEmpty()) {
                shown.add(Objects.requireNonNull(frame.values.outcome).shown("outcome", start));
              }
              if (claim != null) {
                shown.add(new Shown(Narration.CLAIM, frame.values.truth(claim), Shown.Style.TRUTH));
              }
              return shown;
            });
    return new Narration(program(List.of()), ending);
  }

  private Program program(List<Question> questions) {
    if (frame.hasErrors()) {
      throw Refusal.of(frame.diagnostics().stream().filter(Diagnostic::isError).toList());
    }
    return new Program(
        frame.slots(), body, questions, lowering.ownDice.decks(), lowering.words.table());
  }

  /** Lowers the steps, and leaves the frame as it stands when a trial has ended. */
  private Steps steps() {
    frame.values.outcome = null;
    Steps steps = new Steps(frame, null, null);
    body = new ArrayList<>();
    Expr outcome = new Expr.Const(lowering.words.code(outline.undecided()));
    if (!outline.outcomes.isEmpty()) {
      Variable variable = frame.variable(Steps.OUTCOME);
      body.add(new Stmt.Assign(variable.slot, outcome));
      outcome = variable.load();
    }
    body.addAll(steps.block(outline.steps));
    mayEndUndecided = frame.flow.reachable || steps.stops;
    frame.flow = steps.ended();
    Set<Long> codes = new TreeSet<>(Set.of(lowering.words.code(outline.undecided())));
    outline.outcomes.keySet().forEach(word -> codes.add(lowering.words.code(word)));
    frame.values.outcome =
        outline.hasUnreadText() ? Value.UNKNOWN : new Value(Kind.word(codes), outcome, null);
    return steps;
  }

  /** Whether the file asks anything that {@code run} answers. */
  private boolean asks() {
    for (Declaration line : outline.questions) {
      if (line instanceof Declaration.Say say
          ? say.pieces().stream().anyMatch(Declaration.Piece.Figure.class::isInstance)
          : !(line instanceof Declaration.Expect)) {
        return true;
      }
    }
    return false;
  }

  /**
   * For a file that asks nothing: its outcomes, else its tallies, else what it rolled or set last.
   */
  private List<Declaration> standardQuestions() {
    if (!outline.outcomes.isEmpty()) {
      return List.of(table(new Expression.TheOutcome(start)));
    }
    Map<String, Declaration> tallies = new LinkedHashMap<>();
    Expression last = null;
    for (Statement statement : Walk.statements(outline.steps)) {
      Name name = outline.nameSetBy(statement);
      if (name != null && statement instanceof Statement.Rule) {
        tallies.putIfAbsent(name.key(), table(name));
      } else if (name != null
          || statement instanceof Statement.Roll
          || statement instanceof Statement.Draw) {
        last = name != null ? name : new Expression.TheRoll(statement.span());
      }
    }
    if (!tallies.isEmpty() || last == null) {
      return List.copyOf(tallies.values());
    }
    Contents contents = frame.values.of(last).contents();
    if (contents.words().isEmpty() || (contents.most() <= 1 && contents.numbers().isEmpty())) {
      return List.of(table(last));
    }
    List<Declaration> counts = new ArrayList<>();
    Span span = last.span();
    for (String word : lowering.words.on(contents.words())) {
      Match match =
          new Match(null, List.of(new Face.Single(new Expression.Word(word, span), span)), span);
      counts.add(table(new Phrase.Count(match, last instanceof Name ? last : null, span)));
    }
    return counts;
  }

  private static Declaration.Show table(Expression value) {
    return new Declaration.Show(
        new Query(Query.Kind.DISTRIBUTION, null, List.of(value), null, value.span()),
        null,
        value.span());
  }
}
